/* Decides which cases can run under an imitated host. */
#pragma once

#include "suite/suite.h"

/* Returns why the case must be skipped, which the caller frees, or NULL. `plan` is the case's own,
 * with its host settled, and is fitted to --launcher-nodes. */
char *imitation_fit_case(const struct suite_case *suite_case, struct plan *plan,
                         bool is_own_choice);
