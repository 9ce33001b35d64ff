/* A run under --launcher, in place of host/run.h: starts the launcher once for each job. */
#pragma once

#include "results/results.h"
#include "results/workspace.h"

/* As run_cycles. */
void launch_cycles(const struct plan *plan, const struct workspace *workspace, int signals,
                   struct results *results);
