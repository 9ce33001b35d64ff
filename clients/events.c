/* Event handlers and PMIx_Notify_event. This part is about who gets an event. */
#include "events.h"
#include "lib/children.h"

enum {
    CODES_A_CHECK = 4,
    MARKER = CODES_A_CHECK - 1,
    JOB_NUMBERS = 1 << 21,
    LARGE_SIZE = 256 * 1024
};

struct directives *numbered(struct client *c, uint32_t number)
{
    return directive(c, NULL, KEY_NUMBER, U32_VALUE(number));
}

struct directives *procs_directive(struct client *c, struct directives *list, const char *key,
                                   const proc_list *participants)
{
    pmix_data_array_t *array = client_keep(c, sizeof(*array));

    *array = (pmix_data_array_t){PMIX_PROC, participants->count, participants->procs};
    return directive(c, list, key, VALUE(PMIX_DATA_ARRAY, darray, array));
}

pmix_status_t notify(struct client *c, pmix_status_t code, pmix_data_range_t range,
                     const struct directives *info)
{
    struct call *call = call_create(c);

    return call_wait(call_started(call, PMIx_Notify_event(code, &c->self, range, items_of(info),
                                                          count_of(info), call_on_status, call)));
}

struct inbox *expect_marker(struct client *c)
{
    return listen_for(c, own_code(c, MARKER), NULL);
}

void send_marker(struct client *c)
{
    SETUP(c, notify(c, own_code(c, MARKER), PMIX_RANGE_SESSION, NULL));
}

void settle(struct client *c, struct inbox *marker, pmix_rank_t sender)
{
    if (c->rank == sender)
        send_marker(c);
    barrier(c);
    inbox_take(marker, c->nspace);
}

const char *numbers_in(struct client *c, struct inbox *inbox, const char *nspace)
{
    const char *list = "";

    for (uint32_t left = inbox_count(inbox, nspace); left; left--) {
        const int64_t number = attrs_number(&inbox_take(inbox, nspace)->info, KEY_NUMBER, -1);

        list = client_text(c, "%s%s%d", list, *list ? " " : "", (int)number);
    }
    return list;
}

static void send_from(struct client *c, pmix_rank_t sender, pmix_data_range_t range,
                      const struct directives *info)
{
    if (c->rank == sender)
        EXPECT_STATUS(c, notify(c, own_code(c, 0), range, info), PMIX_SUCCESS);
}

static struct inbox *listen_everywhere(struct client *c, const struct directives *directives)
{
    struct inbox *inbox = listen_for(c, own_code(c, 0), directives);

    barrier(c);
    return inbox;
}

static void all_to_all(struct client *c)
{
    const pmix_status_t code = PMIX_EXTERNAL_ERR_BASE - own_code(c, 0);
    struct inbox *marker = expect_marker(c);
    struct inbox *inbox = listen_for(c, code, NULL);
    uint32_t *heard = client_keep(c, c->size * sizeof(*heard));

    barrier(c);
    EXPECT_STATUS(c, notify(c, code, PMIX_RANGE_SESSION, numbered(c, c->rank)), PMIX_SUCCESS);
    send_marker(c);
    barrier(c);
    for (pmix_rank_t rank = 0; rank < c->size; rank++)
        inbox_take(marker, c->nspace);
    EXPECT_NUMBER(c, "events", inbox_count(inbox, c->nspace), c->size);
    for (pmix_rank_t rank = 0; rank < c->size; rank++) {
        const struct received *event = inbox_take(inbox, c->nspace);

        EXPECT_STATUS(c, event->code, code);
        EXPECT_ATTR(c, &event->info, KEY_NUMBER, U32_VALUE(event->source.rank));
        EXPECT_NUMBER(c, "earlier events from that rank", heard[event->source.rank]++, 0);
    }
}

static void blocking(struct client *c)
{
    struct inbox *inbox = listen_everywhere(c, NULL);
    const struct directives *info = numbered(c, 1);

    if (c->rank == 0)
        EXPECT_STATUS(c,
                      PMIx_Notify_event(own_code(c, 0), &c->self, PMIX_RANGE_SESSION,
                                        items_of(info), count_of(info), NULL, NULL),
                      PMIX_SUCCESS);
    barrier(c);
    EXPECT_ATTR(c, &inbox_take(inbox, c->nspace)->info, KEY_NUMBER, U32_VALUE(1));
}

