/* The main command: runs the plan, judges the run as a whole, and reports it. */
#pragma once

#include "control/plan.h"

#include <jansson.h>

/* Returns the exit code. */
int main_job_execute(const struct plan *plan);

/* The same job for a suite's case, whose own process this must be. Gives its record, and neither
 * writes nor shows it. Whether the rules fired is left to the case to judge. */
json_t *main_job_for_case(const struct plan *plan, const char *logs);
