/* Which ranks run on which node. Each node holds a block of consecutive ranks. */
#pragma once

#include "util/error.h"
#include "util/text.h"

#include <stdint.h>

enum { MAX_RANKS = 16384, MAX_NODES = 512 };

/* The limit for a main job and all that it spawns. A PMIX_NODE_RANK has 16 bits. */
enum { MAX_JOB_TREE_RANKS = 60000 };

/* The limits for a job of which only a part runs. */
enum { MAX_JOB_RANKS = 1048576, MAX_JOB_NODES = 16384 };

/* What the harness calls a simulated node, given its number. */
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

/* The ranks and nodes that a main job is registered with besides those of its placement, and that
 * never run. They come after the others, and the ranks are spread evenly in blocks. */
struct absent_part {
    uint32_t ranks;
    uint32_t nodes;
};

/* `whole` gives the size of the whole job, or 0 for what the user left out. */
bool absent_part_plan(struct absent_part *absent, const struct placement *placement,
                      struct placement_request whole, struct error *error);

/* The ranks on one of those nodes, counted from 0, are those from here to the next node's first. */
uint32_t absent_part_first(struct absent_part absent, uint32_t node);

/* A node's PMIX_HOSTNAME. In the pattern, `{n}` stands for its number, and `{nnn}` for that in
 * three digits. NULL or "" gives NODE_NAME_FORMAT. The caller frees the name. */
char *node_host_name(const char *pattern, uint32_t node);
