/* Decides, sample by sample, when a monitored file has stalled. */
#pragma once

#include "wire/attr.h"

#include <sys/stat.h>

struct file_watch {
    bool by_size;
    bool by_access;
    bool by_modification;
    int64_t period; /* microseconds */
    int64_t allowed_misses;

    int64_t misses; /* in a row */
    struct stat last;
};

/* Reads the PMIX_MONITOR_FILE_ directives. False unless they give a period and one of size, access
 * and modification. Here and below, `file` is zeroed for a missing file. */
bool file_watch_start(struct file_watch *watch, const struct attrs *directives,
                      const struct stat *file);

/* True once for each stall: at the sample that exceeds `allowed_misses`. */
bool file_watch_sample(struct file_watch *watch, const struct stat *file);
