/* What passes between the servers and the host, and the events that the host raises. */
#include "abi/status.h"
#include "events.h"
#include "lib/children.h"
#include "lib/stand_in.h"
#include "util/number.h"
#include "wire/events.h"
#include "wire/record.h"

#include <pmix_tool.h>

enum { EXIT_CODE = 7 };

/* A server may remember a system event code for as long as it runs, so each check has its own
 * code. */
enum {
    CODE_RAISED = PMIX_EVENT_NODE_OFFLINE,
    CODE_SHARED = PMIX_EVENT_SYS_BASE - 51,
    CODE_WITH_IDS = PMIX_EVENT_SYS_BASE - 52,
    CODE_DROPPED = PMIX_EVENT_SYS_BASE - 53,
};

/* Returns once the servers have the event. */
static void host_raise(struct client *c, pmix_status_t code, const char *source, const char *text)
{
    char *const *reply =
        host_ask(c, (const char *const[]){RECORD_RAISE, client_text(c, "%d", code), source,
                                          client_text(c, "0-%u", c->size - 1), text, NULL});
    int32_t status = PMIX_ERROR;

    parse_i32(reply[0], &status);
    expect_status(c, HERE, "the host's PMIx_Notify_event", status, PMIX_SUCCESS);
}

/* Counts the upcalls about this code on this rank's node. */
static struct upcall_count upcalls_about(struct client *c, const char *callback, pmix_status_t code)
{
    struct text name = {0};

    text_add_status(&name, code);
    flush_server();
    return host_upcalls(
        c, (struct upcall_query){callback, c->node, client_adopt(c, text_take(&name)), 0});
}

void relayed_to_host(struct client *c)
{
    const char *source = client_text(c, "proc=%s:%u ", c->nspace, c->rank);

    EXPECT_STATUS(c, notify(c, own_code(c, 0), PMIX_RANGE_SESSION, numbered(c, 42)), PMIX_SUCCESS);

    const struct upcall_count upcalls =
        host_upcalls(c, (struct upcall_query){"notify_event", ALL_NODES, source, 1});

    EXPECT_NUMBER(c, "notify_event upcalls", upcalls.count, 1);
    EXPECT_CONTAINS(c, "the upcall", upcalls.latest,
                    client_text(c, " %d range=%d ", own_code(c, 0), PMIX_RANGE_SESSION));
    EXPECT_CONTAINS(c, "the upcall", upcalls.latest, KEY_NUMBER "=42");
}

void host_range(struct client *c)
{
    const char *event = client_text(c, " %d range=%d ", own_code(c, 0), PMIX_RANGE_RM);
    const char *marker = client_text(c, " range=%d ", PMIX_RANGE_SESSION);

    if (c->rank != 0)
        return;
    /* The marker shows that the server has handled the event, even if no callback ever comes. */
    SETUP(c, PMIx_Notify_event(own_code(c, 0), &c->self, PMIX_RANGE_RM, NULL, 0, call_on_status,
                               call_create(c)));
    send_marker(c);
    host_upcalls(c, (struct upcall_query){"notify_event", c->node, marker, 1});
    EXPECT_NUMBER(c, "notify_event upcalls in the host's range",
                  host_upcalls(c, (struct upcall_query){"notify_event", c->node, event, 0}).count,
                  1);
}

void relay_waits_for_host(struct client *c)
{
    struct inbox *inbox = listen_for(c, own_code(c, 0), NULL);
    struct call *call = call_create(c);

    barrier(c);
    if (c->rank == 0)
        call_started(call, PMIx_Notify_event(own_code(c, 0), &c->self, PMIX_RANGE_SESSION, NULL, 0,
                                             call_on_status, call));
    if (client_is_local(c, 0))
        inbox_take(inbox, c->nspace);
    barrier(c);
    EXPECT_NUMBER(c, "further events while the host holds the relay", inbox_count(inbox, c->nspace),
                  0);
    barrier(c);
    host_release("relay");
    if (c->rank == 0)
        EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
    if (!client_is_local(c, 0))
        EXPECT_NUMBER(c, "the source's rank", inbox_take(inbox, c->nspace)->source.rank, 0);
}

/* Rank 0 has the host raise the event, and each rank must get it once. */
static const struct received *raised_everywhere(struct client *c, struct inbox *inbox,
                                                pmix_status_t code, const char *source)
{
    barrier(c);
    if (c->rank == 0)
        host_raise(c, code, source, c->nspace);
    barrier(c);
    EXPECT_NUMBER(c, "events from the host", inbox_count(inbox, NULL), 1);

    const struct received *event = inbox_take(inbox, NULL);

    EXPECT_ATTR(c, &event->info, PMIX_EVENT_TEXT_MESSAGE, STRING_VALUE(c->nspace));
    return event;
}

