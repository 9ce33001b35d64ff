/* The main command: runs the plan, judges the run as a whole, and reports it. */
#pragma once

#include "control/plan.h"

/* Returns the exit code. */
int main_job_execute(const struct plan *plan);
