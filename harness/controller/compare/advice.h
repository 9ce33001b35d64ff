/* Makes regressions easier to act on: which jobs they stop, and the ways out. */
#pragma once

#include "compare/evidence.h"
#include "compare/trials.h"

void advice_add(json_t *findings, const struct evidence *evidence, struct trials *trials);
