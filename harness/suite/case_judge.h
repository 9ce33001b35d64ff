/* Reads the record of a case's job against what the case expects, and against the known defects. */
#pragma once

#include "control/plan.h"
#include "suite/suite.h"

#include <jansson.h>

/* The case's entry for results.json. The first `own_rules` of the plan are the case's. */
json_t *case_judge(const struct suite_case *suite_case, const struct plan *plan, uint32_t own_rules,
                   const json_t *record);

/* The entry of a case whose job never ran: a skip, or an error of the harness. */
json_t *case_entry(const struct suite_case *suite_case, enum outcome outcome, const char *reason);
