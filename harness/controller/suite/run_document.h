/* The results.json of a run of suites. */
#pragma once

#include "plan/plan.h"
#include "suite/selection.h"

#include <jansson.h>

struct suite_run {
    const struct plan *plan;
    const struct selection *selection;
    json_t **entries; /* by case; NULL until it has finished */
    const char *logs;
    struct words warnings;
    int64_t start;
    int signal;
    bool lacks_trace; /* that --trace asked for */
    bool is_final;
};

json_t *run_document(const struct suite_run *run);
