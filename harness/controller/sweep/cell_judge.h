/* Turns the document of a sweep's job into an entry of the sweep's results.json. */
#pragma once

#include <jansson.h>

/* The clean run must pass, as any job must. */
json_t *judge_clean_run(const json_t *job);

/* A cell may end in any way but a crash of the program, or a hang after an error. */
json_t *judge_cell(const json_t *job);

/* Stands in for the document of a job that the harness could not run. */
json_t *job_that_never_ran(const char *cause);
