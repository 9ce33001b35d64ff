/* Which ranks run on which node. Each node holds a block of consecutive ranks. */
#pragma once

#include "util/error.h"
#include "util/text.h"

#include <stdint.h>

enum { MAX_RANKS = 16384, MAX_NODES = 512 };

/* The limit for a main job and all that it spawns. A PMIX_NODE_RANK has 16 bits. */
enum { MAX_JOB_TREE_RANKS = 60000 };

/* The PMIX_HOSTNAME of a simulated node, given its number. */
#define NODE_NAME_FORMAT "node%u"

struct placement {
    uint32_t size;
    uint32_t nodes;
    uint32_t first[MAX_NODES + 1]; /* each node's lowest rank, then the size */
};

/* What the user gave: 0 or NULL for what they left out. */
struct placement_request {
    uint32_t ranks;
    uint32_t nodes;
    const char *per_node; /* `4` or `3,1,2` */
};

bool placement_plan(struct placement *placement, struct placement_request request,
                    struct error *error);

uint32_t placement_node_of(const struct placement *placement, uint32_t rank);
uint32_t placement_count(const struct placement *placement, uint32_t node);

/* The form that `placement_parse` reads back: every node's count, as in `3,1,2`. */
void text_add_placement(struct text *text, const struct placement *placement);
bool placement_parse(struct placement *placement, const char *counts);
