/* Each way to make a group, with each use of it. A check is named group.MAKING.USE. */
#include "combined.h"
#include "group.h"
#include "lib/inbox.h"

enum method { CONSTRUCT, CONSTRUCT_NB, INVITE };
enum shape { ALL_LISTED, ALL_BY_WILDCARD, TWO_NODES, ONE_NODE };

struct making {
    const char *name;
    enum method method;
    enum shape shape;
    const char *flag;
    bool is_basic; /* it meets every use; the others only the common ones */
};

struct made {
    const struct making *making;
    const char *name;
    const proc_list *members; /* one by one */
    pmix_rank_t position;     /* the caller's */
    struct inbox *inbox;      /* for the use's event */
};

struct use {
    const char *name;
    const char *req;
    void (*run)(struct client *c, const struct made *group);
    pmix_status_t event;
    bool is_common;
};

struct plan {
    const struct making *making;
    const struct use *use;
};

/* Stands for the check's own event code. */
enum { OWN_EVENT = 1 };

/* A barrier of the members. */
static void gather(struct client *c, const struct made *group, const char *step)
{
    meet(c, check_key(c, step), (uint32_t)group->members->count);
}

static const proc_list *members_of(struct client *c, enum shape shape)
{
    const pmix_rank_t remote = c->placement.first[1];

    return shape == TWO_NODES  ? proc_list_of(c, 0, remote + 1, remote)
           : shape == ONE_NODE ? proc_list_of(c, 0, remote, 1)
                               : proc_list_of(c, 0, c->size, 1);
}

/* A server replays the events of earlier groups. */
static const struct received *event_about(struct inbox *inbox, const char *name)
{
    for (;;) {
        const struct received *event = inbox_take(inbox, NULL);
        const char *id = attrs_string(&event->info, PMIX_GROUP_ID);

        if (id && strcmp(id, name) == 0)
            return event;
    }
}

static void stop_listening(struct client *c, const struct inbox *inbox)
{
    SETUP(c, PMIx_Deregister_event_handler(inbox_handler_id(inbox), NULL, NULL));
}

static pmix_status_t invite_or_join(struct client *c, const struct made *group,
                                    const proc_list *procs, const struct directives *directives)
{
    struct inbox *invitations = listen_for(c, PMIX_GROUP_INVITED, NULL);
    struct inbox *completions = listen_for(c, PMIX_GROUP_CONSTRUCT_COMPLETE, NULL);
    pmix_info_t *results = NULL;
    size_t count = 0;
    pmix_status_t status;

    gather(c, group, "listening");
    if (group->position == 0) {
        status = PMIx_Group_invite(group->name, procs->procs, procs->count, items_of(directives),
                                   count_of(directives), &results, &count);
        /* The others would wait for ever. */
        expect_status(c, HERE, "inviting", status, PMIX_SUCCESS);
    } else {
        event_about(invitations, group->name);
        status = PMIx_Group_join(group->name, &group->members->procs[0], PMIX_GROUP_ACCEPT, NULL, 0,
                                 &results, &count);
        /* In some releases the join returns early; group/join-waits-for-all is for that. */
        if (status == PMIX_SUCCESS)
            event_about(completions, group->name);
    }
    stop_listening(c, invitations);
    stop_listening(c, completions);

    const struct attrs *kept = keep_results(c, results, count);

    gather(c, group, "joined");
    if (group->position == 0 && directives &&
        strcmp(group->making->flag, PMIX_GROUP_ASSIGN_CONTEXT_ID) == 0)
        EXPECT_TRUE(c, "the inviter gets a context id, or the host is asked for one",
                    attrs_find(kept, PMIX_GROUP_CONTEXT_ID) ||
                        host_upcalls(c, (struct upcall_query){"job_control", ALL_NODES,
                                                              PMIX_GROUP_ASSIGN_CONTEXT_ID, 0})
                            .count);
    return status;
}

static void make(struct client *c, const struct made *group)
{
    const struct making *making = group->making;
    const proc_list *procs =
        making->shape == ALL_BY_WILDCARD ? wildcard_proc_list(c) : group->members;
    const bool has_flag =
        making->flag && (group->position == 0 || strcmp(making->flag, PMIX_GROUP_LEADER) != 0);
    const struct directives *directives = has_flag ? flag(c, making->flag) : NULL;
    struct call *call = call_create(c);
    pmix_status_t status;

    if (making->method == CONSTRUCT)
        status = construct(c, group->name, procs, directives).status;
    else if (making->method == INVITE)
        status = invite_or_join(c, group, procs, directives);
    else
        status = call_wait(
            call_started(call, PMIx_Group_construct_nb(group->name, procs->procs, procs->count,
                                                       items_of(directives), count_of(directives),
                                                       call_on_results, call)));
    expect_status(c, HERE, "making the group", status, PMIX_SUCCESS);
    gather(c, group, "made");
}

