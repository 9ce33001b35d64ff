/* PMIx_tool_init and the calls that manage a tool's connections. */
#include "wire/tool.h"

#include "lib/children.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/private_server.h"
#include "lib/stand_in.h"
#include "lib/tool_role.h"
#include "util/files.h"
#include "wire/record.h"

#include <pmix_server.h>

enum { OWN_RANK = 5 };

static struct contact last_server(struct client *c)
{
    return contact_of(c, c->placement.nodes - 1);
}

static struct upcall_count connections(struct client *c, uint32_t node, uint32_t at_least)
{
    return host_upcalls(c, (struct upcall_query){"tool_connected", node, NULL, at_least});
}

static void expect_proc(struct client *c, struct place place, const char *what,
                        const pmix_proc_t *actual, const pmix_proc_t *expected)
{
    expect_string(c, place, what, client_text(c, "%s:%u", actual->nspace, actual->rank),
                  client_text(c, "%s:%u", expected->nspace, expected->rank));
}

static void expect_name_from(struct client *c, uint32_t node)
{
    const char *session = getenv(ENV_SESSION);

    EXPECT_CONTAINS(c, "the tool's namespace", c->self.nspace,
                    client_text(c, TOOL_NSPACE_PREFIX_FORMAT,
                                session ? (uint32_t)strtoul(session, NULL, 10) : 0, node));
    EXPECT_NUMBER(c, "the tool's rank", c->self.rank, 0);
}

/* With no rank still connecting, a server that crashes at a refusal was last busy with that. */
static void run_tool_alone(struct client *c)
{
    barrier(c);
    run_tool(c);
}

static void identity(struct client *c)
{
    const struct contact contact = last_server(c);

    EXPECT_STATUS(c, tool_init(c, &contact, by_file(c, &contact)), PMIX_SUCCESS);
    expect_name_from(c, contact.node);

    const struct upcall_count upcalls = connections(c, contact.node, 1);

    EXPECT_NUMBER(c, "the host's upcalls", upcalls.count, 1);
    EXPECT_CONTAINS(c, "the upcall", upcalls.latest, client_text(c, PMIX_USERID "=%u", geteuid()));
    EXPECT_CONTAINS(c, "the upcall", upcalls.latest, client_text(c, PMIX_GRPID "=%u", getegid()));
    EXPECT_TRUE(c, "the upcall names no namespace", !strstr(upcalls.latest, "nspace="));
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
}

/* The second tool is the first one's own stand-in, so both are connected at once. */
static void distinct_identities(struct client *c)
{
    become_tool(c, 0);
    if (*c->role)
        EXPECT_TRUE(c, "two tools have different namespaces", strcmp(c->self.nspace, c->role) != 0);
    else
        run_stand_in(c, c->self.nspace);
    SETUP(c, PMIx_tool_finalize());
}

static pmix_status_t init_as(struct client *c, const pmix_proc_t *name)
{
    const struct contact contact = contact_of(c, 0);
    struct directives *directives = by_file(c, &contact);

    directive(c, directives, PMIX_TOOL_NSPACE, STRING_VALUE(name->nspace));
    directive(c, directives, PMIX_TOOL_RANK, RANK_VALUE(name->rank));
    return tool_init(c, &contact, directives);
}

static void own_identity(struct client *c)
{
    const pmix_proc_t name = proc_of(client_text(c, "visitor-%d", getpid()), OWN_RANK);

    EXPECT_STATUS(c, init_as(c, &name), PMIX_SUCCESS);
    expect_proc(c, HERE, "the tool's identifier", &c->self, &name);

    const char *upcall = connections(c, 0, 1).latest;

    EXPECT_CONTAINS(c, "the upcall", upcall,
                    client_text(c, PMIX_TOOL_NSPACE "=\"%s\"", name.nspace));
    EXPECT_CONTAINS(c, "the upcall", upcall, client_text(c, PMIX_TOOL_RANK "=%d", OWN_RANK));
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
}

static void initialized(struct client *c)
{
    EXPECT_NUMBER(c, "PMIx_Initialized before init", PMIx_Initialized(), 0);
    become_tool(c, 0);
    EXPECT_NUMBER(c, "PMIx_Initialized after init", PMIx_Initialized(), 1);
    SETUP(c, PMIx_tool_finalize());
    EXPECT_NUMBER(c, "PMIx_Initialized after finalize", PMIx_Initialized(), 0);
}

static void init_again(struct client *c)
{
    const struct contact contact = contact_of(c, 0);

    become_tool(c, 0);
    SETUP(c, PMIx_tool_finalize());
    EXPECT_STATUS(c, tool_init(c, &contact, by_file(c, &contact)), PMIX_SUCCESS);
    EXPECT_NUMBER(c, "the host's upcalls", connections(c, 0, 0).count, 2);
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
}

