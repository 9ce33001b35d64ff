/* Attributes that the Standard requires of a function, and that no other client has a use for. */
#include "attributes.h"

#include "lib/host.h"
#include "lib/tool_role.h"

#define JOB "job"

/* Roles of a server, and tools that look for them */

struct search {
    const char *role;   /* the server's, besides tool support */
    const char *wanted; /* the tool's directive, or NULL */
    bool attaches;      /* after a PMIx_tool_init that does not connect */
    bool finds;
};

static void admit_tool(pmix_info_t *info, size_t count, pmix_tool_connection_cbfunc_t done,
                       void *context)
{
    static pmix_proc_t tool = {"private.tool", 0};

    (void)info, (void)count;
    done(PMIX_SUCCESS, &tool, context);
}

static void start_server_as(struct client *c, const char *role)
{
    struct info_list settings = private_server_settings(c);

    private_module()->tool_connected = admit_tool;
    info_add_bool(&settings, PMIX_SERVER_TOOL_SUPPORT, true);
    if (role)
        info_add_bool(&settings, role, true);
    EXPECT_STATUS(c, private_server_init(c, private_module(), settings), PMIX_SUCCESS);
    private_register_job(c, JOB, 1, 0);
}

/* Leaves the guest with nothing but the server's folder to find it by. */
static void forget_server(void)
{
    struct words env = {0};

    words_add_all(&env, environ);
    for (size_t i = 0; i < env.count; i++) {
        char *name = env.items[i];

        name[strcspn(name, "=")] = '\0';
        if (strstr(name, "PMIX_SERVER_URI") == name || strcmp(name, "PMIX_NAMESPACE") == 0 ||
            strcmp(name, "PMIX_RANK") == 0)
            unsetenv(name);
    }
    words_free(&env);
}

static pmix_status_t look_for_server(struct client *c, const void *unused)
{
    const struct search *search = c->check->data;
    struct directives *list = directive(c, NULL, PMIX_SYSTEM_TMPDIR, STRING_VALUE(c->role));
    pmix_proc_t server;

    (void)unused;
    forget_server();
    if (search->wanted)
        directive(c, list, search->wanted, BOOL_VALUE(true));
    if (!search->attaches)
        return PMIx_tool_init(&c->self, list->items, list->count);
    SETUP(c, PMIx_tool_init(&c->self, flag(c, PMIX_TOOL_DO_NOT_CONNECT)->items, 1));
    return PMIx_tool_attach_to_server(NULL, &server, list->items, list->count);
}

static void tool_searches(struct client *c)
{
    const struct search *search = c->check->data;

    start_server_as(c, search->role);

    struct guest *tool = guest_start(c, proc_of(JOB, 0));
    const pmix_status_t status = guest_run(tool, look_for_server, NULL, 0);

    if (search->finds)
        expect_status(c, HERE, "connecting", status, PMIX_SUCCESS);
    else
        expect_error(c, HERE, "connecting", status);
    guest_dismiss(tool);
}

static void client_is_served(struct client *c, const char *nspace)
{
    struct guest *guest = guest_connect(c, proc_of(nspace, 0));

    EXPECT_VALUE(c, "the job's size",
                 guest_get(guest, proc_of(nspace, PMIX_RANK_WILDCARD), PMIX_JOB_SIZE),
                 U32_VALUE(1));
    EXPECT_STATUS(c, guest_do(guest, DO_FENCE), PMIX_SUCCESS);
    EXPECT_STATUS(c, guest_do(guest, DO_FINALIZE), PMIX_SUCCESS);
    guest_dismiss(guest);
}

static void role_serves_clients(struct client *c)
{
    start_server_as(c, ((const struct search *)c->check->data)->role);
    client_is_served(c, JOB);
    EXPECT_STATUS(c, PMIx_server_finalize(), PMIX_SUCCESS);
}

/* Registering and setting up a job */

