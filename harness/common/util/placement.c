#include "util/placement.h"

#include "util/number.h"
#include "util/words.h"

#include <string.h>

static bool add_node(struct placement *placement, uint32_t count, struct error *error)
{
    if (placement->nodes == MAX_NODES)
        return FAIL(error, "the placement needs more than the limit of %d nodes", MAX_NODES);
    if (count > MAX_RANKS - placement->size)
        return FAIL(error, "the placement has more than the limit of %d ranks", MAX_RANKS);
    placement->size += count;
    placement->first[++placement->nodes] = placement->size;
    return true;
}

static bool spread_evenly(struct placement *placement, struct placement_request request,
                          struct error *error)
{
    const uint32_t nodes = request.nodes ? request.nodes : 1;
    const uint32_t ranks = request.ranks ? request.ranks : nodes;

    if (ranks < nodes)
        return FAIL(error, "-n %u is too few for -N %u: every node needs a rank", ranks, nodes);
    for (uint32_t node = 0; node < nodes; node++) {
        if (!add_node(placement, ranks / nodes + (node < ranks % nodes), error))
            return false;
    }
    return true;
}

/* Fills one node after another; the last takes what is left of -n. */
static bool fill_nodes(struct placement *placement, struct placement_request request,
                       uint32_t per_node, struct error *error)
{
    uint64_t left = request.ranks;

    if (!left)
        left = (uint64_t)per_node * (request.nodes ? request.nodes : 1);
    while (left) {
        const uint32_t count = left < per_node ? (uint32_t)left : per_node;

        if (!add_node(placement, count, error))
            return false;
        left -= count;
    }
    return true;
}

static bool follow_counts(struct placement *placement, struct placement_request request,
                          struct error *error)
{
    struct words counts = words_split(request.per_node, ',');
    bool valid = true;

    for (size_t i = 0; valid && i < counts.count; i++) {
        uint32_t count = 0;

        if (!parse_u32(counts.items[i], MAX_RANKS, &count) || !count)
            valid = FAIL(error, "--ppn %s: '%s' is not a whole number from 1 to %d",
                         request.per_node, counts.items[i], MAX_RANKS);
        else if (counts.count == 1)
            valid = fill_nodes(placement, request, count, error);
        else
            valid = add_node(placement, count, error);
    }
    words_free(&counts);
    return valid;
}

bool placement_plan(struct placement *placement, struct placement_request request,
                    struct error *error)
{
    *placement = (struct placement){0};
    if (!request.per_node)
        return spread_evenly(placement, request, error);
    if (!follow_counts(placement, request, error))
        return false;
    if (request.ranks && request.ranks != placement->size)
        return FAIL(error, "--ppn %s places %u ranks, but -n asks for %u", request.per_node,
                    placement->size, request.ranks);
    if (request.nodes && request.nodes != placement->nodes)
        return FAIL(error, "--ppn %s puts %u rank%s on %u node%s, but -N asks for %u",
                    request.per_node, placement->size, plural(placement->size), placement->nodes,
                    plural(placement->nodes), request.nodes);
    return true;
}

uint32_t placement_node_of(const struct placement *placement, uint32_t rank)
{
    uint32_t low = 0;
    uint32_t high = placement->nodes;

    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;

        if (placement->first[middle] <= rank)
            low = middle;
        else
            high = middle;
    }
    return low;
}

uint32_t placement_count(const struct placement *placement, uint32_t node)
{
    return placement->first[node + 1] - placement->first[node];
}

void text_add_placement(struct text *text, const struct placement *placement)
{
    for (uint32_t node = 0; node < placement->nodes; node++)
        text_printf(text, "%s%u", node ? "," : "", placement_count(placement, node));
}

bool placement_parse(struct placement *placement, const char *counts)
{
    struct error ignored;

    return placement_plan(placement, (struct placement_request){.per_node = counts}, &ignored);
}

bool absent_part_plan(struct absent_part *absent, const struct placement *placement,
                      struct placement_request whole, struct error *error)
{
    enum { USUAL_PER_NODE = 128, MOST_PER_NODE = UINT16_MAX };

    if ((whole.ranks && whole.ranks < placement->size) ||
        (whole.nodes && whole.nodes < placement->nodes))
        return FAIL(
            error, "the whole job cannot be smaller than the %u rank%s on %u node%s that run",
            placement->size, plural(placement->size), placement->nodes, plural(placement->nodes));
    absent->nodes = whole.nodes ? whole.nodes - placement->nodes : 0;
    absent->ranks = whole.ranks ? whole.ranks - placement->size : absent->nodes;
    if (!whole.nodes)
        absent->nodes = (absent->ranks + USUAL_PER_NODE - 1) / USUAL_PER_NODE;
    return (absent->ranks >= absent->nodes &&
            absent->ranks <= (uint64_t)absent->nodes * MOST_PER_NODE) ||
           FAIL(error,
                "the %u ranks that do not run cannot go on the %u nodes that do not run: "
                "each of those takes from 1 to %d",
                absent->ranks, absent->nodes, MOST_PER_NODE);
}

uint32_t absent_part_first(struct absent_part absent, uint32_t node)
{
    const uint32_t larger = absent.ranks % absent.nodes;

    return node * (absent.ranks / absent.nodes) + (node < larger ? node : larger);
}

char *node_host_name(const char *pattern, uint32_t node)
{
    const char *open = pattern ? strchr(pattern, '{') : NULL;
    const char *close = open ? strchr(open, '}') : NULL;

    if (!close)
        return xasprintf(NODE_NAME_FORMAT, node);
    return xasprintf("%.*s%0*u%s", (int)(open - pattern), pattern, (int)(close - open - 1), node,
                     close + 1);
}
