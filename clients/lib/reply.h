/* One result for the blocking and the non-blocking form of a call, so that one check tests both. */
#pragma once

#include "lib/calls.h"

/* A check whose `data` points to `non_blocking` runs its steps with the non-blocking calls. */
extern const bool non_blocking;

bool is_non_blocking(const struct client *c);

struct reply {
    pmix_status_t status;
    const struct attrs *results;
};

struct reply reply_of_call(struct call *call);
struct reply reply_of_results(struct client *c, pmix_status_t status, pmix_info_t *results,
                              size_t count);
