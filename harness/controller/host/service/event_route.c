#include "host/service/event_route.h"

#include "wire/arguments.h"
#include "wire/events.h"

#include <string.h>

/* Adds the nodes of the named processes, and returns whether any is known. Tools that share a
 * namespace are separate jobs. */
static bool add_hosts(const struct job_tree *tree, const char *nspace, int64_t number,
                      struct rank_set *nodes)
{
    bool is_known = false;

    for (uint32_t i = 0; i < tree->job_count; i++) {
        const struct job *job = tree->jobs[i];

        if (strcmp(job->spec.nspace, nspace) != 0)
            continue;
        for (const struct rank *rank = job->ranks; rank < job->ranks + job->size; rank++) {
            if (number == PMIX_RANK_WILDCARD || number == rank->number) {
                rank_set_add(nodes, rank->node);
                is_known = true;
            }
        }
    }
    return is_known;
}

static void add_all(const struct job_tree *tree, struct rank_set *nodes)
{
    rank_set_add_range(nodes, 0, tree->context.plan->job.placement.nodes);
}

static int32_t add_listed(const struct job_tree *tree, const struct attr *list,
                          struct rank_set *nodes)
{
    if (!list || (list->type != PMIX_PROC && list->item_type != PMIX_PROC))
        return PMIX_ERR_BAD_PARAM;

    const struct attr *procs = list->type == PMIX_PROC ? list : list->items.items;
    const size_t count = list->type == PMIX_PROC ? 1 : list->items.count;

    /* An unknown process may yet start or attach on any node, and servers cache events for late
     * arrivals. */
    for (size_t i = 0; i < count; i++) {
        if (!add_hosts(tree, procs[i].text, procs[i].number, nodes))
            add_all(tree, nodes);
    }
    return PMIX_SUCCESS;
}

static int32_t add_in_range(const struct job_tree *tree, const struct attrs *event,
                            struct rank_set *nodes)
{
    const struct attrs *info = attrs_items(event, ARG_INFO);

    if (attrs_flag(info, PMIX_EVENT_STAYS_LOCAL))
        return PMIX_SUCCESS;
    switch (attrs_number(event, ARG_RANGE, PMIX_RANGE_INVALID)) {
    case PMIX_RANGE_RM:
    case PMIX_RANGE_LOCAL:
    case PMIX_RANGE_PROC_LOCAL:
        return PMIX_SUCCESS;
    case PMIX_RANGE_NAMESPACE:
        add_hosts(tree, attrs_find(event, ARG_PROC)->text, PMIX_RANK_WILDCARD, nodes);
        return PMIX_SUCCESS;
    case PMIX_RANGE_CUSTOM:
        return add_listed(tree, attrs_find(info, PMIX_EVENT_CUSTOM_RANGE), nodes);
    case PMIX_RANGE_UNDEF:
    case PMIX_RANGE_SESSION:
    case PMIX_RANGE_GLOBAL:
        add_all(tree, nodes);
        return PMIX_SUCCESS;
    default:
        return PMIX_ERR_BAD_PARAM;
    }
}

int32_t event_route(const struct job_tree *tree, uint32_t origin, const struct attrs *event,
                    struct rank_set *nodes)
{
    struct rank_set in_range = {0};
    const int32_t status = add_in_range(tree, event, &in_range);

    for (uint32_t i = 0; i < in_range.count; i++) {
        if (in_range.ranks[i] != origin)
            rank_set_add(nodes, in_range.ranks[i]);
    }
    rank_set_free(&in_range);
    return status;
}
