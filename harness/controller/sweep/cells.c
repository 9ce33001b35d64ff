#include "sweep/cells.h"

#include <stdlib.h>

enum fault {
    FAULT_DELAY,
    FAULT_ERROR,
    FAULT_REFUSAL,
    FAULT_SILENCE,
    FAULT_DAMAGE,
    FAULT_RANK_LOSS,
    FAULT_SERVER_LOSS,
    FAULT_COUNT,
};

static const struct {
    const char *name;
    const char *action;
} faults[FAULT_COUNT] = {
    [FAULT_DELAY] = {"delay", "delay(200ms)"},
    [FAULT_ERROR] = {"error", "error(PMIX_ERR_TIMEOUT)"},
    [FAULT_REFUSAL] = {"refusal", "refuse(PMIX_ERR_NOT_SUPPORTED)"},
    [FAULT_SILENCE] = {"silence", "hang"},
    [FAULT_DAMAGE] = {"damage", "corrupt(truncate)"},
    [FAULT_RANK_LOSS] = {"rank-loss", "kill"},
    [FAULT_SERVER_LOSS] = {"server-loss", "vanish"},
};

/* One upcall, as a rule finds it again. */
struct occurrence {
    const char *name;
    struct upcall_source source;
    uint32_t earlier; /* upcalls of that source */
};

const char *fault_name_at(size_t index)
{
    return index < FAULT_COUNT ? faults[index].name : NULL;
}

static int compare_sources(const void *left, const void *right)
{
    const struct upcall_source *a = left;
    const struct upcall_source *b = right;

    if (a->node != b->node)
        return a->node < b->node ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* A node's ranks reach it in any order, so a rule counts each rank's upcalls where it can. */
static struct fault_trail sources_of(const struct fault_trail *clean, enum callback callback,
                                     uint32_t job_size)
{
    struct fault_trail own = {0};
    bool selects_rank = !callback_has(callback, TRAIT_NO_RANK);

    for (size_t i = 0; i < clean->source_count; i++)
        selects_rank &= clean->sources[i].callback != callback || clean->sources[i].rank < job_size;
    for (size_t i = 0; i < clean->source_count; i++) {
        struct upcall_source source = clean->sources[i];

        if (!selects_rank)
            source.rank = NO_SOURCE_RANK;
        if (source.callback == callback)
            fault_trail_add(&own, source);
    }
    if (own.sources)
        qsort(own.sources, own.source_count, sizeof(*own.sources), compare_sources);
    return own;
}

/* The upcalls are numbered in rounds, in which each source has one. Unlike their order in time,
 * that is the same in every run. */
static struct occurrence occurrence_at(const struct fault_trail *own, uint64_t position,
                                       const char *name)
{
    for (uint32_t round = 0;; round++) {
        for (size_t i = 0; i < own->source_count; i++) {
            if (round < own->sources[i].count && position-- == 0)
                return (struct occurrence){name, own->sources[i], round};
        }
    }
}

/* The caller, if the upcall names one; otherwise the node's last rank. */
static uint32_t victim_at(struct upcall_source source, const struct placement *placement)
{
    const bool is_local =
        source.rank != NO_SOURCE_RANK && placement_node_of(placement, source.rank) == source.node;

    return is_local ? source.rank : placement->first[source.node + 1] - 1;
}

static char *rule_for(const struct occurrence *at, enum fault fault, uint32_t victim)
{
    struct text rule = {0};

    text_printf(&rule, "%s node=%u", callback_name(at->source.callback), at->source.node);
    if (at->source.rank != NO_SOURCE_RANK)
        text_printf(&rule, " rank=%u", at->source.rank);
    if (at->earlier)
        text_printf(&rule, " %u*ok ->", at->earlier);
    text_printf(&rule, " 1*%s", faults[fault].action);
    if (victim != NO_VICTIM)
        text_printf(&rule, "(%u)", victim);
    return text_take(&rule);
}

/* The parser knows which actions make sense for a callback. */
static bool is_valid(const char *rule)
{
    struct rule_list list = {0};
    struct error error;
    const bool valid = rule_list_add(&list, rule, &error);

    rule_list_free(&list);
    return valid;
}

static void add_row(struct cells *cells, struct occurrence at, const struct placement *placement)
{
    for (enum fault fault = 0; fault < FAULT_COUNT; fault++) {
        const uint32_t victim =
            fault == FAULT_RANK_LOSS ? victim_at(at.source, placement) : NO_VICTIM;
        char *rule = rule_for(&at, fault, victim);

        /* The loss of the only rank leaves nobody to cope with it. */
        if (!is_valid(rule) || (victim != NO_VICTIM && placement->size == 1)) {
            free(rule);
            continue;
        }
        cells->items = xreallocarray(cells->items, cells->count + 1, sizeof(*cells->items));
        cells->items[cells->count++] =
            (struct cell){.name = xasprintf("%s/%s-%s", callback_name(at.source.callback),
                                            faults[fault].name, at.name),
                          .callback = at.source.callback,
                          .fault = faults[fault].name,
                          .occurrence = at.name,
                          .rule = rule,
                          .victim = victim,
                          .likely_hangs = fault == FAULT_SILENCE};
    }
}

static void add_callback(struct cells *cells, const struct fault_trail *clean,
                         enum callback callback, const struct placement *placement)
{
    struct fault_trail own = sources_of(clean, callback, placement->size);
    uint64_t total = 0;

    for (size_t i = 0; i < own.source_count; i++)
        total += own.sources[i].count;
    if (total > 0)
        add_row(cells, occurrence_at(&own, 0, "first"), placement);
    if (total > 2)
        add_row(cells, occurrence_at(&own, total / 2, "middle"), placement);
    if (total > 1)
        add_row(cells, occurrence_at(&own, total - 1, "last"), placement);
    fault_trail_free(&own);
}

struct cells cells_plan(const struct fault_trail *clean, const struct plan *plan)
{
    bool is_planned[CALLBACK_COUNT] = {false};
    struct cells cells = {0};

    for (size_t i = 0; i < clean->source_count; i++) {
        const enum callback callback = clean->sources[i].callback;

        /* A rule would serve what the imitated host never does. */
        if (!is_planned[callback] && profile_serves(&plan->host.profile, callback))
            add_callback(&cells, clean, callback, &plan->job.placement);
        is_planned[callback] = true;
    }
    return cells;
}

void cells_free(struct cells *cells)
{
    for (size_t i = 0; i < cells->count; i++) {
        free(cells->items[i].name);
        free(cells->items[i].rule);
    }
    free(cells->items);
    *cells = (struct cells){0};
}
