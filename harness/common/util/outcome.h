/* What happened to a case. Clients and results.json use the same names. */
#pragma once

#include <stdbool.h>

enum outcome {
    OUTCOME_PASS,
    OUTCOME_SKIP,
    OUTCOME_FAIL,
    OUTCOME_TIMEOUT,
    OUTCOME_CRASH,
    OUTCOME_ERROR, /* the case could not be judged */
    OUTCOME_COUNT,
};

const char *outcome_name(enum outcome outcome);
bool outcome_from_name(const char *name, enum outcome *outcome);
bool outcome_is_failure(enum outcome outcome);
