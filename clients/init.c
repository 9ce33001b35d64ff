/* PMIx_Init, PMIx_Finalize, and what works without them. */
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/scratch_file.h"
#include "util/process.h"

#include <arpa/inet.h>
#include <errno.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>

/* The option with which this program starts itself, to call PMIx_Init outside the job. */
#define TRY_INIT "--try-init"

enum { INIT_WAS_REFUSED = 40, INIT_WAS_ACCEPTED };

static int initialized_at_start;
static const char *version_at_start;

static uint32_t own_upcalls(struct client *c, const char *callback)
{
    const char *self = client_text(c, "proc=%s:%u", c->nspace, c->rank);

    return host_upcalls(c, (struct upcall_query){callback, c->node, self, 0}).count;
}

static void identity(struct client *c)
{
    EXPECT_STRING(c, "the namespace from PMIx_Init", c->self.nspace, c->nspace);
    EXPECT_NUMBER(c, "the rank from PMIx_Init", c->self.rank, c->rank);
}

static void initialized(struct client *c)
{
    EXPECT_NUMBER(c, "PMIx_Initialized before PMIx_Init", initialized_at_start, 0);
    EXPECT_NUMBER(c, "PMIx_Initialized after PMIx_Init", PMIx_Initialized(), 1);
}

static void version(struct client *c)
{
    EXPECT_TRUE(c, "there is a version before PMIx_Init", version_at_start && *version_at_start);
    EXPECT_STRING(c, "the version after PMIx_Init", PMIx_Get_version(), version_at_start);
}

static void counted(struct client *c)
{
    pmix_proc_t again = {0};

    EXPECT_STATUS(c, PMIx_Init(NULL, NULL, 0), PMIX_SUCCESS);
    EXPECT_STATUS(c, PMIx_Init(&again, NULL, 0), PMIX_SUCCESS);
    EXPECT_STRING(c, "the namespace from a repeated PMIx_Init", again.nspace, c->nspace);
    EXPECT_NUMBER(c, "the rank from a repeated PMIx_Init", again.rank, c->rank);
    EXPECT_STATUS(c, PMIx_Finalize(NULL, 0), PMIX_SUCCESS);
    EXPECT_STATUS(c, PMIx_Finalize(NULL, 0), PMIX_SUCCESS);
    EXPECT_NUMBER(c, "PMIx_Initialized with one PMIx_Init unbalanced", PMIx_Initialized(), 1);
    EXPECT_STATUS(c, fence(NULL, NULL), PMIX_SUCCESS);
    if (on_our_host())
        EXPECT_NUMBER(c, "finalize upcalls so far", own_upcalls(c, "client_finalized"), 0);
}

/* An environment that loads the same library but finds no server: TMPDIR is this rank's empty
 * folder. */
static struct words lonely_environment(struct client *c)
{
    static const char *const kept[] = {"LD_LIBRARY_PATH", "PMIX_PREFIX", "HWLOC_COMPONENTS"};
    const char *folder = own_folder(c);
    struct words env = {0};

    env_set(&env, "TMPDIR", folder);
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        const char *value = getenv(kept[i]);

        if (value)
            env_set(&env, kept[i], value);
    }
    return env;
}

static void expect_init_refused(struct client *c, struct words *env)
{
    const struct child_spec spec = {.path = "/proc/self/exe",
                                    .argv = (char *const[]){"init", TRY_INIT, NULL},
                                    .env = env->items,
                                    .fds = {-1, STDOUT_FILENO, STDERR_FILENO, -1},
                                    .signal_on_parent_death = SIGKILL};
    struct text ending = {0};
    struct error error;
    pid_t pid = 0;
    int status = 0;

    if (process_spawn(&spec, &pid, &error) != SPAWN_STARTED)
        check_stop(c, OUTCOME_ERROR, HERE, error.text, NULL, NULL);
    words_free(env);
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    if (WIFEXITED(status) && WEXITSTATUS(status) == INIT_WAS_REFUSED)
        text_add(&ending, "an error");
    else if (WIFEXITED(status) && WEXITSTATUS(status) == INIT_WAS_ACCEPTED)
        text_add(&ending, "PMIX_SUCCESS");
    else
        text_add_wait_status(&ending, status);
    EXPECT_STRING(c, "PMIx_Init in a process that can reach no server",
                  client_adopt(c, text_take(&ending)), "an error");
}

static void no_contact_details(struct client *c)
{
    if (c->rank != 0)
        return;

    struct words env = lonely_environment(c);

    expect_init_refused(c, &env);
}

static void server_is_gone(struct client *c)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof(address);

    if (c->rank != 0)
        return;

    /* A port that is ours but does not listen refuses every connection. */
    const int reserved = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

    if (reserved < 0 || bind(reserved, (struct sockaddr *)&address, size) != 0 ||
        getsockname(reserved, (struct sockaddr *)&address, &size) != 0)
        check_stop(c, OUTCOME_ERROR, HERE, "reserving a loopback port", NULL, strerror(errno));

    struct words env = lonely_environment(c);
    const char *uri = client_text(c, "gone.0;tcp4://127.0.0.1:%u", ntohs(address.sin_port));

    env_set(&env, "PMIX_NAMESPACE", "harness.orphan");
    env_set(&env, "PMIX_RANK", "0");
    env_set(&env, "PMIX_SERVER_URI4", uri);
    env_set(&env, "PMIX_SERVER_URI41", uri);
    expect_init_refused(c, &env);
    close(reserved);
}

