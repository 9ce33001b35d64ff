#include "host/state/group_table.h"

#include "util/queue.h"

#include <pmix_common.h>
#include <stdlib.h>
#include <string.h>

struct group {
    TAILQ_ENTRY(group) link;
    char *name;
    struct rank_set members;
    struct rank_set leaders; /* the members that could be the leader */
    uint32_t options;
};

struct operation {
    TAILQ_ENTRY(operation) link;
    struct group group; /* as it is proposed, or as it was when its destruct began */
    bool is_destruct;
    struct rank_set arrived;  /* nodes */
    struct rank_set bereaved; /* nodes whose share tells of a lost client */
    struct rank_set exiting;
    struct rank_set deserters;
    void **tickets;
    uint32_t ticket_count;
    int32_t status;
    struct rank_set added;
    uint32_t followers; /* shares from added members, which do not say who they are */
    uint32_t bootstrap; /* its leaders */
    uint32_t bootstrappers;
    bool is_cancelled; /* it stays only to fail the shares of the nodes that have not arrived */
};

struct group_table {
    struct rank_finder finder;
    struct group_listener listener;
    struct rank_set ended;
    uint64_t last_context_id;
    TAILQ_HEAD(, group) live;
    TAILQ_HEAD(, operation) open; /* oldest first */
};

struct group_table *group_table_create(struct rank_finder finder, struct group_listener listener)
{
    struct group_table *table = xcalloc(1, sizeof(*table));

    table->finder = finder;
    table->listener = listener;
    TAILQ_INIT(&table->live);
    TAILQ_INIT(&table->open);
    return table;
}

static void group_clear(struct group *group)
{
    free(group->name);
    rank_set_free(&group->members);
    rank_set_free(&group->leaders);
}

static void operation_free(struct operation *operation)
{
    group_clear(&operation->group);
    rank_set_free(&operation->arrived);
    rank_set_free(&operation->bereaved);
    rank_set_free(&operation->exiting);
    rank_set_free(&operation->deserters);
    rank_set_free(&operation->added);
    free(operation->tickets);
    free(operation);
}

void group_table_destroy(struct group_table *table)
{
    struct group *group;
    struct group *next_group;
    struct operation *operation;
    struct operation *next_operation;

    TAILQ_FOREACH_SAFE(group, &table->live, link, next_group) {
        group_clear(group);
        free(group);
    }
    TAILQ_FOREACH_SAFE(operation, &table->open, link, next_operation)
        operation_free(operation);
    rank_set_free(&table->ended);
    free(table);
}

static uint32_t node_of(const struct group_table *table, uint32_t rank)
{
    return table->finder.node_of(table->finder.context, rank);
}

static struct rank_set survivors(const struct group_table *table, const struct rank_set *ranks)
{
    struct rank_set alive = {0};

    for (uint32_t i = 0; i < ranks->count; i++) {
        if (!rank_set_has(&table->ended, ranks->ranks[i]))
            rank_set_add(&alive, ranks->ranks[i]);
    }
    return alive;
}

static bool any_survives(const struct group_table *table, const struct rank_set *ranks)
{
    struct rank_set alive = survivors(table, ranks);
    const bool is_any = alive.count > 0;

    rank_set_free(&alive);
    return is_any;
}

static void drop_ended(const struct group_table *table, struct rank_set *ranks)
{
    const struct rank_set alive = survivors(table, ranks);

    rank_set_free(ranks);
    *ranks = alive;
}

/* The living members whose nodes have arrived, or those whose nodes have not. */
static struct rank_set members_who(const struct group_table *table,
                                   const struct operation *operation, bool have_joined)
{
    struct rank_set found = {0};

    for (uint32_t i = 0; i < operation->group.members.count; i++) {
        const uint32_t rank = operation->group.members.ranks[i];

        if (rank_set_has(&operation->arrived, node_of(table, rank)) == have_joined)
            rank_set_add(&found, rank);
    }
    drop_ended(table, &found);
    return found;
}