static void payload(struct client *c)
{
    struct inbox *inbox = listen_everywhere(c, NULL);
    const char *large = client_text(c, "%*s", LARGE_SIZE, "end");
    const pmix_proc_t proxy = proc_of("some.server", 5);
    struct directives *info = directive(c, NULL, PMIX_EVENT_TEXT_MESSAGE, STRING_VALUE("hello"));

    /* A cached copy of this large event would be sent to every process of every later cycle. */
    directive(c, info, PMIX_EVENT_DO_NOT_CACHE, BOOL_VALUE(true));
    directive(c, info, PMIX_EVENT_PROXY, PROC_VALUE(&proxy));
    directive(c, info, "bytes", BYTES_VALUE(large, LARGE_SIZE));
    directive(c, info, "empty", STRING_VALUE(""));
    directive(c, info, "real", VALUE(PMIX_DOUBLE, dval, 2.5));
    procs_directive(c, info, "procs", proc_list_of(c, 0, c->size, 1));
    send_from(c, 0, PMIX_RANGE_SESSION, info);
    barrier(c);

    const struct attrs *received = &inbox_take(inbox, c->nspace)->info;

    for (size_t i = 0; i < info->count; i++)
        EXPECT_ATTR(c, received, info->items[i].key, info->items[i].value);
}

/* Rank 0 sends three events; each rank gets all of them, in order, or none. */
static void expect_reach(struct client *c, pmix_data_range_t range, const proc_list *listed,
                         bool is_in_range)
{
    struct inbox *marker = expect_marker(c);
    struct inbox *inbox = listen_everywhere(c, NULL);

    for (uint32_t number = 1; number <= 3; number++) {
        struct directives *info = numbered(c, number);

        send_from(c, 0, range,
                  listed ? procs_directive(c, info, PMIX_EVENT_CUSTOM_RANGE, listed) : info);
    }
    settle(c, marker, 0);
    EXPECT_STRING(c, "the events that arrived", numbers_in(c, inbox, c->nspace),
                  is_in_range ? "1 2 3" : "");
}

static void global_range(struct client *c)
{
    expect_reach(c, PMIX_RANGE_GLOBAL, NULL, true);
}

static void namespace_range(struct client *c)
{
    expect_reach(c, PMIX_RANGE_NAMESPACE, NULL, true);
}

static void local_range(struct client *c)
{
    expect_reach(c, PMIX_RANGE_LOCAL, NULL, client_is_local(c, 0));
}

static void process_range(struct client *c)
{
    expect_reach(c, PMIX_RANGE_PROC_LOCAL, NULL, c->rank == 0);
}

static void host_range_only(struct client *c)
{
    struct inbox *marker = expect_marker(c);
    struct inbox *inbox = listen_everywhere(c, NULL);

    /* Uncached, which keeps this check apart from a defect that `host-range` shows. */
    send_from(c, 0, PMIX_RANGE_RM,
              directive(c, numbered(c, 1), PMIX_EVENT_DO_NOT_CACHE, BOOL_VALUE(true)));
    settle(c, marker, 0);
    EXPECT_STRING(c, c->rank ? "the events at a peer" : "the events at their sender",
                  numbers_in(c, inbox, c->nspace), "");
}

static void custom_range(struct client *c)
{
    expect_reach(c, PMIX_RANGE_CUSTOM, proc_list_of(c, 1, c->size, 2), c->rank % 2 == 1);
}

static void custom_wildcard(struct client *c)
{
    expect_reach(c, PMIX_RANGE_CUSTOM, wildcard_proc_list(c), true);
}

struct crossing {
    pmix_data_range_t range;
    bool judges_own_node; /* judge the child's node; if false, the other nodes */
    const char *expected;
};

/* A child on node 0 sends an event, and the main job listens. */
static void across_jobs(struct client *c)
{
    const struct crossing *crossing = c->check->data;
    struct inbox *marker = expect_marker(c);
    struct inbox *inbox = listen_for(c, own_code(c, 0), NULL);

    barrier(c);
    if (c->rank == 0)
        spawn_children(c, 1, "", on_node(c, 0));
    barrier(c);

    const char *child = inbox_take(marker, NULL)->source.nspace;

    if (crossing->range == PMIX_RANGE_SESSION || crossing->judges_own_node == (c->node == 0))
        EXPECT_STRING(c, "the events from another job", numbers_in(c, inbox, child),
                      crossing->expected);
}