static void registered_without_data(struct client *c)
{
    struct info_list info = private_job_info(0, 2);

    private_server_start(c);
    private_register_job(c, JOB, 1, 0);
    info_add_bool(&info, PMIX_REGISTER_NODATA, true);
    private_register_nspace(c, "bare", 0, info);

    struct guest *guest = guest_connect(c, proc_of(JOB, 0));

    guest_begin_get(guest, DO_GET_IMMEDIATE, proc_of("bare", PMIX_RANK_WILDCARD), PMIX_UNIV_SIZE);
    expect_error(c, HERE, "reading data that was not to be copied", guest_result(guest));
    guest_dismiss(guest);
}

static void on_set_up(pmix_status_t status, pmix_info_t info[], size_t count, void *call,
                      pmix_op_cbfunc_t release, void *release_context)
{
    call_on_results(status, info, count, call, NULL, NULL);
    if (release)
        release(PMIX_SUCCESS, release_context);
}

/* What is relevant is the library's choice, so the check asks only that a job can start with it. */
static void job_is_set_up(struct client *c)
{
    const pmix_proc_t job = proc_of(JOB, PMIX_RANK_WILDCARD);
    struct info_list request = private_job_info(1, 0);
    struct info_list fabric = {0};
    struct info_list *setup = client_keep(c, sizeof(*setup));
    struct call *call = call_create(c);

    private_server_start(c);
    info_add_bool(&request, c->check->data, true);
    info_add_string(&fabric, PMIX_ALLOC_FABRIC_ID, "harness.fabric");
    info_add_string(&fabric, PMIX_ALLOC_FABRIC_TYPE, "tcp");
    info_add_string(&fabric, PMIX_ALLOC_FABRIC_PLANE, "127.0.0.0/8");
    info_add(&fabric, PMIX_ALLOC_FABRIC_ENDPTS_NODE, &(size_t){1}, PMIX_SIZE);
    info_add_list(&request, PMIX_ALLOC_FABRIC, &fabric);
    call_started(call, PMIx_server_setup_application(job.nspace, request.items, request.count,
                                                     on_set_up, call));
    expect_status(c, HERE, "setting up the application", call_wait(call), PMIX_SUCCESS);
    info_list_free(&request);
    info_add_attrs(setup, call_results(call));
    private_register_job(c, JOB, 1, 0);
    expect_status(c, HERE, "setting up local support",
                  settled(PMIx_server_setup_local_support(job.nspace, setup->items, setup->count,
                                                          NULL, NULL)),
                  PMIX_SUCCESS);
    client_is_served(c, JOB);
}

/* What reaches the harness's own host */

static void expect_in_upcall(struct client *c, const char *callback, const char *part)
{
    EXPECT_CONTAINS(c, "the upcall's arguments",
                    host_upcalls(c, (struct upcall_query){callback, 0, NULL, 1}).latest, part);
}

static void on_pulling(pmix_status_t status, size_t handler, void *call)
{
    (void)handler;
    call_on_status(status, call);
}

static void cache_directives_reach_host(struct client *c)
{
    enum { SIZE = 4096 };
    const char *policy = c->check->data;
    const struct directives *list =
        directive(c, flag(c, policy), PMIX_IOF_CACHE_SIZE, U32_VALUE(SIZE));
    const pmix_proc_t *rank = proc_list_of(c, 0, 1, 1)->procs;
    struct call *pull = call_create(c);
    struct call *push = call_create(c);
    static pmix_byte_object_t line = {"\n", 1};

    become_tool(c, 0);
    call_started(pull, PMIx_IOF_pull(rank, 1, list->items, list->count, PMIX_FWD_STDDIAG_CHANNEL,
                                     NULL, on_pulling, pull));
    EXPECT_STATUS(c, call_wait(pull), PMIX_SUCCESS);
    SETUP(c,
          call_return_value(call_started(push, PMIx_IOF_push(rank, 1, &line, list->items,
                                                             list->count, call_on_status, push))));
    call_wait(push);
    for (const char *const *upcall = (const char *const[]){"iof_pull", "push_stdin", NULL}; *upcall;
         upcall++) {
        expect_in_upcall(c, *upcall, policy);
        expect_in_upcall(c, *upcall, client_text(c, PMIX_IOF_CACHE_SIZE "=%d", SIZE));
    }
}

