/* --memcheck: finding AddressSanitizer's runtime, and putting it into nodes and ranks. */
#pragma once

#include "plan/plan.h"

/* Names the runtime, in place of the search. */
#define ENV_SANITIZER "HARNESS_SANITIZER"

/* Sets `sanitizer` to a runtime that has been seen to report a leak on this machine. */
bool memcheck_prepare(struct shared_plan *shared, struct error *error);

/* Reads the symbols that a case with this program needs, so that the case's process inherits them.
 */
void memcheck_read_symbols(const struct shared_plan *shared, const char *program);

/* Has the processes with this environment write their reports into the scratch folder. Does
 * nothing without --memcheck. */
void memcheck_equip(struct words *env, const struct plan *plan, const char *scratch);
