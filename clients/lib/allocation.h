/* Requests for allocations. */
#pragma once

#include "lib/reply.h"

/* `directives` may be NULL. */
struct reply request_allocation(struct client *c, pmix_alloc_directive_t operation,
                                const struct directives *directives);
struct directives *node_count(struct client *c, struct directives *list, uint64_t count);

/* Adds the PMIX_ALLOC_ID that the reply holds. */
struct directives *allocation_of(struct client *c, struct directives *list, struct reply granted);