static const struct received *raised_without_echo(struct client *c, const char *source)
{
    const pmix_status_t code = own_code(c, 0);
    const struct received *event = raised_everywhere(c, listen_for(c, code, NULL), code, source);

    EXPECT_NUMBER(c, "notify_event upcalls for the host's own event",
                  upcalls_about(c, "notify_event", code).count, 0);
    return event;
}

void from_host(struct client *c)
{
    const struct received *event = raised_without_echo(c, RAISE_AS_HOST);

    EXPECT_STRING(c, "the source's namespace", event->source.nspace, "");
    EXPECT_NUMBER(c, "the source's rank", event->source.rank, PMIX_RANK_UNDEF);
}

void from_server(struct client *c)
{
    raised_without_echo(c, RAISE_AS_SERVER);
}

void system_event(struct client *c)
{
    raised_everywhere(c, listen_for(c, CODE_RAISED, NULL), CODE_RAISED, RAISE_AS_HOST);
}

void only_system_codes(struct client *c)
{
    const struct inbox *inbox = listen_for(c, PMIX_ERR_PROC_MIGRATE, NULL);

    EXPECT_NUMBER(c, "register_events upcalls for a job's code",
                  upcalls_about(c, "register_events", PMIX_ERR_PROC_MIGRATE).count, 0);
    SETUP(c, PMIx_Deregister_event_handler(inbox_handler_id(inbox), NULL, NULL));
}

void registered_once(struct client *c)
{
    listen_for(c, CODE_SHARED, NULL);
    barrier(c);
    EXPECT_TRUE(c, "a server asks the host for a code at most once",
                upcalls_about(c, "register_events", CODE_SHARED).count <= 1);
}

void registration_ids(struct client *c)
{
    if (c->rank != 0)
        return;

    const struct inbox *inbox = listen_for(c, CODE_WITH_IDS, numbered(c, 42));
    const struct upcall_count upcalls = upcalls_about(c, "register_events", CODE_WITH_IDS);

    SETUP(c, PMIx_Deregister_event_handler(inbox_handler_id(inbox), NULL, NULL));
    EXPECT_NUMBER(c, "register_events upcalls", upcalls.count, 1);
    EXPECT_CONTAINS(c, "the upcall", upcalls.latest, KEY_NUMBER "=42");
    EXPECT_CONTAINS(c, "the upcall", upcalls.latest, client_text(c, PMIX_USERID "=%u", geteuid()));
    EXPECT_CONTAINS(c, "the upcall", upcalls.latest, client_text(c, PMIX_GRPID "=%u", getegid()));
}

/* The Standard says when the upcall may be made, and not that it must be. */
void deregistration_upcall(struct client *c)
{
    struct inbox *inbox = listen_for(c, CODE_DROPPED, NULL);

    barrier(c);
    if (c->rank == 0) {
        SETUP(c, PMIx_Deregister_event_handler(inbox_handler_id(inbox), NULL, NULL));
        EXPECT_NUMBER(c, "deregister_events upcalls while a neighbour is registered",
                      upcalls_about(c, "deregister_events", CODE_DROPPED).count, 0);
        host_raise(c, CODE_DROPPED, RAISE_AS_HOST, "");
    }
    barrier(c);
    EXPECT_NUMBER(c, "events after rank 0 has deregistered", inbox_count(inbox, NULL),
                  c->rank != 0);
}

void exit_with_failure(struct client *c)
{
    host_announce(EXPECT_DIE);
    SETUP(c, client_finalize(c));
    exit(EXIT_CODE);
}

/* Rank 1 exits normally, if there are enough ranks, and then rank 0 fails. */
void peer_ended(struct client *c)
{
    struct inbox *endings = listen_for(c, PMIX_EVENT_PROC_TERMINATED, NULL);
    struct inbox *fallback = listen_for_any(c, NULL, 0, NULL);
    const pmix_proc_t victim = client_proc(c, 0);

    barrier(c);
    if (c->rank == 1 && c->size > 2) {
        host_announce(EXPECT_LEAVE);
        client_leave(c);
    }
    barrier(c);
    if (c->rank == 0)
        exit_with_failure(c);

    const struct attrs *info = &inbox_take(endings, c->nspace)->info;

    EXPECT_ATTR(c, info, PMIX_EVENT_AFFECTED_PROC, PROC_VALUE(&victim));
    EXPECT_ATTR(c, info, PMIX_PROC_TERM_STATUS, STATUS_VALUE(PMIX_ERR_JOB_NON_ZERO_TERM));
    EXPECT_ATTR(c, info, PMIX_EXIT_CODE, INT_VALUE(EXIT_CODE));
    EXPECT_NUMBER(c, "further endings", inbox_count(endings, c->nspace), 0);
    /* Earlier checks' events are replayed here too. */
    for (uint32_t left = inbox_count(fallback, c->nspace); left; left--)
        EXPECT_TRUE(c, "no ending reaches a default handler",
                    !attrs_find(&inbox_take(fallback, c->nspace)->info, PMIX_PROC_TERM_STATUS));
}

