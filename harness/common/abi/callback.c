#include "abi/callback.h"

#include "util/alloc.h"

#include <string.h>

#define RESULT (TRAIT_PAYLOAD | TRAIT_NEEDS_PAYLOAD)

static const struct {
    const char *name;
    uint32_t traits;
} slots[CALLBACK_COUNT] = {
    [CALLBACK_CLIENT_CONNECTED] = {"client_connected", 0},
    [CALLBACK_CLIENT_FINALIZED] = {"client_finalized", 0},
    [CALLBACK_ABORT] = {"abort", 0},
    [CALLBACK_FENCE] = {"fence_nb", TRAIT_PAYLOAD},
    [CALLBACK_DMODEX] = {"direct_modex", RESULT},
    [CALLBACK_PUBLISH] = {"publish", 0},
    [CALLBACK_LOOKUP] = {"lookup", RESULT},
    [CALLBACK_UNPUBLISH] = {"unpublish", 0},
    [CALLBACK_SPAWN] = {"spawn", RESULT},
    [CALLBACK_CONNECT] = {"connect", 0},
    [CALLBACK_DISCONNECT] = {"disconnect", 0},
    [CALLBACK_REGISTER_EVENTS] = {"register_events", TRAIT_NO_RANK},
    [CALLBACK_DEREGISTER_EVENTS] = {"deregister_events", TRAIT_NEVER_CALLED | TRAIT_NO_RANK},
    [CALLBACK_LISTENER] = {"listener", TRAIT_NEVER_CALLED | TRAIT_NO_RANK | TRAIT_NO_LATER_REPLY},
    [CALLBACK_NOTIFY_EVENT] = {"notify_event", 0},
    [CALLBACK_QUERY] = {"query", RESULT | TRAIT_NO_RANK},
    [CALLBACK_TOOL_CONNECTED] = {"tool_connected", RESULT | TRAIT_RETURNS_VOID | TRAIT_NO_RANK},
    [CALLBACK_LOG] = {"log", TRAIT_RETURNS_VOID},
    [CALLBACK_ALLOCATE] = {"allocate", RESULT},
    [CALLBACK_JOB_CONTROL] = {"job_control", TRAIT_PAYLOAD},
    [CALLBACK_MONITOR] = {"monitor", RESULT},
    [CALLBACK_GET_CREDENTIAL] = {"get_credential", RESULT},
    [CALLBACK_VALIDATE_CREDENTIAL] = {"validate_credential", RESULT},
    [CALLBACK_IOF_PULL] = {"iof_pull", TRAIT_NO_LATER_REPLY | TRAIT_NO_RANK},
    [CALLBACK_PUSH_STDIN] = {"push_stdin", 0},
    [CALLBACK_GROUP] = {"group", TRAIT_PAYLOAD},
    [CALLBACK_FABRIC] = {"fabric", RESULT},
    [CALLBACK_CLIENT_CONNECTED2] = {"client_connected2", 0},
    [CALLBACK_TOOL_CONNECTED2] = {"tool_connected2", RESULT | TRAIT_NO_RANK},
    [CALLBACK_LOG2] = {"log2", 0},
    [CALLBACK_SESSION_CONTROL] = {"session_control", TRAIT_PAYLOAD},
    [CALLBACK_RESOURCE_BLOCK] = {"resource_block", 0},
};

static const struct {
    const char *name;
    enum callback callback;
} aliases[] = {{"fence", CALLBACK_FENCE}, {"dmodex", CALLBACK_DMODEX}};

const char *callback_name(enum callback callback)
{
    return slots[callback].name;
}

bool callback_has(enum callback callback, enum callback_trait trait)
{
    return slots[callback].traits & trait;
}

enum callback callback_older_form(enum callback callback)
{
    switch (callback) {
    case CALLBACK_CLIENT_CONNECTED2:
        return CALLBACK_CLIENT_CONNECTED;
    case CALLBACK_TOOL_CONNECTED2:
        return CALLBACK_TOOL_CONNECTED;
    case CALLBACK_LOG2:
        return CALLBACK_LOG;
    default:
        return callback;
    }
}

const char *callback_name_at(size_t index)
{
    if (index < CALLBACK_COUNT)
        return slots[index].name;
    index -= CALLBACK_COUNT;
    return index < COUNT_OF(aliases) ? aliases[index].name : NULL;
}

bool callback_from_name(const char *name, enum callback *callback)
{
    for (size_t i = 0; callback_name_at(i); i++) {
        if (strcmp(callback_name_at(i), name) == 0) {
            *callback =
                i < CALLBACK_COUNT ? (enum callback)i : aliases[i - CALLBACK_COUNT].callback;
            return true;
        }
    }
    return false;
}
