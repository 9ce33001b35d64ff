#include "util/skip_cause.h"

#include "util/alloc.h"

#include <fnmatch.h>

enum skip_cause skip_cause_of(const char *reason)
{
    static const struct {
        const char *pattern;
        enum skip_cause cause;
    } causes[] = {
        {OUR_LIMIT_REASON "*", SKIP_BY_HARNESS},
        {"needs * with this server", SKIP_BY_LIBRARY},
        {"needs *", SKIP_BY_SETTING},
        {OTHER_SERVERS_REASON "*", SKIP_BY_SETTING},
        {"the machine *", SKIP_BY_SETTING},
    };

    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (fnmatch(causes[i].pattern, reason, 0) == 0)
            return causes[i].cause;
    }
    return SKIP_BY_LIBRARY;
}
