/* Whether a failure may be the work of a rule, so that no known defect may excuse it. */
#pragma once

#include "host/job_tree.h"

/* The text of a rule that may have caused the failure, or NULL. The rules that the check in
 * progress needs are part of its test, and do not count. `rank` may be NULL. */
const char *suspect_rule(const struct job_tree *tree, const struct rank *rank,
                         enum outcome outcome);
