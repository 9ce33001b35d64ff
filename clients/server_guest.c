#include "server_guest.h"

#include "calls/tracker.h"
#include "lib/expect.h"
#include "util/process.h"

#include <errno.h>
#include <pmix_server.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>

#define GUEST_KEY "guest.card"

enum { LONGEST_READING = 512 };

/* Both ends run the same program, so these structures are sent as raw bytes. */
struct instruction {
    enum deed deed;
    pmix_proc_t owner;
    pmix_key_t key;
};

struct report {
    pmix_status_t status;
    char reading[LONGEST_READING];
};

struct guest {
    struct client *c;
    pid_t pid;
    int socket;
    enum deed latest;
};

const char *deed_name(enum deed deed)
{
    static const char *const names[] = {
        [DO_INIT] = "PMIx_Init",
        [DO_FINALIZE] = "PMIx_Finalize",
        [DO_EXIT] = "_exit",
        [DO_COMMIT] = "PMIx_Commit",
        [DO_GET] = "PMIx_Get",
        [DO_GET_IMMEDIATE] = "an immediate PMIx_Get",
        [DO_FENCE] = "PMIx_Fence",
        [DO_START_FENCE] = "PMIx_Fence_nb",
        [DO_POLL_FENCE] = "PMIx_Fence_nb",
        [DO_FINISH_FENCE] = "PMIx_Fence_nb",
        [DO_PUBLISH] = "PMIx_Publish",
        [DO_LOOKUP] = "PMIx_Lookup",
        [DO_UNPUBLISH] = "PMIx_Unpublish",
        [DO_SPAWN] = "PMIx_Spawn",
        [DO_CONNECT] = "PMIx_Connect",
        [DO_DISCONNECT] = "PMIx_Disconnect",
        [DO_ABORT] = "PMIx_Abort",
        [DO_QUERY] = "PMIx_Query_info",
        [DO_ALLOCATE] = "PMIx_Allocation_request",
        [DO_CONTROL_JOB] = "PMIx_Job_control",
    };

    return names[deed];
}

/* The guest's side */

/* The calls' arguments do not matter, since no private server carries the requests out. */
static pmix_status_t ask_host(struct client *c, enum deed deed)
{
    static char *keys[] = {GUEST_KEY, NULL};
    static char *command[] = {"true", NULL};
    const pmix_proc_t job = proc_of(c->self.nspace, PMIX_RANK_WILDCARD);
    pmix_info_t *results = NULL;
    size_t count = 0;

    switch (deed) {
    case DO_PUBLISH:
        return PMIx_Publish(flag(c, GUEST_KEY)->items, 1);
    case DO_LOOKUP:
        return PMIx_Lookup(&(pmix_pdata_t){.key = GUEST_KEY}, 1, NULL, 0);
    case DO_UNPUBLISH:
        return PMIx_Unpublish(keys, NULL, 0);
    case DO_SPAWN:
        return PMIx_Spawn(NULL, 0, &(pmix_app_t){.cmd = command[0], .argv = command, .maxprocs = 1},
                          1, (pmix_nspace_t){0});
    case DO_CONNECT:
        return PMIx_Connect(&job, 1, NULL, 0);
    case DO_DISCONNECT:
        return PMIx_Disconnect(&job, 1, NULL, 0);
    case DO_ABORT:
        return PMIx_Abort(1, "a guest's abort", NULL, 0);
    case DO_QUERY:
        return PMIx_Query_info(&(pmix_query_t){.keys = (char *[]){PMIX_QUERY_QUEUE_LIST, NULL}}, 1,
                               &results, &count);
    case DO_ALLOCATE:
        return PMIx_Allocation_request(PMIX_ALLOC_EXTEND,
                                       directive(c, NULL, PMIX_ALLOC_TIME, U32_VALUE(1))->items, 1,
                                       &results, &count);
    case DO_CONTROL_JOB:
        return PMIx_Job_control(&job, 1, flag(c, PMIX_JOB_CTRL_RESUME)->items, 1, &results, &count);
    default:
        abort();
    }
}

static pmix_status_t read_into(struct report *report, struct reading reading)
{
    snprintf(report->reading, sizeof(report->reading), "%s", reading.text ? reading.text : "");
    return reading.status;
}

static pmix_status_t perform(struct client *c, const struct instruction *instruction,
                             struct report *report)
{
    static struct call *started;

