/* A run from start to end: starts the nodes, takes them through the cycles, and stops them. */
#pragma once

#include "plan/plan.h"
#include "results/results.h"
#include "results/workspace.h"

/* Puts every outcome in `results`, and leaves no process of the run behind. `signals` is a
 * descriptor that delivers the signals that end the run early. */
void run_cycles(const struct plan *plan, const struct workspace *workspace, int signals,
                struct results *results);
