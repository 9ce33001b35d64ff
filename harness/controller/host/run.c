#include "host/run.h"

#include "host/lane.h"
#include "util/process.h"

#include <event2/event.h>
#include <stdlib.h>

struct run {
    struct results *results;
    int signals;
    struct lane **lanes;
    struct workspace *workspaces; /* of the lanes after the first, by index */
    uint32_t lane_count;          /* that have started */
};

static void on_signal(void *context)
{
    const struct run *run = context;
    const int number = signals_next(run->signals);
    /* A second signal cuts the grace period short. */
    void (*const end)(struct lane *) = run->results->signal ? lane_finish : lane_wind_down;

    if (!run->results->signal)
        run->results->signal = number;
    for (uint32_t i = 0; number && i < run->lane_count; i++)
        end(run->lanes[i]);
}

/* NULL if the workspace cannot be opened, which ends the run. */
static const struct workspace *open_lane_workspace(const struct run *run, const char *logs)
{
    struct workspace *workspace = &run->workspaces[run->lane_count];
    struct error error;

    if (workspace_open_for_case(workspace, logs, &error))
        return workspace;
    results_cannot_judge(run->results, EXIT_HARNESS);
    results_add_failure(
        run->results, NULL,
        &(struct failure){
            .outcome = OUTCOME_ERROR, .rank = NOBODY, .node = NOBODY, .message = error.text});
    return NULL;
}

/* Returns whether any lane has work left. */
static bool follow_lanes(const struct run *run)
{
    bool is_busy = false;

    for (uint32_t i = 0; i < run->lane_count; i++)
        lane_follow_job_tree(run->lanes[i]);
    for (uint32_t i = 0; i < run->lane_count; i++) {
        lane_heed_others(run->lanes[i]);
        is_busy |= !lane_is_over(run->lanes[i]);
    }
    return is_busy;
}

void run_cycles(const struct plan *plan, const struct workspace *workspace, int signals,
                struct results *results)
{
    struct run run = {.results = results,
                      .signals = signals,
                      .lanes = xcalloc(plan->job.lanes, sizeof(struct lane *)),
                      .workspaces = xcalloc(plan->job.lanes, sizeof(struct workspace))};
    struct event_base *loop = loop_create();
    struct watch *interruption = watch_readable(loop, signals, on_signal, &run);
    struct timeline *timeline = NULL;
    struct error error;

    if (plan->shared.trace && plan->shared.out &&
        !(timeline = timeline_create(workspace->logs, plan->job.placement.nodes, &error)))
        results_warn(results, "%s", error.text);
    while (run.lane_count < plan->job.lanes && !results->has_failed) {
        const struct workspace *own =
            run.lane_count ? open_lane_workspace(&run, workspace->logs) : workspace;

        if (!own)
            break;
        run.lanes[run.lane_count] = lane_start(own, run.lane_count, loop, results, timeline);
        run.lane_count++;
    }
    while (follow_lanes(&run))
        event_base_loop(loop, EVLOOP_ONCE);
    for (uint32_t i = 0; i < run.lane_count; i++)
        lane_destroy(run.lanes[i]);
    process_end_descendants();
    for (uint32_t i = 1; i < plan->job.lanes; i++)
        workspace_close(&run.workspaces[i]);
    if (!timeline_destroy(timeline, &error))
        results_warn(results, "%s", error.text);
    watch_destroy(interruption);
    event_base_free(loop);
    free(run.workspaces);
    free(run.lanes);
}
