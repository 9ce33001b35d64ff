/* How long the calls took that clients have timed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TIMED_CALL_COUNT = 6, MOST_DURATIONS = 10000 };

struct durations {
    uint64_t count;
    double *kept; /* all, or a uniform choice of MOST_DURATIONS */
};

/* Start with `= {0}`. */
struct timings {
    struct durations calls[TIMED_CALL_COUNT];
    uint64_t chance;
};

struct timing {
    const char *call;
    uint64_t count;
    double median; /* seconds, like p99; 0 if `count` is 0 */
    double p99;
};

/* `nanoseconds` are numbers separated by spaces. False if they are not, or the call is unknown. */
bool timings_add(struct timings *timings, const char *call, const char *nanoseconds);

struct timing timings_at(const struct timings *timings, size_t index);
void timings_free(struct timings *timings);
