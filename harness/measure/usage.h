/* What a server holds, as /proc and its scratch folder tell it. */
#pragma once

#include "measure/growth.h"

/* The memory that is its own, resident or swapped out. False if it has ended. */
bool usage_memory(int32_t pid, uint64_t *kibibytes);

/* False if it has ended, or /proc does not show it. */
bool usage_measure(int32_t pid, const char *scratch, struct usage *usage);
