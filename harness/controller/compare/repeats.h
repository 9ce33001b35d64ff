/* Which cases are rerun to confirm a difference. */
#pragma once

#include "compare/evidence.h"

/* The cases to rerun in repeat number `round` of this pairing, as the keys of a new object. */
json_t *cases_to_repeat(const json_t *findings, const struct evidence *evidence,
                        enum pairing pairing, uint32_t round);
