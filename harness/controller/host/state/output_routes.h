/* Which nodes want which output. A route holds its source by name, so it can be added before that
 * job exists. Start with `= {0}`. */
#pragma once

#include "util/rank_set.h"

#include <pmix_common.h>

struct output_route {
    pmix_proc_t source; /* the rank may be the wildcard; an empty namespace is any */
    uint32_t channels;
    uint32_t node;
    bool is_pull; /* false for a spawn's PMIX_FWD_ route, which cannot be stopped */
};

struct output_routes {
    struct output_route *items;
    size_t count;
};

void routes_add(struct output_routes *routes, struct output_route route);
void routes_stop_pulls(struct output_routes *routes, uint32_t node);
void routes_free(struct output_routes *routes);

/* The mask of this process's channels that any node wants. */
uint32_t routes_channels(const struct output_routes *routes, const pmix_proc_t *source);

/* The nodes that want this channel of the process. The caller frees the set. */
struct rank_set routes_nodes(const struct output_routes *routes, const pmix_proc_t *source,
                             uint32_t channel);