/* The group by its name: as a whole, or rank by rank. */
static const proc_list *by_name(struct client *c, const struct made *group, bool is_whole)
{
    const proc_list *procs = is_whole ? wildcard_proc_list(c)
                                      : proc_list_of(c, 0, (pmix_rank_t)group->members->count, 1);

    for (size_t i = 0; i < procs->count; i++)
        nspace_load(procs->procs[i].nspace, group->name);
    return procs;
}

static void expect_cards(struct client *c, const struct made *group, const proc_list *procs,
                         const char *card, const struct directives *directives)
{
    for (size_t i = 0; i < procs->count; i++)
        EXPECT_VALUE(c, "a member's card",
                     get_of(c, &procs->procs[i], check_key(c, card), directives),
                     U32_VALUE(group->members->procs[i].rank));
}

static void is_destructed(struct client *c, const struct made *group)
{
    expect_status(c, HERE, "destructing", PMIx_Group_destruct(group->name, NULL, 0), PMIX_SUCCESS);
}

static void is_made_again(struct client *c, const struct made *group)
{
    is_destructed(c, group);
    expect_status(c, HERE, "constructing it again",
                  construct(c, group->name, group->members, NULL).status, PMIX_SUCCESS);
    is_destructed(c, group);
}

static void shares_data(struct client *c, const struct made *group)
{
    expect_cards(c, group, group->members, "early", NULL);
}

static void reads_by_group_rank(struct client *c, const struct made *group)
{
    expect_cards(c, group, by_name(c, group, false), "early", NULL);
}

static void fence_over(struct client *c, const struct made *group, const proc_list *procs)
{
    SETUP(c, put_and_commit(check_key(c, "late"), U32_VALUE(c->rank)));
    expect_status(c, HERE, "the fence", fence(procs, flag(c, PMIX_COLLECT_DATA)), PMIX_SUCCESS);
    expect_cards(c, group, group->members, "late", flag(c, PMIX_IMMEDIATE));
}

static void fences_by_name(struct client *c, const struct made *group)
{
    fence_over(c, group, by_name(c, group, true));
}

static void fences_by_group_ranks(struct client *c, const struct made *group)
{
    fence_over(c, group, by_name(c, group, false));
}

static void connects_by_name(struct client *c, const struct made *group)
{
    const proc_list *whole = by_name(c, group, true);

    expect_status(c, HERE, "connecting", PMIx_Connect(whole->procs, 1, NULL, 0), PMIX_SUCCESS);
    expect_status(c, HERE, "disconnecting", PMIx_Disconnect(whole->procs, 1, NULL, 0),
                  PMIX_SUCCESS);
}

static void makes_another(struct client *c, const struct made *group)
{
    const char *name = client_text(c, "%s.second", group->name);

    expect_status(c, HERE, "constructing a group of the group",
                  construct(c, name, by_name(c, group, true), NULL).status, PMIX_SUCCESS);
    expect_status(c, HERE, "destructing", PMIx_Group_destruct(name, NULL, 0), PMIX_SUCCESS);
}

static void is_notified(struct client *c, const struct made *group)
{
    if (group->position == 0)
        notify(c, own_code(c, 0), PMIX_RANGE_CUSTOM,
               directive(c, flag(c, PMIX_EVENT_DO_NOT_CACHE), PMIX_EVENT_CUSTOM_RANGE,
                         procs_value(c, by_name(c, group, true))));
    SETUP(c, fence(group->members, NULL));
    SETUP(c, fence(group->members, NULL));
    if (group->position != 0)
        EXPECT_NUMBER(c, "the events at a member", inbox_count(group->inbox, NULL), 1);
}

