/* Medians and percentiles. */
#pragma once

#include <stddef.h>

void sort_reals(double values[], size_t count);

/* The smallest value that `percent` percent of the values do not exceed. `count` must not be 0. */
double quantile(const double sorted[], size_t count, size_t percent);
