/* Where the ranks of a job are, with those that are registered and never run. */
#pragma once

#include "util/rank_set.h"
#include "wire/job_spec.h"

struct job_map {
    const struct job_spec *spec;
    uint32_t size;
    uint32_t *node_of;        /* by rank */
    struct rank_set *on_node; /* by node of the session, so some may be empty */
    uint32_t session_nodes;
    uint32_t used_nodes;
};

struct job_map job_map_create(const struct job_spec *spec);
void job_map_free(struct job_map *map);

/* The caller frees these texts. */

/* `node0,node1`: all nodes of the session, or only those with ranks of the job. */
char *job_map_node_list(const struct job_map *map, bool is_of_session);

/* `0,1,2`, for one node */
char *job_map_peers(const struct job_map *map, uint32_t index);

/* `0,1;2,3` */
char *job_map_ranks_by_node(const struct job_map *map);

/* `(vector,(0,2,4),(2,1,3))`: blocks of a first node, a number of nodes and the ranks on each. */
char *job_map_anl(const struct job_map *map);
