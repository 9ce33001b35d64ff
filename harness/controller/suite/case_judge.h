/* Reads the document of a case's job against what the case expects, and against the known defects.
 */
#pragma once

#include "plan/plan.h"
#include "suite/suite.h"

#include <jansson.h>

/* The case's entry for results.json. */
json_t *case_judge(const struct suite_case *suite_case, const struct plan *plan,
                   const json_t *document);

/* The entry of a case whose job never ran: a skip, or an error of the harness. */
json_t *case_entry(const struct suite_case *suite_case, enum outcome outcome, const char *reason);

/* The checks that have a result in the entry, by their full names. */
struct words case_checks_reached(const json_t *entry);

/* Adds a job that ran the checks which a failure had left over. What the case expects of upcalls
 * and rules is for a whole job, so it does not apply. */
void case_judge_later_job(json_t *entry, const struct suite_case *suite_case,
                          const struct plan *plan, const json_t *document);
