/* A handler's filter, with its position, the event's range, and whether the event came before the
 * handler. Every rank sends and receives, so each has sources in its own process, on its node and
 * on another. A check is named filter.FILTER.POSITION.RANGE.TIME. */
#include "combined.h"
#include "lib/inbox.h"

#define KEY_SENDER "sender"

/* Sets of ranks, as one rank sees them. */
enum ranks { EVERYONE, OWN_PROCESS, OWN_NODE, LAST_RANK, FIRST_AND_LAST, WILDCARD };

struct filter {
    const char *name;
    const char *key;         /* that lists the ranks */
    pmix_data_range_t range; /* for PMIX_RANGE */
    enum ranks ranks;
};

struct reach {
    const char *name;
    pmix_data_range_t range;
    enum ranks ranks;
};

struct setting {
    const struct filter *filter;
    const struct position *position;
    const struct reach *reach;
    bool is_cached;
};

/* The ranges of the node and of the job work in no release; the events client has those. */
static const struct filter filters[] = {
    {"none", .ranks = EVERYONE},
    {"own-process", NULL, PMIX_RANGE_PROC_LOCAL, OWN_PROCESS},
    {"own-session", NULL, PMIX_RANGE_SESSION, EVERYONE},
    {"listed-sources", PMIX_EVENT_CUSTOM_RANGE, PMIX_RANGE_CUSTOM, FIRST_AND_LAST},
    {"wildcard-source", PMIX_EVENT_CUSTOM_RANGE, PMIX_RANGE_CUSTOM, WILDCARD},
    {"one-affected", PMIX_EVENT_AFFECTED_PROC, .ranks = LAST_RANK},
    {"listed-affected", PMIX_EVENT_AFFECTED_PROCS, .ranks = FIRST_AND_LAST},
    {"wildcard-affected", PMIX_EVENT_AFFECTED_PROCS, .ranks = WILDCARD},
};

static const struct reach reaches[] = {
    {"session", PMIX_RANGE_SESSION, EVERYONE},     {"job", PMIX_RANGE_NAMESPACE, EVERYONE},
    {"node", PMIX_RANGE_LOCAL, OWN_NODE},          {"process", PMIX_RANGE_PROC_LOCAL, OWN_PROCESS},
    {"listed", PMIX_RANGE_CUSTOM, FIRST_AND_LAST}, {"wildcard", PMIX_RANGE_CUSTOM, WILDCARD},
};

static bool includes(const struct client *c, enum ranks ranks, pmix_rank_t viewer, pmix_rank_t rank)
{
    switch (ranks) {
    case OWN_PROCESS:
        return rank == viewer;
    case OWN_NODE:
        return placement_node_of(&c->placement, rank) == placement_node_of(&c->placement, viewer);
    case LAST_RANK:
        return rank == c->size - 1;
    case FIRST_AND_LAST:
        return rank == 0 || rank == c->size - 1;
    default:
        return true;
    }
}

static pmix_value_t value_of(struct client *c, enum ranks ranks)
{
    if (ranks == LAST_RANK)
        return PROC_VALUE(proc_list_of(c, c->size - 1, c->size, 1)->procs);
    return procs_value(c, ranks == WILDCARD ? wildcard_proc_list(c)
                                            : proc_list_of(c, 0, c->size, c->size - 1));
}

static struct inbox *register_handler(struct client *c, const struct setting *setting)
{
    const struct filter *filter = setting->filter;
    const pmix_status_t codes[] = {own_code(c, 0), own_code(c, 1)};
    struct directives *list = at_position(c, NULL, setting->position);

    if (filter->range)
        directive(c, list, PMIX_RANGE, VALUE(PMIX_DATA_RANGE, range, filter->range));
    if (filter->key)
        directive(c, list, filter->key, value_of(c, filter->ranks));
    return listen_for_any(c, codes, code_count_at(setting->position), list);
}

/* Each event affects its sender, so that a filter of either kind picks senders. */
static void send_event(struct client *c, const struct setting *setting)
{
    struct directives *info = directive(c, NULL, KEY_SENDER, U32_VALUE(c->rank));

    directive(c, info, PMIX_EVENT_AFFECTED_PROC, PROC_VALUE(&c->self));
    if (!setting->is_cached)
        directive(c, info, PMIX_EVENT_DO_NOT_CACHE, BOOL_VALUE(true));
    if (setting->reach->range == PMIX_RANGE_CUSTOM)
        directive(c, info, PMIX_EVENT_CUSTOM_RANGE, value_of(c, setting->reach->ranks));
    /* The status may say that no handler of this process matched. */
    notify(c, own_code(c, 0), setting->reach->range, info);
    settle_events(c);
}

