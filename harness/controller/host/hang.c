#include "host/hang.h"

#include "host/checks.h"
#include "host/ending.h"
#include "host/places.h"
#include "host/proc_lookup.h"
#include "host/services.h"
#include "host/suspect_rule.h"
#include "util/clock.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SERVERS_NAMED = 4 };

char *hang_situation(const struct rank *rank)
{
    struct text text = {0};

    if (rank->state == RANK_NOT_STARTED)
        return xstrdup("not started");
    if (rank->job->kind == JOB_TOOL)
        return xstrdup("has made requests");
    if (ending_awaits_finalize_upcall(rank))
        return xasprintf("%s, after its PMIx_Finalize had given up on the server", rank->ending);
    if (rank_has_ended(rank))
        return xstrdup(rank->ending);
    checks_describe_rank(rank->job->tree->checks, rank, &text);
    if (!text.length)
        text_add(&text, rank->has_finalized   ? "after calling PMIx_Finalize"
                        : rank->has_connected ? "connected"
                                              : "not connected yet");

    char *described = xasprintf("still running, %s", text_string(&text));

    text_free(&text);
    return described;
}

void hang_describe_ranks(const struct job_tree *tree, struct text *lines)
{
    struct words situations = {0};
    struct rank_set *groups = xcalloc(tree->rank_count, sizeof(*groups));

    for (uint32_t rank = 0; rank < tree->rank_count; rank++) {
        char *own = hang_situation(tree->ranks[rank]);
        size_t group = 0;

        while (group < situations.count && strcmp(situations.items[group], own) != 0)
            group++;
        if (group == situations.count)
            words_add(&situations, own);
        rank_set_add(&groups[group], rank);
        free(own);
    }
    for (size_t group = 0; group < situations.count; group++) {
        text_add_ranks(lines, tree, &groups[group]);
        text_printf(lines, ": %s\n", situations.items[group]);
        rank_set_free(&groups[group]);
    }
    free(groups);
    words_free(&situations);
}

static void describe_launches(const struct job_tree *tree, struct text *lines)
{
    for (uint32_t i = 0; i < tree->job_count; i++) {
        for (uint32_t node = 0; node < tree->context.plan->job.placement.nodes; node++) {
            const char *task = job_node_task(tree->jobs[i], node);

            if (task)
                text_printf(lines, "launch of %s: node %u is still %s\n",
                            tree->jobs[i]->spec.nspace, node, task);
        }
    }
}

bool hang_awaits_silent_host(const struct job_tree *tree)
{
    const enum callback silent = upcall_log_unanswered(tree->context.upcalls);

    for (uint32_t index = 0; silent != NO_UPCALL && index < tree->rank_count; index++) {
        const struct rank *rank = tree->ranks[index];

        if (rank->state != RANK_RUNNING || rank->job->kind == JOB_TOOL)
            continue;

        const struct call_place place = rank_waiting_place(rank);

        if (place.is_inside && crossing_leads_to(place.crossing, silent))
            return true;
    }
    return false;
}

/* The ranks that the harness holds are no cause, and so have no place in the headline. */
static char *headline(const struct job_tree *tree, int64_t limit)
{
    struct rank_set stuck_nodes = cluster_stuck_nodes(tree->context.cluster);
    struct rank_set running = {0};
    struct rank_set stuck = {0};
    struct text places = {0};
    struct text message = {0};

    for (uint32_t index = 0; index < tree->rank_count; index++) {
        const struct rank *rank = tree->ranks[index];

        if (rank->state != RANK_RUNNING || rank->job->kind == JOB_TOOL)
            continue;
        rank_set_add(&running, index);
        if (!checks_rank_waits_for_others(tree->checks, rank))
            rank_set_add(&stuck, index);
    }
    text_add_rank_places(&places, tree, &stuck);
    for (uint32_t i = 0; i < stuck_nodes.count && i < MOST_SERVERS_NAMED; i++)
        text_add_stuck_server(&places, tree->context.cluster, stuck_nodes.ranks[i]);
    if (hang_awaits_silent_host(tree))
        text_printf(&places, ", since %s never answers %s", tree->context.plan->host.profile.title,
                    callback_name(upcall_log_unanswered(tree->context.upcalls)));
    text_printf(&message, "hang: timed out after %gs with ", to_seconds(limit));
    text_add_ranks(&message, tree, &running);
    text_printf(&message, " still running%s%s", places.length ? ": " : "", text_string(&places));
    text_free(&places);
    rank_set_free(&stuck);
    rank_set_free(&running);
    rank_set_free(&stuck_nodes);
    return text_take(&message);
}

static void add_hang(struct job_tree *tree, const char *message)
{
    struct rank_set witnesses = {0};
    struct child_witness child = {0};
    struct text detail = {0};

    for (uint32_t index = 0; index < tree->rank_count; index++) {
        const struct rank *rank = tree->ranks[index];

        if (rank->state == RANK_RUNNING && rank->job->kind == JOB_MAIN)
            rank_set_add(&witnesses, index);
        /* The newest job is the likeliest to be what the others wait for. */
        if (rank->state == RANK_RUNNING && rank->job->kind == JOB_SPAWNED &&
            rank->job->id != child.job)
            child = (struct child_witness){rank->job->id, rank->number};
    }
    hang_describe_ranks(tree, &detail);
    describe_launches(tree, &detail);
    TELL_SERVICES(tree, describe, &detail);
    upcall_log_describe(tree->context.upcalls, &detail);
    job_tree_add_failure(tree, NULL,
                         (struct failure){.outcome = OUTCOME_TIMEOUT,
                                          .node = NOBODY,
                                          .witnesses = &witnesses,
                                          .child = child,
                                          .message = message,
                                          .detail = text_string(&detail)});
    text_free(&detail);
    rank_set_free(&witnesses);
}

void hang_report(struct job_tree *tree, int64_t limit)
{
    char *message = headline(tree, limit);

    add_hang(tree, message);
    free(message);
}

bool hang_report_if_known(struct job_tree *tree, int64_t limit)
{
    char *message = headline(tree, limit);
    const struct failure hang = {.outcome = OUTCOME_TIMEOUT,
                                 .message = message,
                                 .rule = suspect_rule(tree, NULL, OUTCOME_TIMEOUT)};
    const bool is_known =
        results_know_failure(tree->context.results, checks_current_case(tree->checks), &hang);

    if (is_known)
        add_hang(tree, message);
    free(message);
    return is_known;
}
