/* Whether the machine can hold a job. Short of descriptors, processes or disk space, libpmix fails
 * or hangs in ways that would be taken for its own defects. */
#pragma once

#include "results/results.h"

/* Lifts the descriptor limit as far as it goes. False if that is too low for any job at all. */
bool capacity_allows_start(struct error *error);

/* Whether the limits on descriptors and processes allow the job. Call it before the job starts. */
bool capacity_allows_job(const struct plan *plan, struct error *error);

/* How many cases can run at a time: as many of `wanted` as the limits allow, and at least one. */
uint32_t capacity_limit_workers(uint32_t wanted);

/* Call it after the job, since a library's need for disk space cannot be predicted. If anything
 * failed while `scratch` had no room, the run is not judged. */
void capacity_review_failures(struct results *results, const char *scratch);
