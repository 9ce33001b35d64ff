/* What a process holds, as /proc tells it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The memory that is its own, resident or swapped out. False if it has ended. */
bool usage_memory(int32_t pid, uint64_t *kibibytes);
