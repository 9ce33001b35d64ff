/* --trace under a launcher: has the watch record the host, and reports what it saw. */
#pragma once

#include "plan/plan.h"

struct host_trace {
    char *folder;         /* NULL if the run has no such trace */
    bool is_ours;         /* it did not exist before */
    struct words earlier; /* its files from before the run */
};

/* Does nothing unless the plan has a launcher and --trace. The folder is HARNESS_WATCH_DIR, or else
 * inside `scratch`; that variable is then set for the launchers. */
bool host_trace_begin(struct host_trace *trace, const struct plan *plan, const char *scratch,
                      struct error *error);

/* Writes the host's profile and its recordings into `results`, and adds its breaches to `warnings`.
 * False if no server was recorded, which a warning then explains. */
bool host_trace_end(struct host_trace *trace, const char *results, bool has_passed,
                    struct words *warnings);
