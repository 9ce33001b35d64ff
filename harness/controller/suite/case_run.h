/* One case, in a process of its own: runs its job, and judges that by what the case expects. */
#pragma once

#include "cli/options.h"
#include "suite/suite.h"

#include <jansson.h>

/* The case's entry for results.json, or NULL if a signal ended it. `logs` is its own folder.
 * `time_limit`, unless it is 0, shortens a longer timeout. */
json_t *case_run(const struct suite_case *suite_case, const struct options *run, const char *logs,
                 int64_t time_limit);
