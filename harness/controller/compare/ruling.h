/* The rule of a comparison: what changed in a case or a check, given all its runs on both sides.
 * docs/upgrades.md states it in words. */
#pragma once

#include "catalog/weight.h"
#include "results/change.h"
#include "util/outcome.h"

enum standing {
    ABSENT,
    SKIPPED,     /* for the job's shape, the suite or the machine */
    UNTESTABLE,  /* skipped for a limit of the harness */
    UNSUPPORTED, /* skipped for a reason in the library */
    PASSED,
    KNOWN,       /* failed as a known defect says */
    UNEXPLAINED, /* failed otherwise */
};

/* One run of the case or check. */
struct attempt {
    enum standing standing;
    enum outcome outcome; /* of a failure: a crash or a hang if any part of it was one */
    const char *defect;   /* with KNOWN, as are the rest */
    enum severity severity;
    bool is_intermittent;
};

/* At least one. */
struct attempts {
    const struct attempt *runs;
    size_t count;
};

/* So many runs on each side tell an intermittent defect that is new from one that is on both. */
enum { RUNS_TO_JUDGE_A_RACE = 6 };

struct ruling {
    enum change change;
    bool needs_more_runs; /* it is unstable only because there are too few */
};

bool attempt_has_failed(const struct attempt *attempt);
bool attempt_is_worse(const struct attempt *after, const struct attempt *before);

/* A bundled case is known to be sound, so its failure on both sides is the same defect of both.
 * Any other may be broken itself, and then shows nothing. */
struct ruling rule_on(struct attempts before, struct attempts after, bool is_bundled);
