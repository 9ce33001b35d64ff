/* The PMIX ERROR lines that a case prints on NEW, and did not on OLD. */
#pragma once

#include "compare/groups.h"

/* One warning can appear in every case. Only this many of its cases are reported in full, and
 * rerun. */
enum { EXAMPLES_PER_WARNING = 3 };

void library_warnings_compare(struct groups *groups, const struct subject *subject);

/* Call it after the last case. A warning that did not recur in repeats is unstable. */
void library_warnings_settle(struct groups *groups);