static void notify(const struct group_table *table, int32_t code, const struct group *group,
                   uint32_t rank, const struct rank_set *audience)
{
    struct rank_set targets = survivors(table, audience);

    if (targets.count)
        table->listener.notify(table->listener.context,
                               &(struct group_notice){code, group->name, rank, &targets});
    rank_set_free(&targets);
}

/* The leader is known to be lost only when all who could be it are. */
static void report_lost_leader(const struct group_table *table, const struct group *group,
                               uint32_t rank)
{
    if (rank_set_has(&group->leaders, rank) && !any_survives(table, &group->leaders))
        notify(table, PMIX_GROUP_LEADER_FAILED, group, rank, &group->members);
}

/* Call it only once the last node has arrived, since that node may bring the leader. */
static void report_lost_members(const struct group_table *table, const struct group *group)
{
    const bool is_led = any_survives(table, &group->leaders);

    for (uint32_t i = 0; i < group->members.count; i++) {
        if (rank_set_has(&table->ended, group->members.ranks[i]))
            notify(table, PMIX_GROUP_MEMBER_FAILED, group, group->members.ranks[i],
                   is_led ? &group->leaders : &group->members);
    }
}

/* A server that lost a member before the call has told its own clients, and says so in its share.
 */
static void report_losses_elsewhere(const struct group_table *table,
                                    const struct operation *operation)
{
    const struct rank_set *members = &operation->group.members;

    for (uint32_t i = 0; i < members->count; i++) {
        const uint32_t lost = members->ranks[i];
        const uint32_t node = node_of(table, lost);
        struct rank_set audience = {0};

        for (uint32_t k = 0; rank_set_has(&table->ended, lost) && k < members->count; k++) {
            if (node_of(table, members->ranks[k]) != node ||
                !rank_set_has(&operation->bereaved, node))
                rank_set_add(&audience, members->ranks[k]);
        }
        notify(table, PMIX_GROUP_MEMBER_FAILED, &operation->group, lost, &audience);
        rank_set_free(&audience);
    }
}

static struct group *find_live(const struct group_table *table, const char *name)
{
    struct group *group;

    TAILQ_FOREACH(group, &table->live, link) {
        if (strcmp(group->name, name) == 0)
            return group;
    }
    return NULL;
}

static void dissolve(struct group_table *table, struct group *group)
{
    TAILQ_REMOVE(&table->live, group, link);
    table->listener.shrank(table->listener.context, group->name, &(struct rank_set){0});
    group_clear(group);
    free(group);
}

static void finish(struct group_table *table, struct operation *operation, struct group_end end)
{
    end.name = operation->group.name;
    end.end.participants = &operation->group.members;
    end.end.tickets = operation->tickets;
    end.end.count = operation->ticket_count;
    TAILQ_REMOVE(&table->open, operation, link);
    table->listener.ended(table->listener.context, &end);
    operation_free(operation);
}

static void finish_with(struct group_table *table, struct operation *operation, int32_t status)
{
    finish(table, operation, (struct group_end){.end.status = status});
}

static bool tolerates_loss(const struct group *group)
{
    return group->options & (GROUP_OPTIONAL | GROUP_NOTIFIES | GROUP_SURVIVES_LOSS);
}

static void complete_construct(struct group_table *table, struct operation *operation)
{
    struct group *proposed = &operation->group;

    rank_set_add_all(&proposed->members, &operation->added);

    const uint32_t named = proposed->members.count;
    const bool is_optional = proposed->options & GROUP_OPTIONAL;
    struct group *group = xcalloc(1, sizeof(*group));

    if (proposed->options & GROUP_NOTIFIES && !is_optional)
        report_lost_members(table, proposed);
    else if (proposed->options & GROUP_SURVIVES_LOSS && !is_optional)
        report_losses_elsewhere(table, operation);
    if (tolerates_loss(proposed))
        drop_ended(table, &proposed->members);
    *group = (struct group){.name = xstrdup(proposed->name),
                            .members = rank_set_copy(&proposed->members),
                            .leaders = rank_set_copy(&proposed->leaders),
                            .options = proposed->options};
    TAILQ_INSERT_TAIL(&table->live, group, link);
    finish(table, operation,
           (struct group_end){
               .end.status = is_optional && group->members.count < named ? PMIX_ERR_PARTIAL_SUCCESS
                                                                         : PMIX_SUCCESS,
               .has_made_group = true,
               .context_id = group->options & GROUP_CONTEXT_ID ? ++table->last_context_id : 0});
    if (!any_survives(table, &group->members))
        dissolve(table, group);
}

