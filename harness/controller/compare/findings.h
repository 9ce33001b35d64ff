/* How the cases differ between the libraries, grouped by cause. */
#pragma once

#include "compare/evidence.h"

/* The "findings" of results.json, the gravest kind first. */
json_t *findings_of(const struct evidence *evidence);

/* Whether an argument of --accept matches any of the findings. */
bool findings_meet_pattern(const json_t *findings, const char *pattern);
