/* A server's resource usage, read from /proc and its scratch folder. */
#pragma once

#include "measure/growth.h"

/* False if the process has ended, or /proc does not show it. */
bool usage_measure(int32_t pid, const char *scratch, struct usage *usage);
