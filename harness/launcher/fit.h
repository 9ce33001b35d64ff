/* What can run under a launcher, as far as that is known before it starts. */
#pragma once

#include "control/plan.h"
#include "suite/run_record.h"

/* An option of the plan that only our own host can honour, or NULL. */
const char *fit_host_option(const struct plan *plan);

/* Why the case is a skip, or NULL after fitting its own plan to the launcher's nodes. The caller
 * frees the reason. */
char *fit_case(const struct suite_case *suite_case, struct plan *plan,
               const struct launcher *launcher);

/* Starts one small job, so that a launcher that does not work fails once and not in every case.
 * If it fails, the run has a warning that says why, or the signal that ended it. */
bool fit_try_launcher(struct suite_run *run);
