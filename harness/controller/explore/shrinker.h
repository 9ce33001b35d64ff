/* Cuts an experiment down to the least that still shows a symptom. */
#pragma once

#include "explore/lab.h"

struct recurrence {
    uint32_t shown;
    uint32_t runs;
};

struct shrinking {
    const struct lab *lab;
    struct experiment experiment; /* the smallest so far */
    json_t *symptom;              /* as that showed it */
    struct recurrence recurrence;
    bool is_interrupted;
    bool is_minimal; /* no single cut was left when it ended */
};

/* The time that repeating one experiment may take, in time limits of one program. */
enum { RERUNS_IN_TIMEOUTS = 8 };

int64_t shrinking_deadline(const struct shrinking *shrinking, uint32_t timeouts);

/* Call these in a process of the pool. */
void shrink(struct shrinking *shrinking);

/* Runs the experiment once. If the symptom shows, returns the job's document; otherwise NULL. */
json_t *shrinking_rerun(struct shrinking *shrinking, struct run_conditions conditions);

/* How many runs make it unlikely that a symptom which recurs so often fails to show. */
uint32_t recurrence_tries(struct recurrence recurrence);
