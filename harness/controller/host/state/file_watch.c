#include "host/state/file_watch.h"

#include "util/number.h"

/* The Standard types two of the three PMIX_MONITOR_FILE_ criteria as strings, so a string counts as
 * true. */
static bool asks_for(const struct attrs *directives, const char *sign)
{
    return attrs_flag(directives, sign) || attrs_string(directives, sign);
}

bool file_watch_start(struct file_watch *watch, const struct attrs *directives,
                      const struct stat *file)
{
    const int64_t seconds = attrs_number(directives, PMIX_MONITOR_FILE_CHECK_TIME, 0);

    if (seconds <= 0 || seconds > UINT32_MAX)
        return false;
    *watch =
        (struct file_watch){.by_size = asks_for(directives, PMIX_MONITOR_FILE_SIZE),
                            .by_access = asks_for(directives, PMIX_MONITOR_FILE_ACCESS),
                            .by_modification = asks_for(directives, PMIX_MONITOR_FILE_MODIFY),
                            .period = seconds * MICROS_PER_SECOND,
                            .allowed_misses = attrs_number(directives, PMIX_MONITOR_FILE_DROPS, 0),
                            .last = *file};
    return watch->allowed_misses >= 0 &&
           (watch->by_size || watch->by_access || watch->by_modification);
}

static bool differ(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec || a.tv_nsec != b.tv_nsec;
}

bool file_watch_sample(struct file_watch *watch, const struct stat *file)
{
    const bool is_alive = (watch->by_size && file->st_size > watch->last.st_size) ||
                          (watch->by_access && differ(file->st_atim, watch->last.st_atim)) ||
                          (watch->by_modification && differ(file->st_mtim, watch->last.st_mtim));

    watch->last = *file;
    watch->misses = is_alive ? 0 : watch->misses + 1;
    return watch->misses - 1 == watch->allowed_misses;
}