    switch (instruction->deed) {
    case DO_INIT:
        return PMIx_Init(&c->self, NULL, 0);
    case DO_FINALIZE:
        return PMIx_Finalize(NULL, 0);
    case DO_COMMIT:
        return put_and_commit(GUEST_KEY, U32_VALUE(c->self.rank));
    case DO_GET:
        return read_into(report, get_of(c, &instruction->owner, instruction->key, NULL));
    case DO_GET_IMMEDIATE:
        return read_into(report,
                         get_of(c, &instruction->owner, instruction->key, flag(c, PMIX_IMMEDIATE)));
    case DO_FENCE:
        return fence(NULL, NULL);
    case DO_START_FENCE:
        started = start_fence(c, NULL, NULL);
        return call_return_value(started);
    case DO_POLL_FENCE:
        flush_server();
        return call_has_completed(started) ? call_wait(started) : PMIX_OPERATION_IN_PROGRESS;
    case DO_FINISH_FENCE:
        return call_wait(started);
    default:
        return ask_host(c, instruction->deed);
    }
}

void guest_main(void)
{
    static struct client client;
    struct instruction instruction;

    while (TEMP_FAILURE_RETRY(recv(STDIN_FILENO, &instruction, sizeof(instruction), 0)) ==
               sizeof(instruction) &&
           instruction.deed != DO_EXIT) {
        struct report report = {0};

        report.status = perform(&client, &instruction, &report);
        TEMP_FAILURE_RETRY(send(STDIN_FILENO, &report, sizeof(report), MSG_NOSIGNAL));
    }
    process_leave(0);
}

/* The server's side */

struct guest *guest_start(struct client *c, pmix_proc_t identity)
{
    struct guest *guest = client_keep(c, sizeof(*guest));
    struct words env = {0};
    struct error error;
    int ends[2];

    words_add_all(&env, environ);
    SETUP(c, PMIx_server_setup_fork(&identity, &env.items));
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        check_stop(c, OUTCOME_ERROR, HERE, "making a socket pair", NULL, strerror(errno));

    const struct child_spec spec = {.path = "/proc/self/exe",
                                    .argv = (char *const[]){"server", GUEST_OPTION, NULL},
                                    .env = env.items,
                                    .fds = {ends[1], STDOUT_FILENO, STDERR_FILENO, -1},
                                    .signal_on_parent_death = SIGKILL};

    *guest = (struct guest){.c = c, .socket = ends[0]};
    if (process_spawn(&spec, &guest->pid, &error) != SPAWN_STARTED)
        check_stop(c, OUTCOME_ERROR, HERE, error.text, NULL, NULL);
    close(ends[1]);
    for (char **entry = client_adopt(c, env.items); *entry; entry++)
        free(*entry);
    return guest;
}

struct guest *guest_connect(struct client *c, pmix_proc_t identity)
{
    struct guest *guest = guest_start(c, identity);

    SETUP(c, guest_do(guest, DO_INIT));
    return guest;
}

void guest_begin_get(struct guest *guest, enum deed deed, pmix_proc_t owner, const char *key)
{
    struct instruction instruction = {.deed = deed, .owner = owner};

    key_load(instruction.key, key);
    guest->latest = deed;
    /* If the guest has died, waiting for its result reports how. */
    TEMP_FAILURE_RETRY(send(guest->socket, &instruction, sizeof(instruction), MSG_NOSIGNAL));
}

void guest_begin(struct guest *guest, enum deed deed)
{
    guest_begin_get(guest, deed, (pmix_proc_t){0}, "");
}

static int reap(const struct guest *guest)
{
    int status = 0;

    TEMP_FAILURE_RETRY(waitpid(guest->pid, &status, 0));
    return status;
}

struct reading guest_reading(struct guest *guest)
{
    struct client *c = guest->c;
    struct report *report = client_keep(c, sizeof(*report));
    struct text ending = {0};

    if (TEMP_FAILURE_RETRY(recv(guest->socket, report, sizeof(*report), 0)) == sizeof(*report))
        return (struct reading){.status = report->status, .text = report->reading};

    const int status = reap(guest);

    text_printf(&ending, "in %s, a client of the private server ", deed_name(guest->latest));
    text_add_child_ending(&ending, guest->pid, status);
    check_stop(c, WIFSIGNALED(status) ? OUTCOME_CRASH : OUTCOME_FAIL, HERE,
               client_adopt(c, text_take(&ending)), NULL, NULL);
}

pmix_status_t guest_result(struct guest *guest)
{
    return guest_reading(guest).status;
}

pmix_status_t guest_do(struct guest *guest, enum deed deed)
{
    guest_begin(guest, deed);
    return guest_result(guest);
}

struct reading guest_get(struct guest *guest, pmix_proc_t owner, const char *key)
{
    guest_begin_get(guest, DO_GET, owner, key);
    return guest_reading(guest);
}

bool guest_has_result(const struct guest *guest)
{
    return poll(&(struct pollfd){.fd = guest->socket, .events = POLLIN}, 1, 0) > 0;
}

int guest_descriptor(const struct guest *guest)
{
    return guest->socket;
}

void guest_dismiss(struct guest *guest)
{
    guest_begin(guest, DO_EXIT);
    reap(guest);
}