static void send_as_child(struct client *c)
{
    const struct crossing *crossing = c->check->data;

    send_from(c, 0, crossing->range, numbered(c, 1));
    send_marker(c);
}

/* Rank 0 sends the events, and only then do the other ranks register their handlers. */
static const char *replayed(struct client *c, struct directives *const events[], size_t count)
{
    struct inbox *marker = expect_marker(c);

    barrier(c);
    for (size_t i = 0; i < count; i++)
        send_from(c, 0, PMIX_RANGE_SESSION, events[i]);
    settle(c, marker, 0);
    return c->rank == 0 ? NULL : numbers_in(c, listen_for(c, own_code(c, 0), NULL), c->nspace);
}

static void replay(struct client *c)
{
    const char *numbers = replayed(
        c, (struct directives *const[]){numbered(c, 1), numbered(c, 2), numbered(c, 3)}, 3);

    if (numbers)
        EXPECT_STRING(c, "the replayed events", numbers, "1 2 3");
}

/* The child starts after the event. */
static void replay_to_newcomer(struct client *c)
{
    if (c->rank != 0)
        return;
    SETUP(c, notify(c, own_code(c, 0), PMIX_RANGE_SESSION, numbered(c, 1)));
    send_marker(c);
    spawn_children(c, 1, "", NULL);
}

static void be_newcomer(struct client *c)
{
    inbox_take(expect_marker(c), c->parent.nspace);

    struct inbox *inbox = listen_for(c, own_code(c, 0), NULL);

    EXPECT_STRING(c, "the events from the parent", numbers_in(c, inbox, c->parent.nspace), "1");
    EXPECT_NUMBER(c, "copies of it from another source", inbox_count(inbox, NULL), 0);
}

static void do_not_cache(struct client *c)
{
    struct directives *marked =
        directive(c, numbered(c, 1), PMIX_EVENT_DO_NOT_CACHE, BOOL_VALUE(true));
    const char *numbers = replayed(c, (struct directives *const[]){marked, numbered(c, 2)}, 2);

    if (numbers)
        EXPECT_STRING(c, "the replayed events", numbers, "2");
}

/* Rank 0 sends two events, the first with PMIX_EVENT_NON_DEFAULT. */
static void non_default(struct client *c)
{
    struct inbox *marker = expect_marker(c);
    struct inbox *fallback = listen_for_any(c, NULL, 0, NULL);
    const bool has_own_handler = c->check->data != NULL;
    struct inbox *inbox = has_own_handler ? listen_for(c, own_code(c, 0), NULL) : NULL;
    const char *numbers = "";

    barrier(c);
    send_from(c, 0, PMIX_RANGE_SESSION,
              directive(c, numbered(c, 1), PMIX_EVENT_NON_DEFAULT, BOOL_VALUE(true)));
    send_from(c, 0, PMIX_RANGE_SESSION, numbered(c, 2));
    settle(c, marker, 0);
    for (uint32_t left = inbox_count(fallback, c->nspace); left; left--) {
        const struct received *event = inbox_take(fallback, c->nspace);

        if (event->code == own_code(c, 0))
            numbers =
                client_text(c, "%s%d", numbers, (int)attrs_number(&event->info, KEY_NUMBER, 0));
    }
    SETUP(c, PMIx_Deregister_event_handler(inbox_handler_id(fallback), NULL, NULL));
    if (inbox)
        EXPECT_STRING(c, "the events at the code's handler", numbers_in(c, inbox, c->nspace),
                      "1 2");
    EXPECT_STRING(c, "the events at the default handler", numbers, "2");
}

/* Rank 0 sends event 0 and the last rank event 1, to handlers with these directives. */
static const char *heard_with(struct client *c, const struct directives *directives)
{
    struct inbox *marker = expect_marker(c);
    struct inbox *inbox = listen_everywhere(c, directives);

    send_from(c, 0, PMIX_RANGE_SESSION, numbered(c, 0));
    settle(c, marker, 0);
    barrier(c);
    send_from(c, c->size - 1, PMIX_RANGE_SESSION, numbered(c, 1));
    settle(c, marker, c->size - 1);
    return numbers_in(c, inbox, c->nspace);
}

