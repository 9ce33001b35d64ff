/* The crossings between a process and libpmix: its calls, and in a server also the upcalls and the
 * replies to them. */
#pragma once

#include "abi/callback.h"
#include "calls/api_table.h"
#include "util/text.h"

#define API_ENUMERATOR(name, upcall, parameters, arguments) API_##name,

enum crossing {
    NO_CROSSING,
    ALL_FUNCTIONS(API_ENUMERATOR) EVENT_WAIT, /* a bundled client waits for a handler to run */
    OUTPUT_WAIT,                              /* or for output that it has pulled */
    BARRIER_FENCE,                            /* it waits for the other ranks, under a launcher */
    FIRST_UPCALL,
    FIRST_REPLY = FIRST_UPCALL + CALLBACK_COUNT,
    CROSSING_COUNT = FIRST_REPLY + CALLBACK_COUNT,
};

enum crossing crossing_of_upcall(enum callback callback);
enum crossing crossing_of_reply(enum callback callback);

/* `PMIx_Fence`; NULL for a crossing that is no call. */
const char *crossing_function(enum crossing crossing);

/* NO_CROSSING if no tracked function has that name. */
enum crossing crossing_from_function(const char *name);

/* Whether the call can make a server use that slot, in its older or its newer form. */
bool crossing_leads_to(enum crossing crossing, enum callback callback);

/* `PMIx_Fence`, `the fence_nb upcall` or `the fence_nb reply` */
void text_add_crossing(struct text *text, enum crossing crossing);
