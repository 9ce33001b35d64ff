#include "host/places.h"

#include "host/proc_lookup.h"

struct rank_slates *rank_slates(const struct rank *rank)
{
    return &cluster_board(rank->job->tree->context.cluster)->ranks[rank->index];
}

/* The probe would have noted any call, so a rank without a slate has made none. */
static bool is_tracked(const struct rank *rank)
{
    return rank->job->kind != JOB_TOOL &&
           (rank_slates(rank)->arrivals ||
            (rank->job->tree->context.plan->job.uses_probe && !rank->has_connected));
}

bool rank_place(const struct rank *rank, struct call_place *place)
{
    if (!is_tracked(rank))
        return false;
    *place = slate_place(slate_of_process(rank_slates(rank), rank->pid));
    return place->crossing || !rank_slates(rank)->arrivals;
}

struct call_place rank_waiting_place(const struct rank *rank)
{
    const bool has_node = cluster_is_running(rank->job->tree->context.cluster, rank->node);

    return slate_place(slate_of_straggler(rank_slates(rank), !has_node));
}

struct call_place server_place(const struct cluster *cluster, uint32_t node)
{
    return slate_place(&cluster_board(cluster)->nodes[node].slate);
}

void text_add_rank_places(struct text *list, const struct job_tree *tree,
                          const struct rank_set *ranks)
{
    struct rank_set groups[2][CROSSING_COUNT] = {0};

    for (uint32_t i = 0; i < ranks->count; i++) {
        const struct rank *rank = tree->ranks[ranks->ranks[i]];

        if (!is_tracked(rank))
            continue;

        const struct call_place place = rank_waiting_place(rank);

        rank_set_add(&groups[!place.is_inside][place.crossing], rank->index);
    }
    for (size_t is_outside = 0; is_outside < 2; is_outside++) {
        for (enum crossing crossing = 0; crossing < CROSSING_COUNT; crossing++) {
            struct rank_set *group = &groups[is_outside][crossing];

            if (!group->count)
                continue;
            text_separate(list, ", ");
            text_add_ranks(list, tree, group);
            text_add(list, " ");
            text_add_call_place(list, (struct call_place){crossing, !is_outside});
            rank_set_free(group);
        }
    }
}

void text_add_stuck_server(struct text *list, const struct cluster *cluster, uint32_t node)
{
    text_separate(list, ", ");
    text_printf(list, "the server of node %u stuck ", node);
    text_add_call_place(list, server_place(cluster, node));
}
