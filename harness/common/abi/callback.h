/* The slots of pmix_server_module_t, and what the library lets a host do in each. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In the order of the module in OpenPMIx 6.1. */
enum callback {
    CALLBACK_CLIENT_CONNECTED,
    CALLBACK_CLIENT_FINALIZED,
    CALLBACK_ABORT,
    CALLBACK_FENCE,
    CALLBACK_DMODEX,
    CALLBACK_PUBLISH,
    CALLBACK_LOOKUP,
    CALLBACK_UNPUBLISH,
    CALLBACK_SPAWN,
    CALLBACK_CONNECT,
    CALLBACK_DISCONNECT,
    CALLBACK_REGISTER_EVENTS,
    CALLBACK_DEREGISTER_EVENTS,
    CALLBACK_LISTENER,
    CALLBACK_NOTIFY_EVENT,
    CALLBACK_QUERY,
    CALLBACK_TOOL_CONNECTED,
    CALLBACK_LOG,
    CALLBACK_ALLOCATE,
    CALLBACK_JOB_CONTROL,
    CALLBACK_MONITOR,
    CALLBACK_GET_CREDENTIAL,
    CALLBACK_VALIDATE_CREDENTIAL,
    CALLBACK_IOF_PULL,
    CALLBACK_PUSH_STDIN,
    CALLBACK_GROUP,
    CALLBACK_FABRIC,
    CALLBACK_CLIENT_CONNECTED2,
    CALLBACK_TOOL_CONNECTED2,
    CALLBACK_LOG2,
    CALLBACK_SESSION_CONTROL,
    CALLBACK_RESOURCE_BLOCK,
    CALLBACK_COUNT,
};

enum callback_trait {
    TRAIT_NEVER_CALLED = 1 << 0,   /* by any release up to 6.1 */
    TRAIT_RETURNS_VOID = 1 << 1,   /* so `refuse` and `done` do not apply */
    TRAIT_PAYLOAD = 1 << 2,        /* the reply can carry data */
    TRAIT_NEEDS_PAYLOAD = 1 << 3,  /* a successful reply must carry data */
    TRAIT_NO_LATER_REPLY = 1 << 4, /* the return value is the only safe answer */
    TRAIT_NO_RANK = 1 << 5,        /* the upcall names no process */
};

const char *callback_name(enum callback callback);
bool callback_has(enum callback callback, enum callback_trait trait);

/* Three slots have a newer form, such as `log2` for `log`, which libpmix prefers. Maps a newer form
 * to its older one, and any other slot to itself. */
enum callback callback_older_form(enum callback callback);

/* Accepts the field names, and `fence` and `dmodex`. */
bool callback_from_name(const char *name, enum callback *callback);

/* Every accepted name in turn; NULL past the last. */
const char *callback_name_at(size_t index);
