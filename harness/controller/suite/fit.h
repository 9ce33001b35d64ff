/* Decides, before a launcher starts, which cases can run under it. */
#pragma once

#include "cli/options.h"
#include "suite/run_document.h"

/* Returns why the case must be skipped, which the caller frees. Otherwise fits the plan in `own` to
 * the launcher's nodes, and returns NULL. */
char *fit_case(const struct suite_case *suite_case, struct options *own,
               const struct launcher *launcher);

/* The same, for the number of nodes alone. */
char *fit_nodes(const struct suite_case *suite_case, struct plan *plan, uint32_t most);