static struct directives *source_range(struct client *c, pmix_data_range_t range)
{
    return directive(c, NULL, PMIX_RANGE, VALUE(PMIX_DATA_RANGE, range, range));
}

static void listed_sources(struct client *c)
{
    const struct directives *only_last =
        procs_directive(c, source_range(c, PMIX_RANGE_CUSTOM), PMIX_EVENT_CUSTOM_RANGE,
                        proc_list_of(c, c->size - 1, c->size, 1));

    EXPECT_STRING(c, "the events from listed sources", heard_with(c, only_last), "1");
}

static void namespace_sources(struct client *c)
{
    EXPECT_STRING(c, "the events from the handler's own job",
                  heard_with(c, source_range(c, PMIX_RANGE_NAMESPACE)), "0 1");
}

static void local_sources(struct client *c)
{
    EXPECT_STRING(c, "the events from the handler's own node",
                  heard_with(c, source_range(c, PMIX_RANGE_LOCAL)),
                  client_is_local(c, 0)             ? "0"
                  : client_is_local(c, c->size - 1) ? "1"
                                                    : "");
}

static void affected(struct client *c)
{
    const proc_list *watched = proc_list_of(c, 0, 1, 1);
    const pmix_proc_t *other = proc_list_of(c, 1, 2, 1)->procs;
    struct inbox *marker = expect_marker(c);
    struct inbox *inbox = listen_everywhere(
        c, c->rank % 2 ? procs_directive(c, NULL, PMIX_EVENT_AFFECTED_PROCS, watched)
                       : directive(c, NULL, PMIX_EVENT_AFFECTED_PROC, PROC_VALUE(watched->procs)));

    send_from(c, 0, PMIX_RANGE_SESSION,
              directive(c, numbered(c, 1), PMIX_EVENT_AFFECTED_PROC, PROC_VALUE(other)));
    send_from(c, 0, PMIX_RANGE_SESSION,
              directive(c, numbered(c, 2), PMIX_EVENT_AFFECTED_PROC, PROC_VALUE(watched->procs)));
    send_from(
        c, 0, PMIX_RANGE_SESSION,
        procs_directive(c, numbered(c, 3), PMIX_EVENT_AFFECTED_PROCS, proc_list_of(c, 0, 2, 1)));
    settle(c, marker, 0);
    EXPECT_STRING(c, "the events about rank 0", numbers_in(c, inbox, c->nspace), "2 3");
}

#define ACROSS_JOBS(check, need, ...)                                                 \
    {                                                                                 \
        .name = (check), .req = "EVT-12", .run = across_jobs, .child = send_as_child, \
        .needs = (need), .data = &(const struct crossing)                             \
        {                                                                             \
            __VA_ARGS__                                                               \
        }                                                                             \
    }