static void complete_destruct(struct group_table *table, struct operation *operation)
{
    struct group *group = find_live(table, operation->group.name);

    if (group)
        dissolve(table, group);
    finish_with(table, operation, PMIX_SUCCESS);
}

/* The members that an operation adds, less those that it has anyway or has lost. */
static uint32_t followers_due(const struct group_table *table, const struct operation *operation)
{
    uint32_t due = 0;

    for (uint32_t i = 0; i < operation->added.count; i++)
        due += !rank_set_has(&operation->group.members, operation->added.ranks[i]) &&
               !rank_set_has(&table->ended, operation->added.ranks[i]);
    return due;
}

static bool awaits_unnamed(const struct group_table *table, const struct operation *operation)
{
    return !operation->group.members.count || operation->bootstrappers < operation->bootstrap ||
           operation->followers < followers_due(table, operation);
}

/* A server hears that a client is gone before its node has reaped it. */
static bool awaits_news_of_loss(const struct group_table *table, const struct operation *operation)
{
    const struct rank_set *members = &operation->group.members;
    struct rank_set known = {0};
    bool is_awaited = false;

    for (uint32_t i = 0; i < members->count; i++) {
        if (rank_set_has(&table->ended, members->ranks[i]))
            rank_set_add(&known, node_of(table, members->ranks[i]));
    }
    for (uint32_t i = 0; i < operation->bereaved.count; i++)
        is_awaited |= !rank_set_has(&known, operation->bereaved.ranks[i]);
    rank_set_free(&known);
    return is_awaited;
}

/* Ends the operation if it can go no further. */
static void advance(struct group_table *table, struct operation *operation)
{
    struct rank_set waiting = members_who(table, operation, true);
    struct rank_set awaited = members_who(table, operation, false);
    const bool is_tolerant = tolerates_loss(&operation->group);
    const bool goes_on = operation->group.options & GROUP_SURVIVES_LOSS;
    /* The group must still exist when its members are told of the loss. */
    const bool owes_notice =
        operation->group.options & GROUP_NOTIFIES && any_survives(table, &operation->exiting);

    if (operation->deserters.count && !is_tolerant) {
        table->listener.deserted(table->listener.context, operation->deserters.ranks[0], &waiting);
        finish_with(table, operation, PMIX_ERR_PROC_TERM_WO_SYNC);
    } else if (!awaited.count && !owes_notice && !awaits_unnamed(table, operation) &&
               !(goes_on && awaits_news_of_loss(table, operation))) {
        if (operation->status != PMIX_SUCCESS &&
            !(goes_on && operation->status == PMIX_ERR_LOST_CONNECTION) &&
            !(is_tolerant && operation->status == PMIX_ERR_PARTIAL_SUCCESS))
            finish_with(table, operation, operation->status);
        else if (operation->is_destruct)
            complete_destruct(table, operation);
        else
            complete_construct(table, operation);
    }
    rank_set_free(&waiting);
    rank_set_free(&awaited);
}

/* One of several that a node may send for a construct. */
static bool is_single(const struct group_share *share)
{
    return !share->is_destruct && !share->is_cancel &&
           (share->bootstrap || !share->share.participants->count);
}