/* The check's data is the key. */
static struct directives *naming(struct client *c, const struct contact *contact)
{
    const char *key = c->check->data;

    if (strcmp(key, PMIX_SERVER_PIDINFO) == 0)
        return directive(c, NULL, key, VALUE(PMIX_PID, pid, contact->pid));
    if (strcmp(key, PMIX_SERVER_URI) == 0)
        return directive(c, NULL, key, STRING_VALUE(contact->uri));
    if (strcmp(key, PMIX_SERVER_NSPACE) == 0)
        return directive(c, NULL, key, STRING_VALUE(contact->server.nspace));
    return by_file(c, contact);
}

static void reach_server(struct client *c)
{
    const struct contact contact = last_server(c);

    EXPECT_STATUS(c, tool_init(c, &contact, naming(c, &contact)), PMIX_SUCCESS);
    expect_name_from(c, contact.node);
    EXPECT_NUMBER(c, "upcalls on all nodes", connections(c, ALL_NODES, 1).count, 1);
    SETUP(c, PMIx_tool_finalize());
}

/* The tool could find a server, but not the one that its directives name. */
static void miss_server(struct client *c)
{
    const struct contact contact = contact_of(c, 0);
    const struct contact missing = {.pid = INT32_MAX,
                                    .file = client_text(c, "%s/missing", contact.folder),
                                    .server = proc_of("no-such-server", 0)};

    EXPECT_ERROR(c, tool_init(c, &contact, naming(c, &missing)));
}

/* The rank counts the upcalls, because a tool whose init has failed may crash at any moment. */
static void run_lost_tool(struct client *c)
{
    if (c->rank != 0)
        return;
    run_stand_in(c, "");
    EXPECT_NUMBER(c, "upcalls on all nodes", connections(c, ALL_NODES, 0).count, 0);
}

static void expect_servers(struct client *c, const pmix_proc_t expected[], size_t count)
{
    pmix_proc_t *servers = NULL;
    size_t actual = 0;

    EXPECT_STATUS(c, PMIx_tool_get_servers(&servers, &actual), PMIX_SUCCESS);
    client_adopt(c, servers);
    EXPECT_NUMBER(c, "the number of servers", (int64_t)actual, (int64_t)count);
    for (size_t i = 0; i < count; i++)
        expect_proc(c, HERE, client_text(c, "server %zu of the list", i), &servers[i],
                    &expected[i]);
}

static void server_identity(struct client *c)
{
    const struct contact contact = last_server(c);

    SETUP(c, tool_init(c, &contact, naming(c, &contact)));
    expect_servers(c, &contact.server, 1);
    SETUP(c, PMIx_tool_finalize());
}

/* A pull always goes to the host, and changes nothing if it names no real job. */
static pmix_status_t ask_server(void)
{
    const pmix_proc_t nobody = proc_of("no-such-job", 0);

    return plain_status(
        PMIx_IOF_pull(&nobody, 1, NULL, 0, PMIX_FWD_STDOUT_CHANNEL, NULL, NULL, NULL));
}

static void expect_requests_go_to(struct client *c, uint32_t node)
{
    const struct upcall_query requests = {.callback = "iof_pull", .node = node};
    const uint32_t before = host_upcalls(c, requests).count;
    struct upcall_query anywhere = {.callback = "iof_pull", .node = ALL_NODES};

    anywhere.at_least = host_upcalls(c, anywhere).count + 1;
    EXPECT_STATUS(c, ask_server(), PMIX_SUCCESS);
    host_upcalls(c, anywhere);
    EXPECT_NUMBER(c, client_text(c, "new requests on node %u", node),
                  host_upcalls(c, requests).count - before, 1);
}

static void attach(struct client *c, const struct contact *contact, bool is_primary)
{
    struct directives *directives =
        directive(c, by_file(c, contact), PMIX_PRIMARY_SERVER, BOOL_VALUE(is_primary));
    pmix_proc_t server = {0};

    EXPECT_STATUS(
        c, PMIx_tool_attach_to_server(&c->self, &server, directives->items, directives->count),
        PMIX_SUCCESS);
    expect_proc(c, HERE, "the server's identifier", &server, &contact->server);
}

static void attach_later(struct client *c)
{
    const struct contact contact = last_server(c);

    EXPECT_STATUS(c, tool_init(c, &contact, flag(c, PMIX_TOOL_DO_NOT_CONNECT)), PMIX_SUCCESS);
    EXPECT_NUMBER(c, "upcalls after init", connections(c, ALL_NODES, 0).count, 0);
    attach(c, &contact, true);
    EXPECT_NUMBER(c, "upcalls after attaching", connections(c, contact.node, 1).count, 1);
    expect_requests_go_to(c, contact.node);
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
}

