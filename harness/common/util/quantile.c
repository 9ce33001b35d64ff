#include "util/quantile.h"

#include <stdlib.h>

static int compare_reals(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;

    return (a > b) - (a < b);
}

void sort_reals(double values[], size_t count)
{
    qsort(values, count, sizeof(*values), compare_reals);
}

double quantile(const double sorted[], size_t count, size_t percent)
{
    const size_t place = (count * percent + 99) / 100;

    return sorted[place ? place - 1 : 0];
}
