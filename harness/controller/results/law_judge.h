/* Turns the breaches that the bundled clients noted into results. Each is a case of its own, named
 * `law/LAW/FUNCTION`. */
#pragma once

#include "results/results.h"

/* Call it once the job's processes have ended. */
void law_judge(struct results *results, const char *scratch);
