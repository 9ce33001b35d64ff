/* How tools and launchers find a server, and how a launcher lets others find it. */
#include "console.h"
#include "launcher.h"
#include "lib/newer.h"
#include "lib/query_answers.h"
#include "lib/scratch_file.h"

#define CONTACT_FILE "contact"

struct route {
    const char *name;
    const char *server_key; /* a flag, or a directive whose value is the contact file */
    const char *tool_key;   /* likewise, or the URI in that file */
    bool finds_none;
    bool is_for_tools_only; /* the other manners add nothing */
};

enum manner { AS_TOOL, AS_LAUNCHER, BY_ATTACHING, MANNERS };

struct attempt {
    const struct route *route;
    enum manner manner;
};

static bool is_one_of(const char *key, const char *first, const char *second)
{
    return strcmp(key, first) == 0 || strcmp(key, second) == 0;
}

static const char *reported_uri(struct client *c)
{
    const char *text = kept_text(c, CONTACT_FILE);

    EXPECT_TRUE(c, "the contact file exists", text != NULL);
    return text ? client_text(c, "%.*s", (int)strcspn(text, "\n"), text) : "";
}

/* Keys in capitals are environment variables. */
static struct directives *add_key(struct client *c, struct directives *list, const char *key)
{
    const char *file = kept_path(c, CONTACT_FILE);

    if (!key)
        return list;
    if (key[0] == 'P') {
        setenv(key, file, 1);
        return list;
    }
    return directive(c, list, key,
                     is_one_of(key, PMIX_TCP_URI, PMIX_SERVER_URI) ? STRING_VALUE(reported_uri(c))
                     : is_one_of(key, PMIX_LAUNCHER_RENDEZVOUS_FILE, PMIX_TCP_REPORT_URI) ||
                             strcmp(key, PMIX_TOOL_ATTACHMENT_FILE) == 0
                         ? STRING_VALUE(file)
                         : BOOL_VALUE(true));
}

static void expect_server(struct client *c, const char *nspace)
{
    pmix_proc_t *servers = NULL;
    size_t count = 0;

    EXPECT_STATUS(c, PMIx_tool_get_servers(&servers, &count), PMIX_SUCCESS);
    client_adopt(c, servers);
    EXPECT_STRING(c, "the tool's first server", count ? servers[0].nspace : NULL, nspace);
}

static pmix_status_t seek_server(struct client *c, const void *unused)
{
    const struct attempt *attempt = c->check->data;
    struct directives *directives = directive(c, NULL, PMIX_CONNECT_MAX_RETRIES, U32_VALUE(0));
    pmix_status_t status;

    (void)unused;
    unsetenv("PMIX_LAUNCHER_RNDZ_FILE");
    add_key(c, directives, attempt->route->tool_key);
    if (attempt->manner == BY_ATTACHING) {
        SETUP(c, init_as_tool(c, flag(c, PMIX_TOOL_DO_NOT_CONNECT)));
        directive(c, directives, PMIX_PRIMARY_SERVER, BOOL_VALUE(true));
        /* The older form of the call takes the one route that needs no directive. */
        status = attempt->route->tool_key
                     ? PMIx_tool_attach_to_server(&c->self, &(pmix_proc_t){0}, directives->items,
                                                  directives->count)
                     : PMIx_tool_connect_to_server(&c->self, directives->items, directives->count);
    } else {
        status = init_as_tool(
            c, directive(c, directives, PMIX_LAUNCHER, BOOL_VALUE(attempt->manner == AS_LAUNCHER)));
    }
    if (attempt->route->finds_none) {
        expect_error(c, HERE, "connecting", status);
        return PMIX_SUCCESS;
    }
    expect_status(c, HERE, "connecting", status, PMIX_SUCCESS);
    expect_server(c, "finder");
    return PMIx_tool_finalize();
}

/* Its namespace has no dot, which libpmix takes for the end of one in a URI. */
static void start_server(struct client *c, const char *key)
{
    struct info_list settings = settings_for_tools(c);
    const struct directives *extra = add_key(c, NULL, key);

    for (size_t i = 0; i < settings.count; i++) {
        if (strcmp(settings.items[i].key, PMIX_SERVER_NSPACE) == 0) {
            PMIx_Value_destruct(&settings.items[i].value);
            settings.items[i].value = STRING_VALUE(xstrdup("finder"));
        }
    }
    if (extra)
        info_keep_error(&settings, PMIx_Info_xfer(info_append(&settings), extra->items));
    SETUP(c, private_server_init(c, module_for_tools(), settings));
}

