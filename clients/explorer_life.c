/* The explorer's steps that start and end processes, and their use of the library. */
#include "explorer.h"

#include "lib/latency.h"
#include "util/process.h"
#include "wire/record.h"

#include <errno.h>
#include <fnmatch.h>
#include <pmix_tool.h>
#include <signal.h>
#include <sys/wait.h>

static pid_t tool;

/* The tool keeps the address of its rank's server, and gives up the rank's identity. */
static pmix_status_t init_as_tool(struct request *request)
{
    const char *uri = getenv("PMIX_SERVER_URI41");

    info_add_string(&request->info, PMIX_SERVER_URI, uri ? uri : "");
    unsetenv("PMIX_NAMESPACE");
    unsetenv("PMIX_RANK");
    return PMIx_tool_init(&explorer.self, INFO(request));
}

void take_init(struct request *request)
{
    const pmix_status_t status =
        explorer.actor == TOOL_ACTOR ? init_as_tool(request) : PMIx_Init(&explorer.self, NULL, 0);

    latency_send_at_once();
    conclude(request, status, "");
}

void take_finalize(struct request *request)
{
    conclude(request, explorer.actor == TOOL_ACTOR ? PMIx_tool_finalize() : PMIx_Finalize(NULL, 0),
             "");
}

void take_reinit(struct request *request)
{
    const pmix_status_t status = PMIx_Finalize(NULL, 0);

    conclude(request, status == PMIX_SUCCESS ? PMIx_Init(&explorer.self, NULL, 0) : status, "");
}

void take_nest(struct request *request)
{
    const pmix_status_t status = PMIx_Init(NULL, NULL, 0);

    conclude(request, status == PMIX_SUCCESS ? PMIx_Finalize(NULL, 0) : status, "");
}

void take_die(struct request *request)
{
    conclude(request, PMIX_SUCCESS, "");
    raise(SIGKILL);
}

static struct words command_for(const char *role)
{
    struct words argv = {0};

    words_add_all(&argv, (char *const[]){explorer.path, (char *)role, explorer.job, NULL});
    words_add_all(&argv, explorer.steps);
    return argv;
}

/* A launcher's children do not get what the harness gave the ranks. */
static struct words child_environment(void)
{
    struct words env = {0};

    for (char *const *entry = environ; *entry; entry++) {
        if (fnmatch("@(HARNESS_RELAY*|LD_LIBRARY_PATH|PMIX_PREFIX|HWLOC_*)=*", *entry,
                    FNM_EXTMATCH) == 0)
            words_add(&env, *entry);
    }
    return env;
}

static void on_spawned(pmix_status_t status, pmix_nspace_t nspace, void *request)
{
    if (status == PMIX_SUCCESS)
        nspace_load(explorer.children, nspace);
    conclude(request, status, "");
}

void take_spawn(struct request *request)
{
    pmix_value_t *host = NULL;
    pmix_nspace_t nspace = "";
    const pmix_status_t status = PMIx_Get(request->procs, PMIX_HOSTNAME, NULL, 0, &host);

    if (status != PMIX_SUCCESS) {
        conclude(request, status, "for the name of the node");
        return;
    }
    info_add_string(&request->info, PMIX_HOST, host->data.string);
    value_free(host);
    request->app = xcalloc(1, sizeof(*request->app));
    *request->app = (pmix_app_t){.cmd = explorer.path,
                                 .argv = command_for(CHILD_ROLE).items,
                                 .env = child_environment().items,
                                 .maxprocs = step_has(request->step, OPT_TWO_CHILDREN) ? 2 : 1};
    if (request->is_nonblocking)
        begin(request, PMIx_Spawn_nb(INFO(request), request->app, 1, on_spawned, request));
    else
        on_spawned(PMIx_Spawn(INFO(request), request->app, 1, nspace), nspace, request);
}

void take_attach(struct request *request)
{
    struct words argv = command_for(TOOL_ROLE);
    const struct child_spec spec = {.path = "/proc/self/exe",
                                    .argv = argv.items,
                                    .env = environ,
                                    .fds = {-1, STDOUT_FILENO, STDERR_FILENO, CHANNEL_FD},
                                    .signal_on_parent_death = SIGKILL};
    struct error error = {""};

    conclude(request,
             process_spawn(&spec, &tool, &error) == SPAWN_STARTED ? PMIX_SUCCESS : PMIX_ERROR,
             error.text);
    words_free(&argv);
}

void take_detach(struct request *request)
{
    struct text ending = {0};
    int status = 0;

    TEMP_FAILURE_RETRY(waitpid(tool, &status, 0));
    if (status)
        text_add_wait_status(&ending, status);
    conclude(request, status ? PMIX_ERROR : PMIX_SUCCESS, text_string(&ending));
    text_free(&ending);
}
