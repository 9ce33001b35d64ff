/* How the cost of a launch grows with the job, on both libraries. */
#pragma once

#include "compare/evidence.h"

/* The "scale" of results.json: a series for each program and host that ran at several sizes. */
json_t *scale_compared(const struct evidence *evidence);