static void note_deserters(const struct group_table *table, struct operation *operation)
{
    for (uint32_t i = 0; i < table->ended.count; i++) {
        const uint32_t rank = table->ended.ranks[i];

        if (rank_set_has(&operation->added, rank) ||
            (rank_set_has(&operation->group.members, rank) &&
             !rank_set_has(&operation->arrived, node_of(table, rank))))
            rank_set_add(&operation->deserters, rank);
    }
}

/* `live` is the existing group. It is NULL for a construct, and for a destruct of a group that the
 * library made without the host. */
static struct operation *find_or_open(struct group_table *table, const struct group_share *share,
                                      const struct group *live)
{
    struct operation *operation;

    TAILQ_FOREACH(operation, &table->open, link) {
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it misses that TAILQ_REMOVE updates the head
        if (operation->is_destruct == share->is_destruct &&
            strcmp(operation->group.name, share->name) == 0 &&
            (is_single(share) ? !operation->is_cancelled
                              : !rank_set_has(&operation->arrived, share->share.node)))
            return operation;
    }
    operation = xcalloc(1, sizeof(*operation));
    operation->is_destruct = share->is_destruct;
    operation->group =
        (struct group){.name = xstrdup(share->name),
                       .members = rank_set_copy(live ? &live->members : share->share.participants),
                       .options = live ? live->options & ~(uint32_t)GROUP_OPTIONAL : 0};
    TAILQ_INSERT_TAIL(&table->open, operation, link);
    return operation;
}

static void answer_alone(const struct group_table *table, const struct group_share *share,
                         int32_t status)
{
    table->listener.ended(
        table->listener.context,
        &(struct group_end){.end = {share->share.participants, status, &share->share.ticket, 1},
                            .name = share->name});
}

static void join(struct group_table *table, struct operation *operation,
                 const struct group_share *share)
{
    struct group *group = &operation->group;

    const struct rank_set *participants = share->share.participants;

    operation->tickets =
        xreallocarray(operation->tickets, operation->ticket_count + 1, sizeof(void *));
    operation->tickets[operation->ticket_count++] = share->share.ticket;
    if (share->bootstrap || !group->members.count)
        rank_set_add_all(&group->members, participants);
    if (share->exiting)
        rank_set_add_all(&operation->exiting, share->exiting);
    if (share->added)
        rank_set_add_all(&operation->added, share->added);
    note_deserters(table, operation);
    if (share->bootstrap)
        operation->bootstrap = share->bootstrap;
    operation->bootstrappers += share->bootstrap > 0;
    if (participants->count || share->is_destruct)
        rank_set_add(&operation->arrived, share->share.node);
    else
        operation->followers++;
    if (share->share.status == PMIX_ERR_LOST_CONNECTION)
        rank_set_add(&operation->bereaved, share->share.node);
    group->options |= share->options;
    if (operation->status == PMIX_SUCCESS)
        operation->status = share->share.status;
    for (uint32_t i = 0; share->has_leader && i < group->members.count; i++) {
        if (node_of(table, group->members.ranks[i]) == share->share.node)
            rank_set_add(&group->leaders, group->members.ranks[i]);
    }
    /* A delayed upcall can outlive its caller, so the leader may have ended already. */
    if (share->has_leader && group->leaders.count && !share->is_destruct &&
        !(group->options & GROUP_OPTIONAL))
        report_lost_leader(table, group, group->leaders.ranks[0]);
}

/* A node that has seen a construct fail may try the name again. */
static void forget_cancelled(struct group_table *table, const char *name, uint32_t node)
{
    struct operation *operation;
    struct operation *next;

    TAILQ_FOREACH_SAFE(operation, &table->open, link, next) {
        if (operation->is_cancelled && strcmp(operation->group.name, name) == 0 &&
            rank_set_has(&operation->arrived, node)) {
            TAILQ_REMOVE(&table->open, operation, link);
            operation_free(operation);
        }
    }
}

