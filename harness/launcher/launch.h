/* A run under a launcher: in place of run.h, it starts that command for each job. */
#pragma once

#include "control/workspace.h"
#include "report/results.h"

/* As run_cycles. */
void launch_cycles(const struct plan *plan, const struct workspace *workspace, int signals,
                   struct results *results);