static void switch_server(struct client *c)
{
    const struct contact first = contact_of(c, 0);
    const struct contact second = contact_of(c, 1);

    become_tool(c, 0);
    attach(c, &second, false);
    expect_servers(c, (pmix_proc_t[]){first.server, second.server}, 2);
    expect_requests_go_to(c, 0);
    EXPECT_STATUS(c, PMIx_tool_set_server(&second.server, NULL, 0), PMIX_SUCCESS);
    expect_servers(c, (pmix_proc_t[]){second.server, first.server}, 2);
    expect_requests_go_to(c, 1);
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
}

static void disconnect(struct client *c)
{
    const struct contact contact = contact_of(c, 0);
    pmix_query_t query = {.keys = (char *[]){PMIX_QUERY_NAMESPACES, NULL}};
    pmix_info_t *results = NULL;
    size_t count = 0;

    become_tool(c, 0);
    EXPECT_STATUS(c, PMIx_tool_disconnect(&contact.server), PMIX_SUCCESS);
    EXPECT_NUMBER(c, "PMIx_Initialized", PMIx_Initialized(), 1);
    EXPECT_STATUS(c, ask_server(), PMIX_ERR_UNREACH);
    EXPECT_STATUS(c, PMIx_Query_info(&query, 1, &results, &count), PMIX_ERR_UNREACH);
}

static void finalize_disconnected(struct client *c)
{
    const struct contact contact = contact_of(c, 0);

    become_tool(c, 0);
    SETUP(c, PMIx_tool_disconnect(&contact.server));
    EXPECT_STATUS(c, PMIx_tool_finalize(), PMIX_SUCCESS);
}

static void spawn(struct client *c)
{
    become_tool(c, 0);

    const struct spawned job = spawn_apps(c, child_app(c, 1, c->self.nspace), 1, NULL);

    EXPECT_STATUS(c, job.status, PMIX_SUCCESS);
    meet(c, job.nspace, 2);
    SETUP(c, PMIx_tool_finalize());
}

static void spawn_child(struct client *c)
{
    const pmix_proc_t tool = proc_of(c->role, 0);

    EXPECT_GET(c, c->rank, PMIX_PARENT_ID, NULL, PROC_VALUE(&tool));
    meet(c, c->nspace, 2);
}

/* The server must survive the refusal, and the rank's next request shows that it has. That request
 * is not ask_server: 6.1.0 crashes a client, though not a tool, a second after a blocking pull
 * (pmix_iof.c:process_cache walks a list that a client never sets up). */
static void run_refused_tool(struct client *c)
{
    run_tool_alone(c);
    if (c->rank == 0)
        EXPECT_STATUS(c, PMIx_Unpublish(NULL, NULL, 0), PMIX_SUCCESS);
}

/* A tool that cannot reach the server gets an error too, so a tool with an unused name must then
 * connect. */
static void run_tools_with_taken_and_free_names(struct client *c)
{
    run_refused_tool(c);
    if (c->rank == 0)
        run_stand_in(c, "free");
}

static void taken_identity(struct client *c)
{
    const pmix_proc_t name = client_proc(c, c->size);

    if (*c->role)
        own_identity(c);
    else
        EXPECT_ERROR(c, init_as(c, &name));
}

static void refused(struct client *c)
{
    const struct contact contact = contact_of(c, 0);

    EXPECT_ERROR(c, tool_init(c, &contact, by_file(c, &contact)));
}

static void admit_anyone(pmix_info_t *info, size_t count, pmix_tool_connection_cbfunc_t done,
                         void *context)
{
    static pmix_proc_t tool = {.nspace = "uninvited"};

    (void)info;
    (void)count;
    done(PMIX_SUCCESS, &tool, context);
}

/* Starts a server that fills `tool_connected` but has not declared tool support, and gives its
 * URI. */
