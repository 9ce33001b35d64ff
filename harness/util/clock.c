#include "util/clock.h"

#include "util/number.h"

#include <time.h>

int64_t clock_micros(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * MICROS_PER_SECOND + now.tv_nsec / 1000;
}

double to_seconds(int64_t micros)
{
    return (double)micros / MICROS_PER_SECOND;
}
