/* Tools that have no server or that launch: how they initialize here, and in the other files how
 * they start programs, find servers and forward their input. */
#include "launcher.h"

#include "lib/inbox.h"
#include "lib/newer.h"

#include <fcntl.h>

struct identity {
    const char *name;
    const char *how; /* the directive that lets the tool go on without a server */
    const char *nspace;
    bool gives_rank;
};

static void expect_identity(struct client *c, struct directives *directives)
{
    const struct identity *identity = c->check->data;

    directives = directive(c, directives, identity->how, BOOL_VALUE(true));
    if (identity->nspace)
        directive(c, directives, PMIX_TOOL_NSPACE, STRING_VALUE(identity->nspace));
    if (identity->gives_rank)
        directive(c, directives, PMIX_TOOL_RANK, RANK_VALUE(7));
    expect_status(c, HERE, "PMIx_tool_init", init_as_tool(c, directives), PMIX_SUCCESS);
    if (identity->nspace)
        EXPECT_STRING(c, "the tool's identity",
                      client_text(c, "%s:%u", c->self.nspace, c->self.rank),
                      client_text(c, "%s:%u", identity->nspace, identity->gives_rank ? 7 : 0));
    EXPECT_STATUS(c, PMIx_Store_internal(&c->self, "key", &U32_VALUE(1)), PMIX_SUCCESS);
    EXPECT_VALUE(c, "a value that the tool stored", get_of(c, &c->self, "key", NULL), U32_VALUE(1));
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
}

static void lone_tool(struct client *c)
{
    expect_identity(c, NULL);
}

static void lone_launcher(struct client *c)
{
    expect_identity(c, flag(c, PMIX_LAUNCHER));
}

static void init_is_counted(struct client *c)
{
    SETUP(c, init_as_tool(c, as_lone_launcher(c, NULL)));

    const pmix_proc_t first = c->self;

    EXPECT_STATUS(c, init_as_tool(c, as_lone_launcher(c, NULL)), PMIX_SUCCESS);
    EXPECT_STRING(c, "the namespace", c->self.nspace, first.nspace);
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
    EXPECT_TRUE(c, "the library is initialized after one of two finalizes", PMIx_Initialized());
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
    EXPECT_TRUE(c, "the library is finalized after both", !PMIx_Initialized());
}

/* Unlike a launcher, it cannot fork, so its finalize has no children to end. */
static void plain_tool_serves(struct client *c)
{
    pmix_status_t (*const set_module)(pmix_server_module_t *) =
        NEWER(c, PMIx_tool_set_server_module, pmix_status_t, pmix_server_module_t *);

    SETUP(c, init_as_tool(c, flag(c, PMIX_TOOL_DO_NOT_CONNECT)));
    EXPECT_STATUS(c, set_module(private_module()), PMIX_SUCCESS);
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
}

static pmix_status_t init_as_rank(struct client *c, const void *unused)
{
    struct directives *directives =
        directive(c, NULL, PMIX_LAUNCHER, BOOL_VALUE(c->check->data != NULL));

    (void)unused;
    directive(c, directives, PMIX_TCP_IF_INCLUDE, STRING_VALUE("lo"));
    expect_status(c, HERE, "PMIx_tool_init",
                  PMIx_tool_init(&c->self, directives->items, directives->count), PMIX_SUCCESS);
    EXPECT_VALUE(c, "the size of the tool's job",
                 get_of(c, &(pmix_proc_t){SPAWNED_JOB, PMIX_RANK_WILDCARD}, PMIX_JOB_SIZE, NULL),
                 U32_VALUE(2));
    EXPECT_STRING(c, "the tool's identity", client_text(c, "%s:%u", c->self.nspace, c->self.rank),
                  SPAWNED_JOB ":1");
    return PMIx_tool_finalize();
}

/* A tool that a host has started as a rank, as it does a debugger's daemon. If `data` is set, the
 * tool is a launcher. */
static void started_by_host(struct client *c)
{
    SETUP(c, private_server_init(c, module_for_tools(), settings_for_tools(c)));
    private_register_job(c, SPAWNED_JOB, 2, 0);

    struct guest *tool = guest_start(c, proc_of(SPAWNED_JOB, 1));

    expect_status(c, HERE, "PMIx_tool_finalize", guest_run(tool, init_as_rank, NULL, 0),
                  PMIX_SUCCESS);
    finish_server(c, tool);
}

static struct info_list tool_job;

struct admission {
    pmix_tool_connection_cbfunc_t done;
    void *context;
};

static void admit_registered(pmix_status_t status, void *context)
{
    const struct admission *admission = context;

    admission->done(status, &(pmix_proc_t){TOOL_NSPACE, 0}, admission->context);
}

static void register_tool(pmix_info_t info[], size_t count, pmix_tool_connection_cbfunc_t done,
                          void *context)
{
    static struct admission admission;

    (void)info, (void)count;
    admission = (struct admission){done, context};
    PMIx_server_register_nspace((pmix_nspace_t){TOOL_NSPACE}, 1, tool_job.items, tool_job.count,
                                admit_registered, &admission);
}