/* The Standard has only the server keep events, so a sender need not hear its own again. */
static bool is_judged(const struct client *c, const struct setting *setting, pmix_rank_t sender)
{
    return !setting->is_cached || sender != c->rank;
}

static const char *senders_heard(struct client *c, const struct setting *setting,
                                 struct inbox *inbox)
{
    const pmix_status_t code = own_code(c, 0);
    uint32_t *times = client_keep(c, c->size * sizeof(*times));
    const char *list = "";

    flush_server();
    for (uint32_t left = inbox_count(inbox, NULL); left; left--) {
        const struct received *event = inbox_take(inbox, NULL);
        const int64_t sender = attrs_number(&event->info, KEY_SENDER, -1);

        if (event->code == code && sender >= 0 && sender < c->size)
            times[sender]++;
    }
    for (pmix_rank_t sender = 0; sender < c->size; sender++) {
        for (uint32_t i = 0; is_judged(c, setting, sender) && i < times[sender]; i++)
            list = client_text(c, "%s[%u]", list, sender);
    }
    return list;
}

static const char *senders_due(struct client *c, const struct setting *setting, pmix_rank_t rank)
{
    const char *list = "";

    for (pmix_rank_t sender = 0; sender < c->size; sender++) {
        if (is_judged(c, setting, sender) && includes(c, setting->reach->ranks, sender, rank) &&
            includes(c, setting->filter->ranks, rank, sender))
            list = client_text(c, "%s[%u]", list, sender);
    }
    return list;
}

static void run_filter(struct client *c)
{
    const struct setting *setting = c->check->data;

    if (setting->is_cached)
        send_event(c, setting);

    struct inbox *inbox = register_handler(c, setting);
    /* Some servers forward only the codes that a handler names; events/default-only is for that. */
    const struct inbox *named =
        setting->position->category == DEFAULT_HANDLER && !setting->is_cached
            ? listen_for(c, own_code(c, 0), NULL)
            : NULL;

    barrier(c);
    if (!setting->is_cached)
        send_event(c, setting);

    const char *heard = senders_heard(c, setting, inbox);

    SETUP(c, PMIx_Deregister_event_handler(inbox_handler_id(inbox), NULL, NULL));
    if (named)
        SETUP(c, PMIx_Deregister_event_handler(inbox_handler_id(named), NULL, NULL));
    /* In turn, so that the same rank reports a failure in every run. */
    for (pmix_rank_t rank = 0; rank < c->size; rank++) {
        barrier(c);
        if (rank == c->rank)
            EXPECT_STRING(c, "the senders that the handler heard", heard,
                          senders_due(c, setting, rank));
    }
}

static void add(struct setting setting)
{

    const char *req = setting.is_cached       ? "EVT-10"
                      : setting.filter->range ? "EVT-18"
                      : setting.filter->key   ? "EVT-19"
                                              : "EVT-01";

    add_named_check((struct client_check){.req = req,
                                          .run = run_filter,
                                          .needs = NEEDS_REMOTE | NEEDS_NEIGHBOUR | NEEDS_OUR_HOST},
                    &setting, sizeof(setting), "filter.%s.%s.%s.%s", setting.filter->name,
                    setting.position->name, setting.reach->name,
                    setting.is_cached ? "cached" : "live");
}

void add_filter_checks(void)
{
    for (const struct filter *filter = filters; filter < filters + COUNT_OF(filters); filter++) {
        for (size_t i = 1; i < POSITION_COUNT; i++) {
            add((struct setting){filter, &positions[i], reaches, false});
            if (filter == filters)
                add((struct setting){filter, &positions[i], reaches, true});
        }
        for (const struct reach *reach = reaches; reach < reaches + COUNT_OF(reaches); reach++) {
            add((struct setting){filter, positions, reach, false});
            if (reach->ranks != OWN_PROCESS)
                add((struct setting){filter, positions, reach, true});
        }
    }
}