static void finds_server(struct client *c)
{
    start_server(c, ((const struct attempt *)c->check->data)->route->server_key);

    struct guest *tool = start_outsider(c);

    expect_status(c, HERE, "PMIx_tool_finalize", guest_run(tool, seek_server, NULL, 0),
                  PMIX_SUCCESS);
    finish_server(c, tool);
}

/* A contact file that its server has not finished, or that something else has written. */
struct damaged_file {
    const char *name;
    bool has_uri;
    const char *rest;
};

/* The tool may connect or be refused, but has to return. */
static pmix_status_t read_damaged_file(struct client *c, const void *unused)
{
    const struct damaged_file *file = c->check->data;
    const char *path = kept_path(c, "damaged");

    (void)unused;
    append_to_file(c, path,
                   client_text(c, "%s%s", file->has_uri ? reported_uri(c) : "", file->rest));

    const pmix_status_t status =
        init_as_tool(c, directive(c, NULL, PMIX_TOOL_ATTACHMENT_FILE, STRING_VALUE(path)));

    if (!file->has_uri)
        expect_error(c, HERE, "connecting", status);
    return status == PMIX_SUCCESS ? PMIx_tool_finalize() : PMIX_SUCCESS;
}

static void meets_damaged_file(struct client *c)
{
    start_server(c, PMIX_TCP_REPORT_URI);

    struct guest *tool = start_outsider(c);

    expect_status(c, HERE, "PMIx_tool_finalize", guest_run(tool, read_damaged_file, NULL, 0),
                  PMIX_SUCCESS);
    finish_server(c, tool);
}

static pmix_status_t list_servers(struct client *c, const void *unused)
{
    (void)unused;
    SETUP(c, init_as_tool(c, flag(c, PMIX_TOOL_DO_NOT_CONNECT)));

    const struct answers answers = ask(c, PMIX_QUERY_AVAIL_SERVERS, NULL);

    expect_status(c, HERE, "the query", answers.status, PMIX_SUCCESS);

    const struct attr *list = attrs_find(answers.results, PMIX_QUERY_AVAIL_SERVERS);
    const struct attr *server =
        attrs_find(list ? &list->items : answers.results, PMIX_SERVER_INFO_ARRAY);

    EXPECT_TRUE(c, "the answer describes a server", server != NULL);
    EXPECT_STRING(c, "its namespace",
                  attrs_string(&server->items, attrs_find(&server->items, PMIX_NSPACE)
                                                   ? PMIX_NSPACE
                                                   : PMIX_SERVER_NSPACE),
                  "finder");
    return PMIx_tool_finalize();
}

static pmix_status_t watch_connection(struct client *c, const void *unused)
{
    bool (*const is_connected)(void) = NEWER(c, PMIx_tool_is_connected, bool, void);
    pmix_proc_t server;

    (void)unused;
    SETUP(c, init_as_tool(c, flag(c, PMIX_TOOL_DO_NOT_CONNECT)));
    EXPECT_TRUE(c, "the tool starts unconnected", !is_connected());
    SETUP(c, PMIx_tool_attach_to_server(&c->self, &server, flag(c, PMIX_PRIMARY_SERVER)->items, 1));
    EXPECT_TRUE(c, "the tool is connected once it has attached", is_connected());
    return PMIx_tool_finalize();
}

static void with_tool(struct client *c)
{
    start_server(c, NULL);

    struct guest *tool = start_outsider(c);

    expect_status(c, HERE, "PMIx_tool_finalize",
                  guest_run(tool, *(guest_part *const *)c->check->data, NULL, 0), PMIX_SUCCESS);
    finish_server(c, tool);
}

/* `data` is the key that names the contact file. */
static void launcher_writes_file(struct client *c)
{
    SETUP(c, init_as_tool(c, as_lone_launcher(c, add_key(c, NULL, c->check->data))));
    EXPECT_CONTAINS(c, "the launcher's URI", reported_uri(c), c->self.nspace);
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
}

