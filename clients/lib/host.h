/* What a check can ask of the harness, over the rank's own descriptor and so without PMIx. Under a
 * launcher, PMIx stands in for `barrier` and `meet`, and the other requests skip the check. */
#pragma once

#include "lib/client.h"
#include "util/words.h"

#define ALL_NODES UINT32_MAX

/* Waits for all ranks that still run. If another rank fails, this one leaves the check here. */
void barrier(struct client *c);

/* As `barrier`, for use while some rank has a fence of the whole job pending. */
void barrier_beside_fence(struct client *c);

/* A named barrier for `count` ranks of any jobs. */
void meet(struct client *c, const char *name, uint32_t count);

/* Releases the upcalls that a `hold(name)` rule is holding. */
void host_release(const char *name);

/* Tells the harness that an abort, early exit or death is intended. `what` is an EXPECT_ value of
 * wire/record.h. */
void host_announce(const char *what);

/* Moves the clock by which the host enforces PMIX_TIMEOUT. */
void host_advance_clock(uint32_t seconds);

struct upcall_query {
    const char *callback; /* a slot counts together with its newer form */
    uint32_t node;        /* or ALL_NODES */
    const char *contains; /* in the arguments as --trace shows them; may be NULL */
    uint32_t at_least;    /* waits until the host has served that many */
};

struct upcall_count {
    uint32_t count;     /* since this check began */
    const char *latest; /* the arguments of the last one */
};

struct upcall_count host_upcalls(struct client *c, struct upcall_query query);

/* Sends one of a service's records, and gives the fields of the reply after REPLY_GO. Both lists
 * end with NULL. */
char *const *host_ask(struct client *c, const char *const fields[]);

/* For client.c. A rank that loses the harness exits. `reply` may be NULL. */
bool host_connect(void);
void host_tell(const char *const fields[]);
bool host_request(const char *const fields[], struct words *reply);
