/* Events as a check receives them. A server replays old events to a new handler, so a check uses
 * codes of its own, or picks its events by their source. */
#pragma once

#include "lib/calls.h"

struct inbox;

struct received {
    pmix_status_t code;
    pmix_proc_t source;
    struct attrs info;
};

/* Registers a handler that stores every event with this code, and lets the handler chain go on. The
 * inbox lasts until the client ends. `directives` may be NULL. */
struct inbox *listen_for(struct client *c, pmix_status_t code, const struct directives *directives);

/* As listen_for, for several codes; with none, it registers a default handler. */
struct inbox *listen_for_any(struct client *c, const pmix_status_t codes[], size_t count,
                             const struct directives *directives);

size_t inbox_handler_id(const struct inbox *inbox);

/* Waits for the oldest event not yet taken whose source is in `nspace`, or in any if that is NULL.
 */
const struct received *inbox_take(struct inbox *inbox, const char *nspace);

/* How many events inbox_take could return now, counted after a round trip to the server. */
uint32_t inbox_count(struct inbox *inbox, const char *nspace);

/* A positive event code that follows from the text, so that every rank arrives at the same one. The
 * CODES_A_TEXT codes from it on belong to that text. */
enum { CODES_A_TEXT = 512 };
pmix_status_t event_code_of(const char *text);
