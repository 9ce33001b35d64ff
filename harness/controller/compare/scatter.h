/* Failures that no known defect accounts for, and that come and go. One case says little of them,
 * so they are pooled over all cases that have any. */
#pragma once

#include "compare/subject.h"

enum scatter_verdict {
    SCATTER_CHANCE,    /* NEW has no more of them than chance explains */
    SCATTER_OPEN,      /* more runs may tell */
    SCATTER_UNDECIDED, /* NEW alone has them, but the runs or the time are used up */
    SCATTER_REGRESSION,
};

struct scatter_side {
    size_t runs;
    size_t failures;
};

struct scatter {
    struct scatter_side before;
    struct scatter_side after;
    size_t cases;
    double seconds; /* that the runs after took */
};

/* Whether the subject's case counts towards the pool. */
bool scatter_includes(const struct subject *subject);

/* Sets the names of the pool's cases as keys of `names`, which may be NULL. */
struct scatter scatter_of(const struct evidence *evidence, enum pairing pairing, json_t *names);

enum scatter_verdict scatter_judge(const struct scatter *scatter);
