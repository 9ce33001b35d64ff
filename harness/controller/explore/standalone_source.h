/* The pieces of a standalone program. A word after `$` is filled in for each step. */
#pragma once

#include "program/step.h"

/* What a step's source needs ahead of `main`. */
enum helper {
    HELPER_PROCS,
    HELPER_INFO,
    HELPER_STARTED,
    HELPER_ON_DONE,
    HELPER_WAIT,
    HELPER_VALUE,
    HELPER_SHOW,
    HELPER_ON_VALUE,
    HELPER_ON_LOOKUP,
    HELPER_ON_ANSWERS,
    HELPER_ON_GROUP,
    HELPER_HANDLERS,
    HELPER_ON_SPAWNED,
    HELPER_TOOL,
    HELPER_COUNT,
};

struct step_source {
    const char *blocking;
    const char *nonblocking;
    uint64_t helpers;
};

extern const char standalone_preamble[];
extern const char *const helper_sources[HELPER_COUNT];
extern const struct step_source step_sources[STEP_KIND_COUNT];
