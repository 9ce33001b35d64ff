#include "node/subscriptions.h"

static bool is_wanted[PMIX_EVENT_SYS_BASE - PMIX_EVENT_SYS_OTHER + 1];

static void mark(const struct attrs *codes, bool wanted)
{
    for (size_t i = 0; i < codes->count; i++) {
        if (PMIX_SYSTEM_EVENT(codes->items[i].number))
            is_wanted[PMIX_EVENT_SYS_BASE - codes->items[i].number] = wanted;
    }
}

void subscriptions_add(const struct attrs *codes)
{
    mark(codes, true);
}

void subscriptions_remove(const struct attrs *codes)
{
    mark(codes, false);
}

bool subscriptions_admit(int32_t code)
{
    return !PMIX_SYSTEM_EVENT(code) || is_wanted[PMIX_EVENT_SYS_BASE - code];
}
