#include "lib/guest.h"

#include "calls/tracker.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/latency.h"
#include "lib/roles.h"
#include "util/process.h"
#include "wire/record.h"

#include <errno.h>
#include <pmix_server.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>

#define GUEST_KEY "guest.card"

enum { LONGEST_FIELD = 1500, LONGEST_TEXT = 16384 };

/* Both ends run the same program, so these structures are sent as raw bytes. */
struct instruction {
    enum deed deed;
    pmix_proc_t owner;
    pmix_key_t key;
    uintptr_t part; /* counted from guest_main, since each process has its own addresses */
    _Alignas(max_align_t) char argument[LARGEST_PART_ARGUMENT];
};

struct report {
    pmix_status_t status;
    bool has_asserted;
    bool ends_check;
    char text[LONGEST_TEXT]; /* a reading, or the `end` record */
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
        [DO_PART] = "its part of the check",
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
    snprintf(report->text, sizeof(report->text), "%s", reading.text ? reading.text : "");
    return reading.status;
}

static pmix_status_t connect_to_server(struct client *c)
{
    const pmix_status_t status = PMIx_Init(&c->self, NULL, 0);

    c->nspace = c->self.nspace;
    c->rank = c->self.rank;
    latency_send_at_once();
    return status;
}

static pmix_status_t perform(struct client *c, const struct instruction *instruction,
                             struct report *report)
{
    static struct call *started;

    switch (instruction->deed) {
    case DO_INIT:
        return connect_to_server(c);
    case DO_PART:
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        return ((guest_part *)((uintptr_t)guest_main + instruction->part))(c,
                                                                           instruction->argument);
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

static void send_report(const struct report *report)
{
    const size_t size = offsetof(struct report, text) + strlen(report->text) + 1;

    TEMP_FAILURE_RETRY(send(STDIN_FILENO, report, size, MSG_NOSIGNAL));
}

void guest_report_end(const char *const fields[])
{
    struct report report = {.ends_check = true};
    struct words clipped = {0};
    struct text line = {0};

    for (; *fields; fields++)
        words_add(&clipped, client_text(client_current(), "%.*s", LONGEST_FIELD, *fields));
    record_encode(&line, (const char *const *)clipped.items);
    snprintf(report.text, sizeof(report.text), "%s", text_string(&line));
    send_report(&report);
    _exit(0);
}

void guest_main(struct client *c)
{
    struct instruction instruction;

    while (TEMP_FAILURE_RETRY(recv(STDIN_FILENO, &instruction, sizeof(instruction), 0)) ==
               sizeof(instruction) &&
           instruction.deed != DO_EXIT) {
        struct report report = {0};

        report.status = perform(c, &instruction, &report);
        report.has_asserted = check_has_asserted(c);
        send_report(&report);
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

    char **argv = role_command(c, GUEST_OPTION, c->role);
    const struct child_spec spec = {.path = argv[0],
                                    .argv = argv,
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

static void instruct(struct guest *guest, const struct instruction *instruction)
{
    guest->latest = instruction->deed;
    /* If the guest has died, waiting for its result reports how. */
    TEMP_FAILURE_RETRY(send(guest->socket, instruction, sizeof(*instruction), MSG_NOSIGNAL));
}

void guest_begin_get(struct guest *guest, enum deed deed, pmix_proc_t owner, const char *key)
{
    struct instruction instruction = {.deed = deed, .owner = owner};

    key_load(instruction.key, key);
    instruct(guest, &instruction);
}

void guest_begin_part(struct guest *guest, guest_part *part, const void *argument, size_t size)
{
    struct instruction instruction = {.deed = DO_PART,
                                      .part = (uintptr_t)part - (uintptr_t)guest_main};

    if (size > sizeof(instruction.argument))
        check_stop(guest->c, OUTCOME_ERROR, HERE, "too large an argument for a guest", NULL, NULL);
    if (argument)
        memcpy(instruction.argument, argument, size);
    instruct(guest, &instruction);
}

pmix_status_t guest_run(struct guest *guest, guest_part *part, const void *argument, size_t size)
{
    guest_begin_part(guest, part, argument, size);
    return guest_result(guest);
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

static struct reading take_report(struct client *c, const struct report *report)
{
    struct words fields = {0};

    if (report->has_asserted)
        check_count_assertion(c);
    if (!report->ends_check)
        return (struct reading){.status = report->status,
                                .text = *report->text ? client_text(c, "%s", report->text) : ""};
    if (!record_decode(report->text, strcspn(report->text, "\n"), &fields))
        abort();
    host_request((const char *const *)client_adopt_words(c, fields), NULL);
    check_unwind(c);
}

struct reading guest_reading(struct guest *guest)
{
    struct client *c = guest->c;
    struct report report;
    struct text ending = {0};

    if (TEMP_FAILURE_RETRY(recv(guest->socket, &report, sizeof(report), 0)) > 0)
        return take_report(c, &report);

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

pmix_status_t guests_result(struct guest *const guests[], size_t count)
{
    struct pollfd *sources = client_keep(client_current(), count * sizeof(*sources));
    pmix_status_t first_failure = PMIX_SUCCESS;

    for (size_t i = 0; i < count; i++)
        sources[i] = (struct pollfd){.fd = guests[i]->socket, .events = POLLIN};
    for (size_t left = count; left > 0;) {
        TEMP_FAILURE_RETRY(poll(sources, count, -1));
        for (size_t i = 0; i < count; i++) {
            if (!sources[i].revents)
                continue;

            const pmix_status_t status = guest_result(guests[i]);

            first_failure = first_failure == PMIX_SUCCESS ? status : first_failure;
            sources[i].fd = -1;
            left--;
        }
    }
    return first_failure;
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

pid_t guest_pid(const struct guest *guest)
{
    return guest->pid;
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