static void is_left(struct client *c, const struct made *group)
{
    const pmix_proc_t *leaver = &group->members->procs[group->members->count - 1];
    struct call *call = call_create(c);

    if (c->rank == leaver->rank) {
        call_started(call, PMIx_Group_leave_nb(group->name, NULL, 0, call_on_status, call));
        expect_status(c, HERE, "leaving", call_wait(call), PMIX_SUCCESS);
    }
    gather(c, group, "left");
    if (c->rank != leaver->rank)
        EXPECT_ATTR(c, &event_about(group->inbox, group->name)->info, PMIX_EVENT_AFFECTED_PROC,
                    PROC_VALUE(leaver));
}

static void run_use(struct client *c)
{
    const struct plan *plan = c->check->data;
    const pmix_status_t event = plan->use->event;
    struct made group = {.making = plan->making,
                         .name = check_key(c, c->nspace),
                         .members = members_of(c, plan->making->shape)};

    while (group.position < group.members->count &&
           group.members->procs[group.position].rank != c->rank)
        group.position++;
    if (group.position == group.members->count)
        return;
    if (event)
        group.inbox = listen_for(c, event == OWN_EVENT ? own_code(c, 0) : event, NULL);
    SETUP(c, put_and_commit(check_key(c, "early"), U32_VALUE(c->rank)));
    make(c, &group);
    plan->use->run(c, &group);
    if (event)
        stop_listening(c, group.inbox);
}

void add_group_checks(void)
{
    static const struct making makings[] = {
        {"listed", CONSTRUCT, ALL_LISTED, .is_basic = true},
        {"wildcard", CONSTRUCT, .shape = ALL_BY_WILDCARD},
        {"two-nodes", CONSTRUCT, .shape = TWO_NODES},
        {"one-node", CONSTRUCT, .shape = ONE_NODE},
        {"nonblocking", CONSTRUCT_NB, .shape = ALL_LISTED},
        {"invited", INVITE, ALL_LISTED, .is_basic = true},
        {"with-leader", CONSTRUCT, ALL_LISTED, .flag = PMIX_GROUP_LEADER},
        {"optional", CONSTRUCT, ALL_LISTED, .flag = PMIX_GROUP_OPTIONAL},
        {"fault-tolerant", CONSTRUCT, ALL_LISTED, .flag = PMIX_GROUP_FT_COLLECTIVE},
        {"with-notices", CONSTRUCT, ALL_LISTED, .flag = PMIX_GROUP_NOTIFY_TERMINATION},
        {"local-only", CONSTRUCT, ONE_NODE, .flag = PMIX_GROUP_LOCAL_ONLY},
        {"one-node-with-id", CONSTRUCT, ONE_NODE, .flag = PMIX_GROUP_ASSIGN_CONTEXT_ID},
        {"invited-optional", INVITE, TWO_NODES, .flag = PMIX_GROUP_OPTIONAL},
        {"invited-wildcard", INVITE, ALL_BY_WILDCARD, .flag = PMIX_GROUP_FT_COLLECTIVE},
        {"invited-with-id", INVITE, ALL_LISTED, .flag = PMIX_GROUP_ASSIGN_CONTEXT_ID},
    };
    static const struct use uses[] = {
        {"destruct", "GRP-05", .run = is_destructed, .is_common = true},
        {"again", "GRP-05", .run = is_made_again, .is_common = true},
        {"data", "GRP-02", .run = shares_data, .is_common = true},
        {"group-rank", "GRP-04", .run = reads_by_group_rank, .is_common = true},
        {"fence", "GRP-03", .run = fences_by_name, .is_common = true},
        {"fence-ranks", "GRP-03", .run = fences_by_group_ranks},
        {"connect", "GRP-03", .run = connects_by_name},
        {"nested", "GRP-03", .run = makes_another},
        {"event", "GRP-03", is_notified, .event = OWN_EVENT},
        {"leave", "GRP-16", is_left, .event = PMIX_GROUP_LEFT},
    };

    for (size_t i = 0; i < COUNT_OF(makings); i++) {
        /* A making with a directive meets only the first use. */
        for (size_t k = 0; k < (makings[i].flag ? 1 : COUNT_OF(uses)); k++) {
            const struct plan plan = {&makings[i], &uses[k]};

            if (!makings[i].is_basic && !uses[k].is_common)
                continue;
            add_named_check(
                (struct client_check){.req = uses[k].req,
                                      .run = run_use,
                                      .needs = NEEDS_REMOTE | NEEDS_NEIGHBOUR | NEEDS_OUR_HOST},
                &plan, sizeof(plan), "group.%s.%s", makings[i].name, uses[k].name);
        }
    }
}
