/* How the cost of a launch grows with the job, on both libraries. */
#pragma once

#include "compare/evidence.h"

/* The "scale" of results.json: a series of sizes for each program and host that had a big job. */
json_t *scale_compared(const struct evidence *evidence);
