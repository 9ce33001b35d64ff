/* A run from start to end: starts the nodes, takes them through the cycles, and stops them. */
#pragma once

#include "control/plan.h"
#include "control/workspace.h"
#include "report/results.h"

/* Whatever happens is in `results` afterwards, and no process of the run is left. `signals`
 * delivers those that end it early. */
void run_cycles(const struct plan *plan, const struct workspace *workspace, int signals,
                struct results *results);
