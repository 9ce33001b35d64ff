/* What a check needs of its job, as a client tells the harness. */
#pragma once

#include "abi/callback.h"
#include "util/text.h"

#include <stdint.h>

/* If this variable is set, a client's --list gives needs as NEEDS_ names, and not in prose. */
#define ENV_LIST_NEED_NAMES "HARNESS_LIST_NEED_NAMES"

#define PLAIN_HEAP_NEED "a run without --memcheck"

enum check_need {
    NEEDS_PEER = 1 << 0,      /* a second rank */
    NEEDS_REMOTE = 1 << 1,    /* a second node */
    NEEDS_NEIGHBOUR = 1 << 2, /* two ranks on node 0 */
    NEEDS_ABORT_END = 1 << 3,
    NEEDS_ABORT_NOTIFY = 1 << 4,
    NEEDS_HOST_MONITOR = 1 << 5,
    NEEDS_LIBRARY_MONITOR = 1 << 6,
    NEEDS_OUR_HOST = 1 << 7,   /* no --launcher; implied for a check with a stand-in */
    NEEDS_PLAIN_HEAP = 1 << 8, /* no --memcheck, whose allocator holds on to freed memory */
    NEEDS_OWN_SERVER = 1 << 9, /* it starts one in the clients' library, and tests that alone */
};

/* `needs 2 ranks and 2 nodes`. Adds nothing if there are none. */
void text_add_needs(struct text *text, uint32_t needs);

/* Convert needs to and from ` NEEDS_PEER NEEDS_REMOTE`. Any other word is ignored. */
void text_add_need_names(struct text *text, uint32_t needs);
uint32_t needs_from_names(const char *names);

/* A set of slots that an imitated host has to serve. One more bit stands for what no real host
 * does. */
#define SLOT_BIT(callback) ((uint64_t)1 << (callback))
#define NO_IMITATION SLOT_BIT(CALLBACK_COUNT)

/* Convert such a set to and from ` publish lookup`. Any other word is ignored. */
void text_add_slot_names(struct text *text, uint64_t slots);
uint64_t slots_from_names(const char *names);

/* The reason to skip a check that needs these slots, which the host lacks. The caller frees it. */
char *slots_explain_lack(uint64_t lacking, const char *host);