/* The launcher's own host admits tools at once. */
static void admit(pmix_info_t info[], size_t count, pmix_tool_connection_cbfunc_t done,
                  void *context)
{
    (void)info, (void)count;
    done(PMIX_SUCCESS, &(pmix_proc_t){TOOL_NSPACE, 0}, context);
}

/* If `data` is set, the launcher is connected to the private server. */
static pmix_status_t become_serving_launcher(struct client *c, const void *unused)
{
    pmix_status_t (*const set_module)(pmix_server_module_t *) =
        NEWER(c, PMIx_tool_set_server_module, pmix_status_t, pmix_server_module_t *);
    struct directives *directives = c->check->data
                                        ? directive(c, flag(c, PMIX_LAUNCHER), PMIX_SERVER_PIDINFO,
                                                    VALUE(PMIX_PID, pid, getppid()))
                                        : as_lone_launcher(c, NULL);

    (void)unused;
    prepare_to_host(c->role);
    directive(c, directives, PMIX_SERVER_TOOL_SUPPORT, BOOL_VALUE(true));
    directive(c, directives, PMIX_TOOL_NSPACE, STRING_VALUE("launcher"));
    SETUP(c, init_as_tool(c, directive(c, directives, PMIX_TOOL_RANK, RANK_VALUE(0))));
    private_module()->tool_connected = admit;
    return set_module(private_module());
}

static pmix_status_t join_launcher(struct client *c, const void *pid)
{
    expect_status(c, HERE, "connecting to the launcher",
                  init_as_tool(c, directive(c, NULL, PMIX_SERVER_PIDINFO,
                                            VALUE(PMIX_PID, pid, *(const pid_t *)pid))),
                  PMIX_SUCCESS);
    expect_server(c, "launcher");
    if (c->check->data) {
        pmix_nspace_t job = "";

        expect_status(
            c, HERE, "a spawn through the launcher",
            PMIx_Spawn(
                NULL, 0,
                &(pmix_app_t){.cmd = "true", .argv = (char *[]){"true", NULL}, .maxprocs = 1}, 1,
                job),
            PMIX_SUCCESS);
        EXPECT_STRING(c, "the job", job, SPAWNED_JOB);
    }
    return PMIx_tool_finalize();
}

static void launcher_serves_tool(struct client *c)
{
    start_server(c, NULL);

    struct guest *launcher = start_outsider(c);
    struct guest *tool = start_outsider(c);
    const pid_t pid = guest_pid(launcher);

    SETUP(c, guest_run(launcher, become_serving_launcher, NULL, 0));
    EXPECT_STATUS(c, guest_run(tool, join_launcher, &pid, sizeof(pid)), PMIX_SUCCESS);
    guest_dismiss(tool);
    EXPECT_STATUS(c, guest_run(launcher, finalize_tool, NULL, 0), PMIX_SUCCESS);
    finish_server(c, launcher);
}

static void launcher_serves_client(struct client *c)
{
    SETUP(c, become_serving_launcher(c, NULL));
    private_register_job(c, SPAWNED_JOB, 1, 0);

    struct guest *guest = guest_start(c, proc_of(SPAWNED_JOB, 0));

    expect_status(c, HERE, "the client's PMIx_Init", guest_do(guest, DO_INIT), PMIX_SUCCESS);
    EXPECT_VALUE(c, "the job's size",
                 guest_get(guest, proc_of(SPAWNED_JOB, PMIX_RANK_WILDCARD), PMIX_JOB_SIZE),
                 U32_VALUE(1));
    SETUP(c, guest_do(guest, DO_FINALIZE));
    guest_dismiss(guest);
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
}

static void init_connected_back(struct client *c)
{
    setenv("PMIX_LAUNCHER_RNDZ_URI", reported_uri(c), 1);
    expect_status(c, HERE, "PMIx_tool_init", init_as_tool(c, as_lone_launcher(c, NULL)),
                  PMIX_SUCCESS);
}

static pmix_status_t connect_back(struct client *c, const void *unused)
{
    (void)unused;
    init_connected_back(c);
    return PMIx_tool_finalize();
}

static pmix_status_t ask_for_parent(struct client *c, const void *unused)
{
    (void)unused;
    init_connected_back(c);
    EXPECT_VALUE(c, "the launcher's parent", get_of(c, &c->self, PMIX_PARENT_ID, NULL),
                 PROC_VALUE(&((pmix_proc_t){"finder", 0})));
    return PMIx_tool_finalize();
}

