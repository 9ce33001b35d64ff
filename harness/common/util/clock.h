/* Time in microseconds on the monotonic clock, which all processes of a run share. */
#pragma once

#include <stdint.h>

int64_t clock_micros(void);
int64_t clock_nanos(void);
double to_seconds(int64_t micros);