static pmix_proc_t tool_identity(struct client *c)
{
    return proc_of(client_text(c, "%s.%s", c->nspace, c->check->name), 0);
}

/* The last rank runs a stand-in in its place: a tool that attaches to the same server. */
static bool stands_aside(struct client *c)
{
    const char *uri = getenv("PMIX_SERVER_URI41");

    if (c->rank != c->size - 1)
        return false;
    if (!uri)
        check_skip(c, "the environment does not name the server");
    run_stand_in(c, uri);
    return true;
}

static void attach(struct client *c)
{
    const pmix_proc_t identity = tool_identity(c);
    struct directives *settings = directive(c, NULL, PMIX_SERVER_URI, STRING_VALUE(c->role));

    directive(c, settings, PMIX_TOOL_NSPACE, STRING_VALUE(identity.nspace));
    directive(c, settings, PMIX_TOOL_RANK, RANK_VALUE(identity.rank));
    SETUP(c, PMIx_tool_init(&c->self, settings->items, settings->count));
}

void with_tool(struct client *c)
{
    if (stands_aside(c))
        return;

    const pmix_proc_t tool = tool_identity(c);
    struct inbox *marker = expect_marker(c);
    struct inbox *inbox = listen_for(c, own_code(c, 0), NULL);

    barrier(c);
    if (c->rank == 0) {
        SETUP(c, notify(c, own_code(c, 1), PMIX_RANGE_CUSTOM,
                        directive(c, numbered(c, 1), PMIX_EVENT_CUSTOM_RANGE, PROC_VALUE(&tool))));
        SETUP(c, notify(c, own_code(c, 1), PMIX_RANGE_SESSION, numbered(c, 2)));
        send_marker(c);
    }
    barrier(c);
    inbox_take(marker, tool.nspace);
    EXPECT_STRING(c, "the events from the tool", numbers_in(c, inbox, tool.nspace), "3");
    barrier(c);
}

void be_tool(struct client *c)
{
    attach(c);

    struct inbox *marker = expect_marker(c);
    struct inbox *inbox = listen_for(c, own_code(c, 1), NULL);

    barrier(c);
    SETUP(c, notify(c, own_code(c, 0), PMIX_RANGE_SESSION, numbered(c, 3)));
    send_marker(c);
    barrier(c);
    inbox_take(marker, c->nspace);
    EXPECT_STRING(c, "the events at the tool", numbers_in(c, inbox, c->nspace), "1 2");
    barrier(c);
    SETUP(c, PMIx_tool_finalize());
}

void job_end_at_tool(struct client *c)
{
    if (stands_aside(c))
        return;
    barrier(c);
    if (c->rank == 0)
        spawn_children(c, 1, "", NULL);
    barrier(c);
}

void watch_job_end(struct client *c)
{
    attach(c);

    struct inbox *inbox = listen_for_any(
        c, (const pmix_status_t[]){PMIX_EVENT_PROC_TERMINATED, PMIX_EVENT_JOB_END}, 2, NULL);

    /* The host may not learn of a tool that names itself until the tool makes a request. */
    send_marker(c);
    host_upcalls(c, (struct upcall_query){"notify_event", c->node, c->self.nspace, 1});
    barrier(c);
    barrier(c);

    const struct received *process = inbox_take(inbox, NULL);
    const struct received *job = inbox_take(inbox, NULL);

    EXPECT_STATUS(c, process->code, PMIX_EVENT_PROC_TERMINATED);
    EXPECT_ATTR(c, &process->info, PMIX_EXIT_CODE, INT_VALUE(EXIT_CODE));
    EXPECT_STATUS(c, job->code, PMIX_EVENT_JOB_END);
    EXPECT_ATTR(c, &job->info, PMIX_NSPACE, STRING_VALUE(process->source.nspace));
    EXPECT_ATTR(c, &job->info, PMIX_JOB_TERM_STATUS, STATUS_VALUE(PMIX_ERR_JOB_NON_ZERO_TERM));
    EXPECT_NUMBER(c, "further endings", inbox_count(inbox, NULL), 0);
    SETUP(c, PMIx_tool_finalize());
}
