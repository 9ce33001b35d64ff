#include "host/state/collective.h"

#include "util/queue.h"

#include <pmix_common.h>
#include <stdlib.h>

struct collective {
    TAILQ_ENTRY(collective) link;
    struct rank_set participants;
    struct rank_set nodes;   /* that host a participant */
    struct rank_set arrived; /* nodes */
    void **tickets;
    int32_t status;
};

struct collectives {
    struct rank_finder finder;
    struct collective_listener listener;
    struct rank_set ended;
    TAILQ_HEAD(, collective) open; /* oldest first */
};

struct collectives *collectives_create(struct rank_finder finder,
                                       struct collective_listener listener)
{
    struct collectives *table = xcalloc(1, sizeof(*table));

    table->finder = finder;
    table->listener = listener;
    TAILQ_INIT(&table->open);
    return table;
}

static void collective_free(struct collective *collective)
{
    rank_set_free(&collective->participants);
    rank_set_free(&collective->nodes);
    rank_set_free(&collective->arrived);
    free(collective->tickets);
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

static uint32_t node_of(const struct collectives *table, uint32_t rank)
{
    return table->finder.node_of(table->finder.context, rank);
}

static void conclude(struct collectives *table, struct collective *collective, int32_t status)
{
    TAILQ_REMOVE(&table->open, collective, link);
    table->listener.ended(table->listener.context,
                          &(struct collective_end){&collective->participants, status,
                                                   collective->tickets, collective->arrived.count});
    collective_free(collective);
}

static bool has_joined(const struct collectives *table, const struct collective *collective,
                       uint32_t rank)
{
    return rank_set_has(&collective->arrived, node_of(table, rank));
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

    if (table->listener.deserted)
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
        rank_set_add(&collective->nodes, node_of(table, share->participants->ranks[i]));
    collective->tickets = xcalloc(collective->nodes.count, sizeof(void *));
    TAILQ_INSERT_TAIL(&table->open, collective, link);
    return collective;
}

static bool hosts_a_participant(const struct collectives *table, const struct share *share)
{
    for (uint32_t i = 0; i < share->participants->count; i++) {
        if (node_of(table, share->participants->ranks[i]) == share->node)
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
        table->listener.ended(
            table->listener.context,
            &(struct collective_end){share->participants, PMIX_ERR_BAD_PARAM, &share->ticket, 1});
        return;
    }

    struct collective *collective = find_or_open(table, share);
    /* Check before this node counts as arrived: its library leaves out a rank that died earlier. */
    const uint32_t *deserter = find_deserter(table, collective);

    collective->tickets[collective->arrived.count] = share->ticket;
    rank_set_add(&collective->arrived, share->node);
    if (collective->status == PMIX_SUCCESS)
        collective->status = share->status;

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

void collectives_fail(struct collectives *table, const void *ticket, int32_t status)
{
    struct collective *collective;

    TAILQ_FOREACH(collective, &table->open, link) {
        for (uint32_t i = 0; i < collective->arrived.count; i++) {
            if (collective->tickets[i] == ticket) {
                conclude(table, collective, status);
                return;
            }
        }
    }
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
                rank_set_add(&nodes, node_of(table, rank));
                rank_set_add(&ranks, rank);
            }
        }
        text_printf(lines, "collective: %s over ", operation);
        table->finder.name(table->finder.context, lines, &collective->participants);
        text_add(lines, ": the host has ");
        text_add_named_set(lines, "node", &collective->arrived);
        text_add(lines, " and waits for ");
        text_add_named_set(lines, "node", &nodes);
        text_add(lines, " (");
        table->finder.name(table->finder.context, lines, &ranks);
        text_add(lines, ")\n");
        rank_set_free(&nodes);
        rank_set_free(&ranks);
    }
}
