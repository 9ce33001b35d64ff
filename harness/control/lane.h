/* One set of servers, taken through its share of a run's cycles. With N lanes, each has every Nth.
 */
#pragma once

#include "control/workspace.h"
#include "measure/timeline.h"
#include "report/results.h"
#include "util/loop.h"

struct lane;

/* Starts its nodes. The workspace's scratch folder is for this lane alone. `timeline` may be NULL.
 */
struct lane *lane_start(const struct workspace *workspace, uint32_t index, struct event_base *loop,
                        struct results *results, struct timeline *timeline);

/* Kills any nodes that are left. */
void lane_destroy(struct lane *lane);

/* Moves on from whatever the loop's last turn brought about. Call it between turns, where no link
 * or timer of the session is in use. */
void lane_follow_session(struct lane *lane);

/* Ends an idle lane once another has ended the run. A cycle that has begun goes on: killing a
 * client while it connects can wreck its server, which would add a false failure. */
void lane_heed_others(struct lane *lane);

/* Ends it early, but lets running ranks go in good order first. */
void lane_wind_down(struct lane *lane);

/* Ends it at once. */
void lane_finish(struct lane *lane);

bool lane_is_over(const struct lane *lane);
