#include "host/state/output_routes.h"

#include <stdlib.h>
#include <string.h>

void routes_add(struct output_routes *routes, struct output_route route)
{
    routes->items = xreallocarray(routes->items, routes->count + 1, sizeof(route));
    routes->items[routes->count++] = route;
}

void routes_stop_pulls(struct output_routes *routes, uint32_t node)
{
    size_t kept = 0;

    for (size_t i = 0; i < routes->count; i++) {
        if (!routes->items[i].is_pull || routes->items[i].node != node)
            routes->items[kept++] = routes->items[i];
    }
    routes->count = kept;
}

void routes_free(struct output_routes *routes)
{
    free(routes->items);
    *routes = (struct output_routes){0};
}

static uint32_t channels_of(const struct output_route *route, const pmix_proc_t *source)
{
    const pmix_proc_t *wanted = &route->source;
    const bool covers = (!*wanted->nspace || strcmp(wanted->nspace, source->nspace) == 0) &&
                        (wanted->rank == PMIX_RANK_WILDCARD || wanted->rank == source->rank);

    return covers ? route->channels : 0;
}

uint32_t routes_channels(const struct output_routes *routes, const pmix_proc_t *source)
{
    uint32_t channels = 0;

    for (size_t i = 0; i < routes->count; i++)
        channels |= channels_of(&routes->items[i], source);
    return channels;
}

struct rank_set routes_nodes(const struct output_routes *routes, const pmix_proc_t *source,
                             uint32_t channel)
{
    struct rank_set nodes = {0};

    for (size_t i = 0; i < routes->count; i++) {
        if (channels_of(&routes->items[i], source) & channel)
            rank_set_add(&nodes, routes->items[i].node);
    }
    return nodes;
}
