/* The main command: runs the plan, judges the run as a whole, and reports it. */
#pragma once

#include "plan/plan.h"

#include <jansson.h>

/* Returns the exit code. */
int main_job_execute(const struct plan *plan);

/* Runs the job of a suite's case; call it in the case's own process. Returns the job's document,
 * and neither writes nor shows it. Whether the rules fired is left to the case to judge. */
json_t *main_job_for_case(const struct plan *plan, const char *logs);
