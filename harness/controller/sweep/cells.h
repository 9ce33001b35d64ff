/* The cells of a sweep. Each is one fault at one upcall of the clean run, as a rule. */
#pragma once

#include "measure/fault_trail.h"
#include "plan/plan.h"

#define NO_VICTIM UINT32_MAX

struct cell {
    char *name; /* CALLBACK/FAULT-OCCURRENCE */
    enum callback callback;
    const char *fault;
    const char *occurrence; /* first, middle or last */
    char *rule;
    uint32_t victim;   /* the rank that the rule kills, or NO_VICTIM */
    bool likely_hangs; /* and so had better start early */
};

struct cells {
    struct cell *items; /* by callback, then occurrence, then fault */
    size_t count;
};

/* The name of each fault in turn; NULL past the last. */
const char *fault_name_at(size_t index);

struct cells cells_plan(const struct fault_trail *clean, const struct plan *plan);
void cells_free(struct cells *cells);
