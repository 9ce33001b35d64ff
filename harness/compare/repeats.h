/* Which differences must show again before they are believed. */
#pragma once

#include "compare/evidence.h"

/* Those for repeat number `round` of this pairing, as the keys of a new object. */
json_t *cases_to_repeat(const json_t *findings, enum pairing pairing, uint32_t round);