static void requester_is_tool(struct client *c)
{
    static char *command[] = {"true", NULL};

    become_tool(c, 0);
    SETUP(c, PMIx_Spawn(NULL, 0, &(pmix_app_t){.cmd = command[0], .argv = command, .maxprocs = 1},
                        1, (pmix_nspace_t){0}));
    expect_in_upcall(c, "spawn", PMIX_REQUESTOR_IS_TOOL "=");
}

static void wait_for_server_ends(struct client *c)
{
    const pmix_proc_t absent = proc_of("harness.no-such-server", 0);
    struct directives *list =
        directive(c, timeout(c, 1), PMIX_WAIT_FOR_CONNECTION, BOOL_VALUE(true));

    become_tool(c, 0);
    EXPECT_ERROR(c, PMIx_tool_set_server(&absent, list->items, list->count));
}

static void device_reaches_host(struct client *c)
{
    pmix_fabric_t *fabric = client_keep(c, sizeof(*fabric));
    struct call *call = call_create(c);

    if (c->rank != 0)
        return;
    call_started(call,
                 PMIx_Fabric_register_nb(
                     fabric, directive(c, NULL, PMIX_FABRIC_DEVICE_INDEX, U32_VALUE(0))->items, 1,
                     call_on_status, call));
    call_wait(call);
    EXPECT_NUMBER(
        c, "fabric upcalls that name the device",
        host_upcalls(c, (struct upcall_query){"fabric", 0, PMIX_FABRIC_DEVICE_INDEX "=0", 0}).count,
        1);
}

#define SEARCH(name, ...) \
    PRIVATE(name, "ARG-05", tool_searches, (&(const struct search){__VA_ARGS__}))
#define ROLE(name, key) \
    PRIVATE(name, "ARG-05", role_serves_clients, &(const struct search){.role = (key)})
#define TOOL(name_, part, data_)                                                               \
    {                                                                                          \
        .name = (name_), .req = "ARG-06", .run = run_tool, .stand_in = (part), .data = (data_) \
    }

static const struct client_check checks[] = {
    SEARCH("server.system", PMIX_SERVER_SYSTEM_SUPPORT, PMIX_CONNECT_TO_SYSTEM, .finds = true),
    SEARCH("server.system-attached", PMIX_SERVER_SYSTEM_SUPPORT, PMIX_CONNECT_TO_SYSTEM, true,
           true),
    SEARCH("server.system-absent", NULL, PMIX_CONNECT_TO_SYSTEM, .finds = false),
    SEARCH("server.system-first", PMIX_SERVER_SYSTEM_SUPPORT, PMIX_CONNECT_SYSTEM_FIRST,
           .finds = true),
    SEARCH("server.system-first-absent", NULL, PMIX_CONNECT_SYSTEM_FIRST, .finds = true),
    SEARCH("server.session", PMIX_SERVER_SESSION_SUPPORT, NULL, .finds = true),
    ROLE("server.gateway", PMIX_SERVER_GATEWAY),
    ROLE("server.scheduler", PMIX_SERVER_SCHEDULER),
    PRIVATE("setup.no-data", "ARG-07", registered_without_data, NULL),
    PRIVATE("setup.all", "ARG-07", job_is_set_up, PMIX_SETUP_APP_ALL),
    PRIVATE("setup.variables", "ARG-07", job_is_set_up, PMIX_SETUP_APP_ENVARS),
    TOOL("request.drop-oldest", cache_directives_reach_host, PMIX_IOF_DROP_OLDEST),
    TOOL("request.drop-newest", cache_directives_reach_host, PMIX_IOF_DROP_NEWEST),
    {.name = "request.from-tool",
     .req = "SPAWN-05",
     .run = run_tool,
     .stand_in = requester_is_tool},
    {.name = "request.wait-for-server",
     .req = "TOOL-07",
     .run = run_tool,
     .stand_in = wait_for_server_ends},
    {.name = "request.device",
     .req = "ARG-06",
     .run = device_reaches_host,
     .needs = NEEDS_OUR_HOST},
};

int main(int argc, char **argv)
{
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        add_named_check(checks[i], NULL, 0, "%s", checks[i].name);
    add_job_checks();
    return run_added_checks(argc, argv, "attributes");
}
