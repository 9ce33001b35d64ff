/* A small generator whose sequence is the same on every machine, so that a seed reruns a run. */
#pragma once

#include <stdint.h>

uint64_t random_next(uint64_t *state);

/* Uniform in [0, 1). */
double random_fraction(uint64_t *state);
