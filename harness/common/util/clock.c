#include "util/clock.h"

#include "util/number.h"

#include <time.h>

int64_t clock_nanos(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * MICROS_PER_SECOND * 1000 + now.tv_nsec;
}

int64_t clock_micros(void)
{
    return clock_nanos() / 1000;
}

double to_seconds(int64_t micros)
{
    return (double)micros / MICROS_PER_SECOND;
}