static void finalize_alone(struct client *c)
{
    /* The other ranks do not finalize before rank 0 is through. */
    if (c->rank == 0) {
        EXPECT_STATUS(c, client_finalize(c), PMIX_SUCCESS);
        EXPECT_NUMBER(c, "PMIx_Initialized after PMIx_Finalize", PMIx_Initialized(), 0);
        EXPECT_STRING(c, "the version after PMIx_Finalize", PMIx_Get_version(), version_at_start);
    }
    barrier(c);
}

static void conflicting_directives(struct client *c)
{
    pmix_status_t statuses[2];

    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        statuses[i] = PMIx_Init(
            NULL, required(directive(c, NULL, PMIX_TCP_DISABLE_IPV6, BOOL_VALUE(i == 0)))->items,
            1);
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        if (statuses[i] == PMIX_SUCCESS)
            SETUP(c, PMIx_Finalize(NULL, 0));
    }
    /* The first call may itself fail, if it conflicts with how the library was set up. */
    expect_error(c, HERE, "two further calls of PMIx_Init with opposite directives",
                 statuses[0] == PMIX_SUCCESS ? statuses[1] : statuses[0]);
}

static void embedded_barrier(struct client *c)
{
    const struct upcall_query fences = {"fence_nb", ALL_NODES, NULL, 0};

    EXPECT_STATUS(c, client_finalize_with(c, flag(c, PMIX_EMBED_BARRIER)->items, 1), PMIX_SUCCESS);
    /* A node can learn only from the host that all ranks have entered. */
    EXPECT_NUMBER(c, "nodes that have entered a fence when PMIx_Finalize returns",
                  host_upcalls(c, fences).count, c->placement.nodes);
}

static void reconnect(struct client *c)
{
    pmix_proc_t again = {0};

    EXPECT_STATUS(c, PMIx_Finalize(NULL, 0), PMIX_SUCCESS);
    EXPECT_STATUS(c, PMIx_Init(&again, NULL, 0), PMIX_SUCCESS);
    EXPECT_STRING(c, "the namespace from a new PMIx_Init", again.nspace, c->nspace);
    EXPECT_NUMBER(c, "the rank from a new PMIx_Init", again.rank, c->rank);
    EXPECT_GET(c, PMIX_RANK_WILDCARD, PMIX_JOB_SIZE, NULL, U32_VALUE(c->size));
}

static void repeated(struct client *c)
{
    enum { ROUNDS = 3 };
    /* This rank's first connect is counted if a faster rank had already begun the check. */
    const uint32_t earlier = own_upcalls(c, "client_connected");

    for (uint32_t round = 1; round <= ROUNDS; round++) {
        reconnect(c);
        /* Without this, the rounds would race as `repeated-overlapping` does on purpose. */
        barrier(c);
        EXPECT_STATUS(c, fence(NULL, NULL), PMIX_SUCCESS);
        EXPECT_NUMBER(c, "this rank's connect upcalls", own_upcalls(c, "client_connected"),
                      earlier + round);
        EXPECT_NUMBER(c, "this rank's finalize upcalls", own_upcalls(c, "client_finalized"), round);
    }
}

/* Rank 0 is a round ahead: it waits in the next fence while rank 1 finalizes. */
static void repeated_overlapping(struct client *c)
{
    struct call *call = NULL;

    if (c->rank != 1)
        reconnect(c);
    barrier(c);
    if (c->rank != 1) {
        call = start_fence(c, NULL, NULL);
        flush_server();
    }
    barrier(c);
    if (c->rank == 1)
        reconnect(c);
    expect_status(c, HERE, "a fence that rank 1 enters after a new PMIx_Init",
                  call ? call_wait(call) : fence(NULL, NULL), PMIX_SUCCESS);
}

static const struct client_check checks[] = {
    {.name = "identity", .req = "INIT-01", .run = identity},
    {.name = "initialized", .req = "INIT-04", .run = initialized},
    {.name = "version", .req = "INIT-05", .run = version},
    {.name = "counted", .req = "INIT-03", .run = counted},
    {.name = "no-contact-details", .req = "INIT-02", .run = no_contact_details},
    {.name = "server-is-gone", .req = "INIT-02", .run = server_is_gone},
    {.name = "conflicting-directives", .req = "INIT-06", .run = conflicting_directives},
    {.name = "repeated", .req = "INIT-01 INIT-03", .run = repeated, .uses_up_job = true},
    {.name = "repeated-overlapping",
     .req = "FENCE-01",
     .run = repeated_overlapping,
     .uses_up_job = true,
     .needs = NEEDS_NEIGHBOUR | NEEDS_OUR_HOST},
    {.name = "embedded-barrier",
     .req = "INIT-08",
     .run = embedded_barrier,
     .uses_up_job = true,
     .needs = NEEDS_REMOTE},
    {.name = "finalize-alone",
     .req = "INIT-07 INIT-04 INIT-05",
     .run = finalize_alone,
     .uses_up_job = true,
     .needs = NEEDS_PEER},
};

int main(int argc, char **argv)
{
    pmix_proc_t self;

    if (argc == 2 && strcmp(argv[1], TRY_INIT) == 0)
        _exit(PMIx_Init(&self, NULL, 0) < PMIX_SUCCESS ? INIT_WAS_REFUSED : INIT_WAS_ACCEPTED);
    initialized_at_start = PMIx_Initialized();
    version_at_start = PMIx_Get_version();
    return client_main(argc, argv, "init", checks, COUNT_OF(checks));
}
