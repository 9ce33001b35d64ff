/* The last line of a comparison: SAFE only if the evidence leaves no doubt. */
#pragma once

#include "compare/evidence.h"
#include "util/text.h"

/* `keys` has the findings and the sides. `broke_off` is the exit code of whatever ended the
 * comparison early, or 0. Returns the exit code. */
int upgrade_verdict(struct text *verdict, const json_t *keys, const struct evidence *evidence,
                    int broke_off);

/* Whether OLD and NEW are two names for one library, so that there is nothing to compare. */
bool sides_are_one_file(const struct evidence *evidence);
