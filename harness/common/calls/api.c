#include "calls/api.h"

#include <string.h>

#define API_ROW(name, upcall, parameters, arguments) [API_##name] = {"PMIx_" #name, upcall},

static const struct {
    const char *name;
    enum callback upcall;
} functions[FIRST_UPCALL] = {[NO_CROSSING] = {NULL, NO_UPCALL},
                             [BARRIER_FENCE] = {"the PMIx_Fence of a barrier", CALLBACK_FENCE},
                             [OUTPUT_WAIT] = {"the wait for pulled output", CALLBACK_IOF_PULL},
                             [EVENT_WAIT] = {"the wait for an event", CALLBACK_NOTIFY_EVENT},
                             ALL_FUNCTIONS(API_ROW)};

enum crossing crossing_of_upcall(enum callback callback)
{
    return (enum crossing)(FIRST_UPCALL + callback);
}

enum crossing crossing_of_reply(enum callback callback)
{
    return (enum crossing)(FIRST_REPLY + callback);
}

const char *crossing_function(enum crossing crossing)
{
    return crossing < FIRST_UPCALL ? functions[crossing].name : NULL;
}

enum crossing crossing_from_function(const char *name)
{
    for (enum crossing crossing = NO_CROSSING + 1; crossing < FIRST_UPCALL; crossing++) {
        if (strcmp(functions[crossing].name, name) == 0)
            return crossing;
    }
    return NO_CROSSING;
}

bool crossing_leads_to(enum crossing crossing, enum callback callback)
{
    return crossing < FIRST_UPCALL && functions[crossing].upcall == callback_older_form(callback);
}

void text_add_crossing(struct text *text, enum crossing crossing)
{
    if (crossing >= FIRST_REPLY)
        text_printf(text, "the %s reply", callback_name((enum callback)(crossing - FIRST_REPLY)));
    else if (crossing >= FIRST_UPCALL)
        text_printf(text, "the %s upcall", callback_name((enum callback)(crossing - FIRST_UPCALL)));
    else
        text_add(text, crossing ? functions[crossing].name : "any PMIx call");
}
