#include "util/outcome.h"

#include <string.h>

static const char *const names[OUTCOME_COUNT] = {
    [OUTCOME_PASS] = "pass",       [OUTCOME_SKIP] = "skip",   [OUTCOME_FAIL] = "fail",
    [OUTCOME_TIMEOUT] = "timeout", [OUTCOME_CRASH] = "crash", [OUTCOME_ERROR] = "error",
};

const char *outcome_name(enum outcome outcome)
{
    return names[outcome];
}

bool outcome_from_name(const char *name, enum outcome *outcome)
{
    for (*outcome = OUTCOME_PASS; *outcome < OUTCOME_COUNT; (*outcome)++) {
        if (strcmp(names[*outcome], name) == 0)
            return true;
    }
    return false;
}

bool outcome_is_failure(enum outcome outcome)
{
    return outcome != OUTCOME_PASS && outcome != OUTCOME_SKIP;
}
