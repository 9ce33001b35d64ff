/* A lane is one set of servers that runs its share of the cycles: with N lanes, every Nth cycle. */
#pragma once

#include "host/timeline.h"
#include "results/results.h"
#include "results/workspace.h"
#include "util/loop.h"

struct lane;

/* Starts the lane's nodes. The workspace's scratch folder is for this lane alone. `timeline` may be
 * NULL. */
struct lane *lane_start(const struct workspace *workspace, uint32_t index, struct event_base *loop,
                        struct results *results, struct timeline *timeline);

/* Kills any nodes that are left. */
void lane_destroy(struct lane *lane);

/* Advances the lane's phase to match its job tree's state. Call it between iterations of the event
 * loop, where no link or timer of the job tree is in use. */
void lane_follow_job_tree(struct lane *lane);

/* Ends an idle lane once the run has failed or was interrupted. A cycle that has begun goes on:
 * killing a client while it connects can wreck its server, which would add a false failure. */
void lane_heed_others(struct lane *lane);

/* Ends the lane early, but first stops its running ranks with SIGTERM and the grace period. */
void lane_wind_down(struct lane *lane);

/* Ends the lane at once. */
void lane_finish(struct lane *lane);

bool lane_is_over(const struct lane *lane);