static const struct client_check checks[] = {
    {.name = "all-to-all", .req = "EVT-01", .run = all_to_all},
    {.name = "blocking", .req = "EVT-01", .run = blocking},
    {.name = "payload", .req = "EVT-01", .run = payload},
    {.name = "global-range", .req = "EVT-01", .run = global_range},
    {.name = "category-order", .req = "EVT-02", .run = category_order},
    {.name = "first-and-last", .req = "EVT-03", .run = first_and_last},
    {.name = "second-claim", .req = "EVT-04", .run = second_claim},
    {.name = "before-and-after", .req = "EVT-05", .run = before_and_after},
    {.name = "ends-of-category", .req = "EVT-06", .run = ends_of_category},
    {.name = "prepend-and-append", .req = "EVT-07", .run = prepend_and_append},
    {.name = "action-complete", .req = "EVT-08", .run = action_complete},
    {.name = "results-pass-on", .req = "EVT-09", .run = results_pass_on},
    {.name = "statuses-pass-on", .req = "EVT-09", .run = statuses_pass_on},
    {.name = "replay", .req = "EVT-10", .run = replay, .needs = NEEDS_PEER},
    {.name = "replay-to-newcomer",
     .req = "EVT-10",
     .run = replay_to_newcomer,
     .child = be_newcomer},
    {.name = "do-not-cache", .req = "EVT-11", .run = do_not_cache, .needs = NEEDS_PEER},
    {.name = "namespace-range", .req = "EVT-12", .run = namespace_range},
    ACROSS_JOBS("session-across-jobs", 0, PMIX_RANGE_SESSION, true, "1"),
    ACROSS_JOBS("namespace-same-node", 0, PMIX_RANGE_NAMESPACE, true, ""),
    ACROSS_JOBS("namespace-other-node", NEEDS_REMOTE, PMIX_RANGE_NAMESPACE, false, ""),
    {.name = "local-range", .req = "EVT-13", .run = local_range},
    {.name = "process-range", .req = "EVT-13", .run = process_range},
    {.name = "host-range", .req = "EVT-13", .run = host_range},
    {.name = "host-range-only", .req = "EVT-13", .run = host_range_only},
    {.name = "custom-range", .req = "EVT-14", .run = custom_range, .needs = NEEDS_PEER},
    {.name = "custom-wildcard", .req = "EVT-14", .run = custom_wildcard},
    {.name = "non-default", .req = "EVT-15", .run = non_default, .data = "with a code's handler"},
    {.name = "default-only", .req = "EVT-01 EVT-15", .run = non_default, .needs = NEEDS_PEER},
    {.name = "deregistered-is-silent", .req = "EVT-16", .run = deregistered_is_silent},
    {.name = "deregister-unknown", .req = "EVT-16", .run = deregister_unknown},
    {.name = "registration-comes-first",
     .req = "EVT-17",
     .run = registration_comes_first,
     .needs = NEEDS_PEER},
    {.name = "listed-sources", .req = "EVT-18", .run = listed_sources, .needs = NEEDS_PEER},
    {.name = "namespace-sources", .req = "EVT-18", .run = namespace_sources},
    {.name = "local-sources", .req = "EVT-18", .run = local_sources, .needs = NEEDS_REMOTE},
    {.name = "affected", .req = "EVT-19", .run = affected},
    {.name = "return-object", .req = "EVT-20", .run = return_object},
    {.name = "relayed-to-host", .req = "EVT-21", .run = relayed_to_host},
    {.name = "relay-waits-for-host",
     .req = "EVT-21",
     .run = relay_waits_for_host,
     .needs = NEEDS_REMOTE,
     .rules = "notify_event hold(relay)"},
    {.name = "from-host", .req = "EVT-22", .run = from_host},
    {.name = "from-server", .req = "EVT-22", .run = from_server},
    {.name = "system-event", .req = "EVT-22 EVT-23", .run = system_event},
    {.name = "only-system-codes", .req = "EVT-23", .run = only_system_codes},
    {.name = "registered-once", .req = "EVT-23", .run = registered_once, .needs = NEEDS_NEIGHBOUR},
    {.name = "registration-ids", .req = "EVT-23", .run = registration_ids},
    {.name = "deregistration-upcall",
     .req = "EVT-24",
     .run = deregistration_upcall,
     .needs = NEEDS_NEIGHBOUR},
    {.name = "with-tool",
     .req = "EVT-01 EVT-14",
     .run = with_tool,
     .stand_in = be_tool,
     .needs = NEEDS_PEER},
    {.name = "job-end-at-tool",
     .req = "EVT-22",
     .run = job_end_at_tool,
     .stand_in = watch_job_end,
     .child = exit_with_failure,
     .needs = NEEDS_PEER},
    {.name = "peer-ended",
     .req = "EVT-19 EVT-22",
     .run = peer_ended,
     .needs = NEEDS_PEER,
     .uses_up_job = true},
};

pmix_status_t own_code(const struct client *c, uint32_t which)
{
    const uint32_t position = (uint32_t)(c->check - checks);
    uint32_t job = 0;

    for (const char *at = *c->parent.nspace ? c->parent.nspace : c->nspace; *at; at++)
        job = (job * 31 + (uint8_t)*at) % JOB_NUMBERS;
    return (pmix_status_t)(((job + 1) * (uint32_t)COUNT_OF(checks) + position) * CODES_A_CHECK +
                           which);
}

int main(int argc, char **argv)
{
    return client_main(argc, argv, "events", checks, COUNT_OF(checks));
}
