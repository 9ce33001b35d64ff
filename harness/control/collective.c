#include "control/collective.h"

#include "util/queue.h"

#include <pmix_common.h>
#include <stdlib.h>

struct collective {
    TAILQ_ENTRY(collective) link;
    struct rank_set participants;
    struct rank_set nodes;   /* that host a participant */
    struct rank_set arrived; /* nodes */
    uint64_t *ids;           /* by node */
    int32_t status;
    int64_t deadline;
    struct text data;
};

struct collectives {
    const struct placement *placement;
    struct collective_listener listener;
    struct rank_set ended;
    TAILQ_HEAD(, collective) open; /* oldest first */
};

struct collectives *collectives_create(const struct placement *placement,
                                       struct collective_listener listener)
{
    struct collectives *table = xcalloc(1, sizeof(*table));

    table->placement = placement;
    table->listener = listener;
    TAILQ_INIT(&table->open);
    return table;
}

static void collective_free(struct collective *collective)
{
    rank_set_free(&collective->participants);
    rank_set_free(&collective->nodes);
    rank_set_free(&collective->arrived);
    text_free(&collective->data);
    free(collective->ids);
    free(collective);
}

void collectives_destroy(struct collectives *table)
{
    struct collective *collective;
    struct collective *next;

    TAILQ_FOREACH_SAFE(collective, &table->open, link, next)
        collective_free(collective);
    rank_set_free(&table->ended);
    free(table);
}

static void conclude(struct collectives *table, struct collective *collective, int32_t status)
{
    const struct bytes data = {collective->data.data,
                               status == PMIX_SUCCESS ? collective->data.length : 0};

    TAILQ_REMOVE(&table->open, collective, link);
    for (uint32_t i = 0; i < collective->arrived.count; i++) {
        const uint32_t node = collective->arrived.ranks[i];

        table->listener.answer(table->listener.context, node, collective->ids[node], status, data);
    }
    collective_free(collective);
}

static bool has_joined(const struct collectives *table, const struct collective *collective,
                       uint32_t rank)
{
    return rank_set_has(&collective->arrived, placement_node_of(table->placement, rank));
}

static bool waits_for(const struct collectives *table, const struct collective *collective,
                      uint32_t rank)
{
    return rank_set_has(&collective->participants, rank) && !has_joined(table, collective, rank);
}

/* The participants whose nodes have arrived, less those that have ended. */
static struct rank_set waiting_ranks(const struct collectives *table,
                                     const struct collective *collective)
{
    struct rank_set waiting = {0};

    for (uint32_t i = 0; i < collective->participants.count; i++) {
        const uint32_t rank = collective->participants.ranks[i];

        if (has_joined(table, collective, rank) && !rank_set_has(&table->ended, rank))
            rank_set_add(&waiting, rank);
    }
    return waiting;
}

static void fail_deserted(struct collectives *table, struct collective *collective, uint32_t rank)
{
    struct rank_set waiting = waiting_ranks(table, collective);

    table->listener.deserted(table->listener.context, rank, &waiting);
    rank_set_free(&waiting);
    conclude(table, collective, PMIX_ERR_PROC_TERM_WO_SYNC);
}

static struct collective *find_or_open(struct collectives *table, const struct share *share)
{
    struct collective *collective;

    TAILQ_FOREACH(collective, &table->open, link) {
        if (!rank_set_has(&collective->arrived, share->node) &&
            rank_set_equal(&collective->participants, share->participants))
            return collective;
    }
    collective = xcalloc(1, sizeof(*collective));
    collective->participants = rank_set_copy(share->participants);
    for (uint32_t i = 0; i < share->participants->count; i++)
        rank_set_add(&collective->nodes,
                     placement_node_of(table->placement, share->participants->ranks[i]));
    collective->ids = xcalloc(table->placement->nodes, sizeof(*collective->ids));
    collective->deadline = NO_DEADLINE;
    TAILQ_INSERT_TAIL(&table->open, collective, link);
    return collective;
}

static bool hosts_a_participant(const struct collectives *table, const struct share *share)
{
    for (uint32_t i = 0; i < share->participants->count; i++) {
        if (placement_node_of(table->placement, share->participants->ranks[i]) == share->node)
            return true;
    }
    return false;
}

/* A rank that the collective still waits for although it has ended, or NULL. */
static const uint32_t *find_deserter(const struct collectives *table,
                                     const struct collective *collective)
{
    for (uint32_t i = 0; i < table->ended.count; i++) {
        if (waits_for(table, collective, table->ended.ranks[i]))
            return &table->ended.ranks[i];
    }
    return NULL;
}

void collectives_contribute(struct collectives *table, const struct share *share)
{
    if (!hosts_a_participant(table, share)) {
        table->listener.answer(table->listener.context, share->node, share->id, PMIX_ERR_BAD_PARAM,
                               (struct bytes){0});
        return;
    }

    struct collective *collective = find_or_open(table, share);
    /* Before this node counts as arrived: its library leaves out a rank that died earlier. */
    const uint32_t *deserter = find_deserter(table, collective);

    rank_set_add(&collective->arrived, share->node);
    collective->ids[share->node] = share->id;
    text_add_bytes(&collective->data, share->data.data, share->data.size);
    if (collective->status == PMIX_SUCCESS)
        collective->status = share->status;
    if (share->deadline < collective->deadline)
        collective->deadline = share->deadline;
    if (deserter)
        fail_deserted(table, collective, *deserter);
    else if (collective->arrived.count == collective->nodes.count)
        conclude(table, collective, collective->status);
}

void collectives_rank_ended(struct collectives *table, uint32_t rank)
{
    struct collective *collective;
    struct collective *next;

    rank_set_add(&table->ended, rank);
    TAILQ_FOREACH_SAFE(collective, &table->open, link, next) {
        if (waits_for(table, collective, rank))
            fail_deserted(table, collective, rank);
    }
}

int64_t collectives_expire(struct collectives *table, int64_t now)
{
    struct collective *collective;
    struct collective *next;
    int64_t earliest = NO_DEADLINE;

    TAILQ_FOREACH_SAFE(collective, &table->open, link, next) {
        if (collective->deadline <= now)
            conclude(table, collective, PMIX_ERR_TIMEOUT);
        else if (collective->deadline < earliest)
            earliest = collective->deadline;
    }
    return earliest;
}

void collectives_describe(const struct collectives *table, const char *operation,
                          struct text *lines)
{
    const struct collective *collective;

    TAILQ_FOREACH(collective, &table->open, link) {
        struct rank_set nodes = {0};
        struct rank_set ranks = {0};

        for (uint32_t i = 0; i < collective->participants.count; i++) {
            const uint32_t rank = collective->participants.ranks[i];

            if (!has_joined(table, collective, rank)) {
                rank_set_add(&nodes, placement_node_of(table->placement, rank));
                rank_set_add(&ranks, rank);
            }
        }
        text_printf(lines, "collective: %s over ", operation);
        text_add_named_set(lines, "rank", &collective->participants);
        text_add(lines, ": the host has ");
        text_add_named_set(lines, "node", &collective->arrived);
        text_add(lines, " and waits for ");
        text_add_named_set(lines, "node", &nodes);
        text_add(lines, " (");
        text_add_named_set(lines, "rank", &ranks);
        text_add(lines, ")\n");
        rank_set_free(&nodes);
        rank_set_free(&ranks);
    }
}