static void cancel(struct group_table *table, const struct group_share *share)
{
    struct operation *operation = find_or_open(table, share, NULL);

    rank_set_add(&operation->arrived, share->share.node);
    operation->is_cancelled = true;
    table->listener.ended(
        table->listener.context,
        &(struct group_end){.end = {&operation->group.members, PMIX_GROUP_CONSTRUCT_ABORT,
                                    operation->tickets, operation->ticket_count},
                            .name = share->name});
    operation->ticket_count = 0;
    answer_alone(table, share, PMIX_SUCCESS);
}

void group_table_contribute(struct group_table *table, const struct group_share *share)
{
    const struct group *live = find_live(table, share->name);

    if (share->is_cancel) {
        cancel(table, share);
        return;
    }
    if (live && !share->is_destruct) {
        answer_alone(table, share, PMIX_ERR_EXISTS);
        return;
    }

    forget_cancelled(table, share->name, share->share.node);

    struct operation *operation = find_or_open(table, share, live);

    if (operation->is_cancelled) {
        rank_set_add(&operation->arrived, share->share.node);
        answer_alone(table, share, PMIX_GROUP_CONSTRUCT_ABORT);
        return;
    }
    join(table, operation, share);
    /* A library's list for a destruct may still hold members that the group has lost. */
    if (!share->is_destruct && !is_single(share) &&
        !rank_set_equal(&operation->group.members, share->share.participants))
        finish_with(table, operation, PMIX_ERR_BAD_PARAM);
    else
        advance(table, operation);
}

static void lose_member(struct group_table *table, struct group *group, uint32_t rank)
{
    report_lost_leader(table, group, rank);
    if (!any_survives(table, &group->members)) {
        dissolve(table, group);
    } else if (group->options & GROUP_NOTIFIES) {
        notify(table, PMIX_GROUP_MEMBER_FAILED, group, rank, &group->members);
        drop_ended(table, &group->members);
        table->listener.shrank(table->listener.context, group->name, &group->members);
    }
}

void group_table_rank_ended(struct group_table *table, uint32_t rank)
{
    struct group *group;
    struct group *next_group;
    struct operation *operation;
    struct operation *next_operation;

    rank_set_add(&table->ended, rank);
    TAILQ_FOREACH_SAFE(group, &table->live, link, next_group) {
        if (rank_set_has(&group->members, rank))
            lose_member(table, group, rank);
    }
    TAILQ_FOREACH_SAFE(operation, &table->open, link, next_operation) {
        if (operation->is_cancelled ||
            (!rank_set_has(&operation->group.members, rank) &&
             !rank_set_has(&operation->added, rank) && !rank_set_has(&operation->exiting, rank)))
            continue;
        note_deserters(table, operation);
        if (!operation->is_destruct && !(operation->group.options & GROUP_OPTIONAL))
            report_lost_leader(table, &operation->group, rank);
        advance(table, operation);
    }
}

void group_table_fail(struct group_table *table, const void *ticket, int32_t status)
{
    struct operation *operation;

    TAILQ_FOREACH(operation, &table->open, link) {
        for (uint32_t i = 0; i < operation->ticket_count; i++) {
            if (operation->tickets[i] == ticket) {
                finish_with(table, operation, status);
                return;
            }
        }
    }
}

void group_table_describe(const struct group_table *table, struct text *lines)
{
    const struct operation *operation;

    TAILQ_FOREACH(operation, &table->open, link) {
        if (operation->is_cancelled)
            continue;

        struct rank_set awaited = members_who(table, operation, false);

        text_printf(lines, "collective: %s of group '",
                    operation->is_destruct ? "destruct" : "construct");
        text_add_printable(lines, operation->group.name, strlen(operation->group.name));
        text_add(lines, "': the host has ");
        text_add_named_set(lines, "node", &operation->arrived);
        text_add(lines, " and waits for ");
        if (awaited.count || !awaits_unnamed(table, operation))
            table->finder.name(table->finder.context, lines, &awaited);
        else
            text_add(lines, "more of its leaders or added members");
        text_add(lines, "\n");
        rank_set_free(&awaited);
    }
}
