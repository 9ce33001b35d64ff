/* Whether the machine can hold a job. Short of descriptors, processes or disk space, libpmix fails
 * or hangs in ways that would be taken for its own defects. */
#pragma once

#include "report/results.h"

/* Lifts the descriptor limit as far as it goes. False if that is too low for any job at all. */
bool capacity_allows_start(struct error *error);

/* Descriptors and processes, before the job starts. */
bool capacity_allows_job(const struct plan *plan, struct error *error);

/* As many of the `wanted` cases at a time as there is room for, and at least one. */
uint32_t capacity_limit_workers(uint32_t wanted);

/* How much space a library wants is its own affair, so this is asked after the job: if anything
 * failed while `scratch` had no room, the run has learnt nothing. */
void capacity_review_failures(struct results *results, const char *scratch);
