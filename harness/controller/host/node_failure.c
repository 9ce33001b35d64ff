#include "host/node_failure.h"

#include "host/checks.h"
#include "host/places.h"
#include "util/clock.h"
#include "util/process.h"

#include <string.h>

/* A task that is one call says where the server is. */
static bool names_place(const char *task, struct call_place place)
{
    const char *function = crossing_function(place.crossing);

    return task && function && strstr(task, function);
}

static void add_hosted_ranks(struct text *message, const struct job_tree *tree, uint32_t node)
{
    const struct placement *placement = &tree->context.plan->job.placement;
    struct rank_set hosted = {0};
    struct rank_set busy = {0};
    struct text places = {0};

    rank_set_add_range(&hosted, placement->first[node], placement_count(placement, node));
    for (uint32_t index = 0; index < tree->rank_count; index++) {
        const struct rank *rank = tree->ranks[index];

        if (rank->node == node && rank->state == RANK_RUNNING &&
            !checks_rank_waits_for_others(tree->checks, rank))
            rank_set_add(&busy, index);
    }
    text_add_rank_places(&places, tree, &busy);
    text_add(message, "; it was hosting ");
    text_add_named_set(message, "rank", &hosted);
    text_printf(message, "%s%s", places.length ? ": " : "", text_string(&places));
    text_free(&places);
    rank_set_free(&busy);
    rank_set_free(&hosted);
}

char *node_failure_crash(const struct cluster *cluster, const struct job_tree *tree, uint32_t node,
                         const char *task, int wait_status)
{
    const struct call_place place = server_place(cluster, node);
    struct text message = {0};

    text_add(&message, "crashed: it ");
    text_add_wait_status(&message, wait_status);
    if (task)
        text_printf(&message, " while %s", task);
    if (!names_place(task, place)) {
        text_add(&message, task ? ", " : " ");
        text_add_call_place(&message, place);
    }
    if (tree)
        add_hosted_ranks(&message, tree, node);
    return text_take(&message);
}

char *node_failure_hang(const struct cluster *cluster, uint32_t node, const char *task,
                        int64_t limit)
{
    struct text server = {0};

    if (!names_place(task, server_place(cluster, node)))
        text_add_stuck_server(&server, cluster, node);

    char *message = xasprintf("hang: timed out after %gs while %s%s%s", to_seconds(limit), task,
                              server.length ? ": " : "", text_string(&server));

    text_free(&server);
    return message;
}
