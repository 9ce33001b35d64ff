/* Which nodes want which output. A route names its source, so it can precede the job. Start with
 * `= {0}`. */
#pragma once

#include "util/rank_set.h"

#include <pmix_common.h>

struct output_route {
    pmix_proc_t source; /* the rank may be the wildcard; an empty namespace is any */
    uint32_t channels;
    uint32_t node;
    bool is_pull; /* and not a spawn's, which nothing can stop */
};

struct output_routes {
    struct output_route *items;
    size_t count;
};

void routes_add(struct output_routes *routes, struct output_route route);
void routes_stop_pulls(struct output_routes *routes, uint32_t node);
void routes_free(struct output_routes *routes);

/* All that anybody wants of this process. */
uint32_t routes_channels(const struct output_routes *routes, const pmix_proc_t *source);

/* The caller frees it. */
struct rank_set routes_nodes(const struct output_routes *routes, const pmix_proc_t *source,
                             uint32_t channel);
