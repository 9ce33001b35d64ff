/* Latencies and growth on both libraries. A change is reported only if it clearly exceeds the
 * noise. */
#pragma once

#include "compare/evidence.h"

/* With fewer rounds, two equal libraries too often seem to differ by chance. */
enum { TIMED_ROUNDS = 5 };

/* The "timings" and the "growth" of results.json. */
json_t *timings_compared(const struct evidence *evidence);
json_t *growth_compared(const struct evidence *evidence);

/* The cases to run again, as the keys of a new object: those to time in interleaved rounds, and
 * those whose growth differs between the libraries. */
json_t *cases_to_time(const struct evidence *evidence);
json_t *cases_that_grow_otherwise(const struct evidence *evidence);

/* Adds to the "cycles" of results.json the samples of a run's cases that had many cycles. */
void cycles_add(json_t *cycles, const char *label, const json_t *document);
