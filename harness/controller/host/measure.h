/* A run's samples of its servers, and --max-growth. */
#pragma once

#include "host/cluster.h"
#include "results/results.h"
#include "results/workspace.h"

/* Samples the servers' resource usage. Call it once the current cycle's jobs are deregistered. */
void measure_servers(struct results *results, const struct cluster *cluster,
                     const struct workspace *workspace, double cycle_seconds);

/* For a run that has passed so far: adds a failure for each figure that grew beyond its limit. */
void measure_judge_growth(struct results *results);