static const char *start_unwilling_server(struct client *c, const char *folder)
{
    /* The library may be newer than our headers, and copy a longer table. */
    static pmix_server_module_t module[2] = {{.tool_connected = admit_anyone}};
    struct directives *settings = directive(c, NULL, PMIX_SERVER_TOOL_SUPPORT, BOOL_VALUE(false));
    const pmix_proc_t server = proc_of("unwilling", 0);
    struct error error;

    SETUP(c, make_folders(folder, &error) ? PMIX_SUCCESS : PMIX_ERROR);
    directive(c, settings, PMIX_SERVER_NSPACE, STRING_VALUE(server.nspace));
    directive(c, settings, PMIX_SERVER_RANK, RANK_VALUE(server.rank));
    directive(c, settings, PMIX_SERVER_TMPDIR, STRING_VALUE(folder));
    directive(c, settings, PMIX_SYSTEM_TMPDIR, STRING_VALUE(folder));
    directive(c, settings, PMIX_TCP_IF_INCLUDE, STRING_VALUE("lo"));
    directive(c, settings, PMIX_TCP_DISABLE_IPV6, BOOL_VALUE(true));
    prepare_to_host(folder);
    SETUP(c, PMIx_server_init(module, settings->items, settings->count));

    const struct reading uri = get_of(c, &server, PMIX_SERVER_URI, NULL);

    SETUP(c, uri.status);
    return uri.string;
}

/* The first stand-in is the server, and its own stand-in the tool. */
static void support_off(struct client *c)
{
    struct contact contact = contact_of(c, 0);

    contact.folder = client_text(c, "%s/unwilling", contact.folder);
    if (!*c->role)
        run_stand_in(c, start_unwilling_server(c, contact.folder));
    else
        EXPECT_ERROR(
            c, tool_init(c, &contact, directive(c, NULL, PMIX_SERVER_URI, STRING_VALUE(c->role))));
}

#define AS_TOOL(function) .run = run_tool, .stand_in = (function)

static const struct client_check checks[] = {
    {.name = "identity", .req = "TOOL-01 TOOL-02", .run = run_tool_alone, .stand_in = identity},
    {.name = "distinct-identities", .req = "TOOL-01", AS_TOOL(distinct_identities)},
    {.name = "own-identity", .req = "TOOL-02", AS_TOOL(own_identity)},
    {.name = "initialized", .req = "INIT-04", AS_TOOL(initialized)},
    {.name = "init-again", .req = "TOOL-01", AS_TOOL(init_again)},
    {.name = "by-uri", .req = "TOOL-04", AS_TOOL(reach_server), .data = PMIX_SERVER_URI},
    {.name = "by-pid", .req = "TOOL-04", AS_TOOL(reach_server), .data = PMIX_SERVER_PIDINFO},
    {.name = "by-nspace", .req = "TOOL-04", AS_TOOL(reach_server), .data = PMIX_SERVER_NSPACE},
    {.name = "by-file", .req = "TOOL-04", AS_TOOL(reach_server), .data = PMIX_TOOL_ATTACHMENT_FILE},
    {.name = "missing-pid",
     .req = "TOOL-05",
     .run = run_lost_tool,
     .stand_in = miss_server,
     .data = PMIX_SERVER_PIDINFO},
    {.name = "missing-nspace",
     .req = "TOOL-05",
     .run = run_lost_tool,
     .stand_in = miss_server,
     .data = PMIX_SERVER_NSPACE},
    {.name = "missing-file",
     .req = "TOOL-05",
     .run = run_lost_tool,
     .stand_in = miss_server,
     .data = PMIX_TOOL_ATTACHMENT_FILE},
    {.name = "server-id-by-file",
     .req = "TOOL-07",
     AS_TOOL(server_identity),
     .data = PMIX_TOOL_ATTACHMENT_FILE},
    {.name = "server-id-by-uri",
     .req = "TOOL-07",
     AS_TOOL(server_identity),
     .data = PMIX_SERVER_URI},
    {.name = "attach-later", .req = "TOOL-06", AS_TOOL(attach_later)},
    {.name = "switch-server", .req = "TOOL-07", AS_TOOL(switch_server), .needs = NEEDS_REMOTE},
    {.name = "disconnect", .req = "TOOL-08", AS_TOOL(disconnect)},
    {.name = "finalize-disconnected", .req = "TOOL-08", AS_TOOL(finalize_disconnected)},
    {.name = "spawn", .req = "SPAWN-01", AS_TOOL(spawn), .child = spawn_child},
    {.name = "support-off", .req = "TOOL-03", AS_TOOL(support_off)},
    {.name = "no-entry",
     .req = "TOOL-03",
     .run = run_refused_tool,
     .stand_in = refused,
     .rules = "tool_connected absent"},
    {.name = "host-refuses",
     .req = "TOOL-03",
     .run = run_refused_tool,
     .stand_in = refused,
     .rules = "tool_connected error(PMIX_ERR_NO_PERMISSIONS)"},
    {.name = "taken-identity",
     .req = "TOOL-03",
     .run = run_tools_with_taken_and_free_names,
     .stand_in = taken_identity},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "tool", checks, COUNT_OF(checks));
}
