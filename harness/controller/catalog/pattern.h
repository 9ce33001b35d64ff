/* Extended regular expressions, kept as text and compiled at each use: a run uses few of the
 * hundreds that it reads, and compiling them all would take a fifth of a short one's time. */
#pragma once

#include "util/error.h"

bool pattern_is_valid(const char *pattern, struct error *error);

/* Whether it is found in the text. One that is not valid is found nowhere. */
bool pattern_matches(const char *pattern, const char *text);
