/* Turns the sanitizer's reports into results. Each leak or memory error is a case of its own, whose
 * name starts with MEMORY_AREA and goes on with its known defect, or else with its site. */
#pragma once

#include "results/results.h"

/* Call it once the job's processes have ended. */
void memory_judge(struct results *results, const char *scratch);
