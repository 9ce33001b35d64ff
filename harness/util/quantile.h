/* Medians and percentiles. */
#pragma once

#include <stddef.h>

void sort_reals(double values[], size_t count);

/* The least of the values that `percent` of them do not exceed. There must be one or more. */
double quantile(const double sorted[], size_t count, size_t percent);
