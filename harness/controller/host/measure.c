#include "host/measure.h"

#include "measure/usage.h"

#include <stdlib.h>

#define GROWTH_CASE "max-growth"

void measure_servers(struct results *results, const struct cluster *cluster,
                     const struct workspace *workspace, double cycle_seconds)
{
    struct series *series = &results->usage;

    if (results->plan->job.cycles < 2 || results->plan->job.lanes > 1 ||
        !series_wants(series, results->cycles_run))
        return;

    struct usage *nodes = xcalloc(series->node_count, sizeof(*nodes));
    bool is_whole = true;

    for (uint32_t node = 0; is_whole && node < series->node_count; node++) {
        char *scratch = xasprintf("%s/" NODE_NAME_FORMAT, workspace->scratch, node);

        is_whole = usage_measure(cluster_pid(cluster, node), scratch, &nodes[node]);
        free(scratch);
    }
    if (is_whole)
        series_add(series, results->cycles_run, cycle_seconds, nodes);
    else
        free(nodes);
}

static void fail_for_growth(struct results *results, const struct growth *growth,
                            enum figure figure)
{
    const struct rate *rate = &growth->of[figure];
    char *message = xasprintf("growth of the server's %s", figure_name(figure));
    struct text expected = {0};
    struct text actual = {0};

    text_add(&expected, "at most ");
    text_add_amount(&expected, figure, results->plan->host.max_growth.per_cycle[figure]);
    text_add(&expected, " per cycle");
    text_add_amount(&actual, figure, rate->per_cycle);
    text_printf(&actual, " per cycle, over cycles %u-%u", growth->first_cycle, growth->last_cycle);
    results_add_failure(results, results_case(results, GROWTH_CASE, ""),
                        &(struct failure){.outcome = OUTCOME_FAIL,
                                          .rank = NOBODY,
                                          .node = rate->node,
                                          .message = message,
                                          .expected = text_string(&expected),
                                          .actual = text_string(&actual)});
    free(message);
    text_free(&expected);
    text_free(&actual);
}

static void refuse_to_judge(struct results *results)
{
    char *message =
        xasprintf("--max-growth needs samples of the same servers from %d cycles, but "
                  "%s",
                  LEAST_GROWTH_CYCLES,
                  results->usage.restarts ? "a known defect had them restarted; give more -reps"
                                          : "/proc did not show them");

    results_cannot_judge(results, EXIT_HARNESS);
    results_add_failure(
        results, results_case(results, GROWTH_CASE, ""),
        &(struct failure){
            .outcome = OUTCOME_ERROR, .rank = NOBODY, .node = NOBODY, .message = message});
    free(message);
}

void measure_judge_growth(struct results *results)
{
    const struct growth_limits *limits = &results->plan->host.max_growth;
    struct growth growth;

    if (!limits->has_any)
        return;
    if (!series_growth(&results->usage, &growth)) {
        refuse_to_judge(results);
        return;
    }
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (limits->has[figure] && growth.of[figure].per_cycle > limits->per_cycle[figure])
            fail_for_growth(results, &growth, figure);
    }
}
