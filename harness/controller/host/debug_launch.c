#include "host/debug_launch.h"

#include "host/node_command.h"
#include "host/proc_lookup.h"
#include "wire/arguments.h"
#include "wire/events.h"

#include <string.h>
#include <time.h>

static const struct attr *either(const struct attrs *job, const struct attrs *app, const char *key)
{
    const struct attr *own = attrs_find(app, key);

    return own ? own : attrs_find(job, key);
}

int32_t debug_place_daemons(const struct job_tree *tree, const struct attrs *job_directives,
                            const struct attrs *app_directives, struct numbers *nodes)
{
    const struct attr *per_node =
        either(job_directives, app_directives, PMIX_DEBUG_DAEMONS_PER_NODE);
    const struct attr *per_rank =
        either(job_directives, app_directives, PMIX_DEBUG_DAEMONS_PER_PROC);
    const struct attr *target = either(job_directives, app_directives, PMIX_DEBUG_TARGET);
    struct rank_set ranks = {0};

    if (!per_node && !per_rank)
        return PMIX_SUCCESS;

    const int64_t each = (per_node ? per_node : per_rank)->number;

    if ((per_node && per_rank) || each < 1 || !target || target->type != PMIX_PROC)
        return PMIX_ERR_BAD_PARAM;
    if (!resolve_proc(tree, target, &ranks))
        return PMIX_ERR_NOT_FOUND;

    struct rank_set used = nodes_of_ranks(tree, &ranks);
    const uint32_t places = per_node ? used.count : ranks.count;
    const bool fits = each <= MAX_RANKS && each * places <= MAX_RANKS;

    if (fits) {
        nodes->count = (uint32_t)each * places;
        nodes->items = xcalloc(nodes->count, sizeof(*nodes->items));
    }
    for (uint32_t i = 0; i < nodes->count; i++)
        nodes->items[i] =
            per_node ? used.ranks[i / each] : tree->ranks[ranks.ranks[i / each]]->node;
    rank_set_free(&used);
    rank_set_free(&ranks);
    return fits ? PMIX_SUCCESS : PMIX_ERR_OUT_OF_RESOURCE;
}

bool debug_is_daemon_of(const struct job *daemons, const struct job *target)
{
    const struct attr *named = attrs_find(&daemons->spec.directives, PMIX_DEBUG_TARGET);

    return named && named->text && strcmp(named->text, target->spec.nspace) == 0;
}

/* The directive names one rank, or is true for all. */
static bool is_to_stop(const struct rank *rank)
{
    const struct attrs *directives = &rank->job->spec.directives;
    const struct attr *stop = attrs_find(directives, PMIX_DEBUG_STOP_IN_INIT);

    if (!stop)
        stop = attrs_find(directives, PMIX_DEBUG_STOP_IN_APP);
    if (stop && stop->type == PMIX_PROC_RANK)
        return stop->number == PMIX_RANK_WILDCARD || stop->number == rank->number;
    return stop && (stop->type != PMIX_BOOL || stop->number);
}

/* As from PRRTE, it names no affected process, and so passes any filter on those. */
static void tell_debugger(const struct job *job, const char *breakpoint)
{
    struct host_event event = {PMIX_READY_FOR_DEBUG, job->spec.nspace, PMIX_RANK_WILDCARD, {0}};
    uint32_t parent = job->parent->index;

    attrs_add_string(&event.info, PMIX_NSPACE, job->spec.nspace);
    attrs_add_number(&event.info, PMIX_EVENT_NON_DEFAULT, PMIX_BOOL, true);
    attrs_add_number(&event.info, PMIX_EVENT_TIMESTAMP, PMIX_TIME, time(NULL));
    if (breakpoint)
        attrs_add_string(&event.info, PMIX_BREAKPOINT, breakpoint);
    raise_event(job->tree, &(struct rank_set){&parent, 1}, event, NULL, NULL);
}

void debug_note_ready(struct job_tree *tree, uint32_t node, const struct attrs *event)
{
    const struct attr *source = attrs_find(event, ARG_PROC);
    const struct job *job = find_job(tree, source->text);
    bool is_news = false;
    bool are_all_ready = true;

    for (uint32_t i = 0; job && i < job->size; i++) {
        struct rank *rank = &job->ranks[i];

        if (!is_to_stop(rank) || rank->is_ready_for_debug)
            continue;
        /* Up to 6.0 a server sends one event for all its clients. */
        rank->is_ready_for_debug = source->number == PMIX_RANK_LOCAL_PEERS
                                       ? rank->node == node
                                       : source->number == rank->number;
        is_news |= rank->is_ready_for_debug;
        are_all_ready &= rank->is_ready_for_debug;
    }
    if (is_news && are_all_ready)
        tell_debugger(job, attrs_string(attrs_items(event, ARG_INFO), PMIX_BREAKPOINT));
}
