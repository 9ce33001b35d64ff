/* What a sweep needs to know of a job: where its upcalls came from, and what became of the first
 * fault that a rule caused. */
#pragma once

#include "abi/callback.h"

#include <jansson.h>

#define NO_SOURCE_RANK UINT32_MAX

/* The upcalls that one rule's selectors would match. */
struct upcall_source {
    enum callback callback;
    uint32_t node;
    uint32_t rank; /* that they are about, or NO_SOURCE_RANK */
    uint32_t count;
};

struct fault_trail {
    struct upcall_source *sources; /* in the order of their first upcalls */
    size_t source_count;
    bool was_unheard; /* the library did not wait for the reply */
    bool was_told;    /* the job hung, and had been told of an error */
};

/* Adds `source.count` to its source. */
void fault_trail_add(struct fault_trail *trail, struct upcall_source source);
void fault_trail_free(struct fault_trail *trail);

/* NULL for a trail that holds nothing. */
json_t *fault_trail_to_json(const struct fault_trail *trail);

/* Accepts NULL. */
struct fault_trail fault_trail_from_json(const json_t *object);
