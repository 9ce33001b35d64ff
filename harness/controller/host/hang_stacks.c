#include "host/hang_stacks.h"

#include "host/hang.h"
#include "measure/stacks.h"

#include <stdlib.h>
#include <unistd.h>

/* The rest of MOST_STACKS is for what the ranks have started. */
enum { MOST_RANKS_TAKEN = 8, MOST_NODES_TAKEN = 4 };

static struct kept_failure *unexplained_hang(const struct results *results)
{
    struct kept_failure *latest =
        results->failure_count ? &results->failures[results->failure_count - 1] : NULL;

    if (!latest || latest->outcome != OUTCOME_TIMEOUT || latest->defect)
        return NULL;

    const struct failure hang = {
        .outcome = OUTCOME_TIMEOUT, .message = latest->message, .rule = latest->rule};

    return results->plan->job.expects_hang || results_know_failure(results, NULL, &hang) ? NULL
                                                                                         : latest;
}

static void attach(struct kept_failure *hang, struct stack_list *list,
                   const struct workspace *workspace)
{
    struct text detail = {0};

    text_add(&detail, hang->detail);
    stacks_take(list, workspace->logs, &detail);
    free(hang->detail);
    hang->detail = text_take(&detail);
}

static void add_node(struct stack_list *list, const struct cluster *cluster, uint32_t node)
{
    stack_list_add(list, cluster_pid(cluster, node), getpid(), xasprintf("node-%u", node));
}

void hang_stacks_of_node(struct results *results, const struct workspace *workspace,
                         const struct cluster *cluster, uint32_t node)
{
    struct kept_failure *hang = unexplained_hang(results);
    struct stack_list list = {0};

    if (!hang)
        return;
    add_node(&list, cluster, node);
    attach(hang, &list, workspace);
}

static void add_if_room(struct rank_set *set, uint32_t member, uint32_t most)
{
    if (set->count < most)
        rank_set_add(set, member);
}

/* Chooses one rank in each situation first, since the odd one out is the likeliest cause, and then
 * an even spread. */
static struct rank_set choose_ranks(const struct job_tree *tree, const struct rank_set *stuck)
{
    struct rank_set chosen = {0};
    struct words seen = {0};

    for (uint32_t i = 0; i < stuck->count && chosen.count < MOST_RANKS_TAKEN; i++) {
        char *situation = hang_situation(tree->ranks[stuck->ranks[i]]);

        if (!words_contain(&seen, situation)) {
            words_add(&seen, situation);
            rank_set_add(&chosen, stuck->ranks[i]);
        }
        free(situation);
    }
    for (uint32_t step = MOST_RANKS_TAKEN; stuck->count && step--;)
        add_if_room(&chosen, stuck->ranks[step * (stuck->count - 1) / (MOST_RANKS_TAKEN - 1)],
                    MOST_RANKS_TAKEN);
    words_free(&seen);
    return chosen;
}

/* Chooses the nodes that hold up a launch, then those of the chosen ranks, then any. */
static struct rank_set choose_nodes(const struct job_tree *tree, const struct rank_set *ranks)
{
    const uint32_t count = tree->context.plan->job.placement.nodes;
    struct rank_set chosen = {0};

    for (uint32_t i = 0; i < tree->job_count; i++) {
        for (uint32_t node = 0; node < count; node++) {
            if (job_node_task(tree->jobs[i], node))
                add_if_room(&chosen, node, MOST_NODES_TAKEN);
        }
    }
    for (uint32_t i = 0; i < ranks->count; i++)
        add_if_room(&chosen, tree->ranks[ranks->ranks[i]]->node, MOST_NODES_TAKEN);
    for (uint32_t node = 0; node < count; node++)
        add_if_room(&chosen, node, MOST_NODES_TAKEN);
    return chosen;
}

static void add_rank(struct stack_list *list, const struct cluster *cluster,
                     const struct rank *rank)
{
    stack_list_add(list, rank->pid, cluster_pid(cluster, rank->node),
                   rank->job->kind == JOB_SPAWNED
                       ? xasprintf("job-%u-rank-%u", rank->job->id, rank->number)
                       : xasprintf("rank-%u", rank->number));
}

void hang_stacks_of_job_tree(const struct job_tree *tree)
{
    const struct job_tree_context *context = &tree->context;
    struct kept_failure *hang = unexplained_hang(context->results);
    struct rank_set stuck = {0};

    if (!hang)
        return;
    for (uint32_t index = 0; index < tree->rank_count; index++) {
        const struct rank *rank = tree->ranks[index];

        /* We did not start a tool, so we take no stack of it. */
        if (rank->state == RANK_RUNNING && rank->job->kind != JOB_TOOL)
            rank_set_add(&stuck, index);
    }

    struct rank_set ranks = choose_ranks(tree, &stuck);
    struct rank_set nodes = choose_nodes(tree, &ranks);
    struct stack_list list = {.left_out = stuck.count - ranks.count +
                                          context->plan->job.placement.nodes - nodes.count};

    for (uint32_t i = 0; i < nodes.count; i++)
        add_node(&list, context->cluster, nodes.ranks[i]);

    const uint32_t first_rank = list.count;

    for (uint32_t i = 0; i < ranks.count; i++)
        add_rank(&list, context->cluster, tree->ranks[ranks.ranks[i]]);
    stack_list_add_descendants(&list, first_rank);
    attach(hang, &list, context->workspace);
    rank_set_free(&stuck);
    rank_set_free(&ranks);
    rank_set_free(&nodes);
}