static pmix_status_t read_own_job(struct client *c, const void *unused)
{
    expect_status(c, HERE, "PMIx_tool_init", connect_tool(c, unused), PMIX_SUCCESS);
    EXPECT_VALUE(c, "the size of the tool's job",
                 get_of(c, &(pmix_proc_t){TOOL_NSPACE, PMIX_RANK_WILDCARD}, PMIX_JOB_SIZE, NULL),
                 U32_VALUE(1));
    return PMIx_tool_finalize();
}

/* The host registers a job for the tool before it answers, as PRRTE does. */
static void registered_on_arrival(struct client *c)
{
    module_for_tools()->tool_connected = register_tool;
    SETUP(c, private_server_init(c, private_module(), settings_for_tools(c)));
    tool_job = private_job_info(1, 0);

    struct guest *tool = start_outsider(c);

    expect_status(c, HERE, "PMIx_tool_finalize", guest_run(tool, read_own_job, NULL, 0),
                  PMIX_SUCCESS);
    PMIx_server_deregister_nspace((pmix_nspace_t){TOOL_NSPACE}, NULL, NULL);
    info_list_free(&tool_job);
    finish_server(c, tool);
}

static void handles_own_event(struct client *c)
{
    enum { CODE = PMIX_EXTERNAL_ERR_BASE - 62 };
    struct call *call = call_create(c);

    SETUP(c, init_as_tool(c, as_lone_launcher(c, NULL)));

    struct inbox *inbox = listen_for(c, CODE, NULL);

    SETUP(c, call_wait(call_started(call, PMIx_Notify_event(CODE, &c->self, PMIX_RANGE_PROC_LOCAL,
                                                            flag(c, "key")->items, 1,
                                                            call_on_status, call))));
    EXPECT_ATTR(c, &inbox_take(inbox, NULL)->info, "key", BOOL_VALUE(true));
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
}

/* If `data` is set, the process is a server. */
static void notices_parent_end(struct client *c)
{
    int ends[2];

    SETUP(c, pipe2(ends, O_CLOEXEC) == 0 ? PMIX_SUCCESS : PMIX_ERROR);
    setenv("PMIX_KEEPALIVE_PIPE", client_text(c, "%d", ends[0]), 1);
    if (c->check->data)
        private_server_start(c);
    else
        SETUP(c, init_as_tool(c, as_lone_launcher(c, NULL)));
    EXPECT_TRUE(c, "the variable has been cleared", !getenv("PMIX_KEEPALIVE_PIPE"));

    struct inbox *endings = listen_for(c, PMIX_EVENT_JOB_END, NULL);

    close(ends[1]);
    EXPECT_STATUS(c, inbox_take(endings, NULL)->code, PMIX_EVENT_JOB_END);
    EXPECT_STATUS(c, c->check->data ? PMIx_server_finalize() : PMIx_tool_finalize(), PMIX_SUCCESS);
}

static const struct client_check checks[] = {
    PRIVATE("init-counted", "LAUNCHER-01", init_is_counted, NULL),
    PRIVATE("init-tool-as-rank", "TOOL-01", started_by_host, NULL),
    PRIVATE("init-launcher-as-rank", "TOOL-01", started_by_host, "launcher"),
    PRIVATE("init-registered-on-arrival", "TOOL-01", registered_on_arrival, NULL),
    PRIVATE("init-tool-with-module", "LAUNCHER-01", plain_tool_serves, NULL),
    PRIVATE("init-own-event", "EVT-13", handles_own_event, NULL),
    PRIVATE("keepalive-tool", "LAUNCHER-05", notices_parent_end, NULL),
    PRIVATE("keepalive-server", "LAUNCHER-05", notices_parent_end, "server"),
};

int main(int argc, char **argv)
{
    static const struct identity identities[] = {
        {"unnamed", PMIX_TOOL_DO_NOT_CONNECT, NULL, false},
        {"named", PMIX_TOOL_DO_NOT_CONNECT, "mine", true},
        {"without-rank", PMIX_TOOL_DO_NOT_CONNECT, "mine", false},
        {"optional", PMIX_TOOL_CONNECT_OPTIONAL, NULL, false},
        {"optional-named", PMIX_TOOL_CONNECT_OPTIONAL, "mine", true},
    };

    for (const struct identity *it = identities; it < identities + COUNT_OF(identities); it++) {
        add_check((struct client_check)PRIVATE(joined_name("init-tool", it->name), "LAUNCHER-01",
                                               lone_tool, it));
        add_check((struct client_check)PRIVATE(joined_name("init-launcher", it->name),
                                               "LAUNCHER-01", lone_launcher, it));
    }
    add_checks(checks, COUNT_OF(checks));
    add_fork_checks();
    add_rendezvous_checks();
    add_stdin_checks();
    return run_added_checks(argc, argv, "launcher");
}