/* The server keeps the release until the launcher registers for it. */
static void launcher_connects_back(struct client *c)
{
    struct call *call = call_create(c);

    start_server(c, PMIX_TCP_REPORT_URI);

    struct guest *launcher = start_outsider(c);

    SETUP(c, call_wait(
                 call_started(call, PMIx_Notify_event(PMIX_DEBUGGER_RELEASE, NULL, PMIX_RANGE_LOCAL,
                                                      NULL, 0, call_on_status, call))));
    expect_status(c, HERE, "finalizing",
                  guest_run(launcher, *(guest_part *const *)c->check->data, NULL, 0), PMIX_SUCCESS);
    finish_server(c, launcher);
}

static const struct client_check checks[] = {
    PRIVATE("contact-by-directive", "LAUNCHER-02", launcher_writes_file,
            PMIX_LAUNCHER_RENDEZVOUS_FILE),
    PRIVATE("contact-by-variable", "LAUNCHER-02", launcher_writes_file, "PMIX_LAUNCHER_RNDZ_FILE"),
    PRIVATE("contact-reported", "LAUNCHER-02", launcher_writes_file, PMIX_TCP_REPORT_URI),
    PRIVATE("lists-servers", "LAUNCHER-02", with_tool, &(guest_part *const){list_servers}),
    PRIVATE("is-connected", "TOOL-06", with_tool, &(guest_part *const){watch_connection}),
    PRIVATE("serves-tool", "LAUNCHER-02", launcher_serves_tool, NULL),
    PRIVATE("serves-as-relay", "LAUNCHER-02", launcher_serves_tool, "relay"),
    PRIVATE("serves-client", "LAUNCHER-02", launcher_serves_client, NULL),
    PRIVATE("connects-back", "LAUNCHER-05", launcher_connects_back,
            &(guest_part *const){connect_back}),

    PRIVATE("connects-to-parent", "LAUNCHER-05", launcher_connects_back,
            &(guest_part *const){ask_for_parent}),
};

void add_rendezvous_checks(void)
{
    static const char *const manners[] = {"tool-finds", "launcher-finds", "attach-finds"};
    static const struct route routes[] = {
        {"any", NULL, NULL, false, false},
        {"system", PMIX_SERVER_SYSTEM_SUPPORT, PMIX_CONNECT_TO_SYSTEM, false, false},
        {"system-first", PMIX_SERVER_SYSTEM_SUPPORT, PMIX_CONNECT_SYSTEM_FIRST, false, false},
        {"other-than-system", NULL, PMIX_CONNECT_SYSTEM_FIRST, false, false},
        {"no-system", NULL, PMIX_CONNECT_TO_SYSTEM, true, false},
        {"session", PMIX_SERVER_SESSION_SUPPORT, NULL, false, true},
        {"tcp-uri", PMIX_TCP_REPORT_URI, PMIX_TCP_URI, false, false},
        {"named-file", PMIX_LAUNCHER_RENDEZVOUS_FILE, PMIX_TOOL_ATTACHMENT_FILE, false, true},
        {"file-from-variable", "PMIX_LAUNCHER_RNDZ_FILE", PMIX_TOOL_ATTACHMENT_FILE, false, true},
    };
    static const struct damaged_file files[] = {
        {"empty", false, ""},
        {"blank", false, "\n"},
        {"prose", false, "no address\n"},
        {"only-uri", true, "\n"},
        {"short-version", true, "\n6\n"},
        {"odd-owner", true, "\n6.0.0\nx\ny\nz\n"},
    };

    for (const struct damaged_file *file = files; file < files + COUNT_OF(files); file++)
        add_check((struct client_check)PRIVATE(joined_name("contact-file", file->name),
                                               "LAUNCHER-02", meets_damaged_file, file));
    for (enum manner manner = AS_TOOL; manner < MANNERS; manner++) {
        for (const struct route *route = routes; route < routes + COUNT_OF(routes); route++) {
            const struct attempt attempt = {route, manner};

            if (manner == AS_TOOL || !route->is_for_tools_only)
                add_check((struct client_check)PRIVATE(
                    joined_name(manners[manner], route->name), "LAUNCHER-02", finds_server,
                    client_adopt(client_current(), xmemdup(&attempt, sizeof(attempt)))));
        }
    }
    add_checks(checks, COUNT_OF(checks));
}
