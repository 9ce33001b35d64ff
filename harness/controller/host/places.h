/* Reads the call board: where a job tree's ranks and servers are, for the text of a failure. */
#pragma once

#include "host/job_tree.h"

struct rank_slates *rank_slates(const struct rank *rank);

/* Of the rank's own process. It is unknown if nothing tracked the rank's calls. */
bool rank_place(const struct rank *rank, struct call_place *place);

/* Of the process that the rank waits for, which may be one that it started. */
struct call_place rank_waiting_place(const struct rank *rank);

struct call_place server_place(const struct cluster *cluster, uint32_t node);

/* Adds `ranks 0-1 in PMIx_Fence, rank 2 after PMIx_Get` to a list that commas separate. Ranks
 * whose place is unknown are left out. */
void text_add_rank_places(struct text *list, const struct job_tree *tree,
                          const struct rank_set *ranks);

/* Adds `the server of node 0 stuck after the fence_nb reply` to such a list. */
void text_add_stuck_server(struct text *list, const struct cluster *cluster, uint32_t node);
