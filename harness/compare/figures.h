/* Latencies and growth on both libraries. A change is named only if it stands clear of the noise.
 */
#pragma once

#include "compare/evidence.h"

/* With fewer, the rounds of two equal libraries separate by chance too often. */
enum { TIMED_ROUNDS = 5 };

/* The "timings" and the "growth" of results.json. */
json_t *timings_compared(const struct evidence *evidence);
json_t *growth_compared(const struct evidence *evidence);

/* The cases whose figures call for interleaved rounds, as the keys of a new object. */
json_t *cases_to_time(const struct evidence *evidence);
json_t *cases_that_grow_otherwise(const struct evidence *evidence);

/* Adds to the "cycles" of results.json the samples of a run's cases that had many cycles. */
void cycles_add(json_t *cycles, const char *label, const json_t *record);
