/* A run's samples of its servers, and --max-growth. */
#pragma once

#include "control/cluster.h"
#include "control/workspace.h"
#include "report/results.h"

/* Once the current cycle's jobs are retired. */
void measure_servers(struct results *results, const struct cluster *cluster,
                     const struct workspace *workspace, double cycle_seconds);

/* False if the plan limits growth but has too few cycles to show any. */
bool measure_can_judge(const struct plan *plan, struct error *error);

/* For a run that has passed so far: adds a failure for each figure that grew beyond its limit. */
void measure_judge_growth(struct results *results);
