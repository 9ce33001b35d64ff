/* A server's resource usage, read from /proc and its scratch folder. */
#pragma once

#include "measure/growth.h"

/* The process's RssAnon, RssShmem and VmSwap together. False if the process has ended. */
bool usage_memory(int32_t pid, uint64_t *kibibytes);

/* False if the process has ended, or /proc does not show it. */
bool usage_measure(int32_t pid, const char *scratch, struct usage *usage);
