/* Maps PMIx process names to a job tree's jobs and ranks, and back. A rank_set here holds each
 * rank's `index`. */
#pragma once

#include "host/job_tree.h"
#include "host/state/collective.h"

/* Each gives NULL if there is none. `proc` may be NULL. */
struct job *find_job(const struct job_tree *tree, const char *nspace);
struct job *find_job_by_id(const struct job_tree *tree, uint32_t id);
struct rank *find_rank(const struct job_tree *tree, const struct attr *proc);

/* Adds the ranks that a PMIX_PROC, or a list of them, names; a wildcard names its whole job. False
 * if any is unknown. */
bool resolve_proc(const struct job_tree *tree, const struct attr *proc, struct rank_set *ranks);
bool resolve_procs(const struct job_tree *tree, const struct attrs *procs, struct rank_set *ranks);

/* The caller frees these. */
struct rank_set ranks_of_job(const struct job *job);
struct rank_set nodes_of_ranks(const struct job_tree *tree, const struct rank_set *ranks);

/* `node3` or its alias to 3. False for a name that is none of this run's. */
bool find_node(const struct job_tree *tree, const char *name, uint32_t *node);

void attrs_add_rank(struct attrs *attrs, const char *key, const struct rank *rank);
void attrs_add_ranks(struct attrs *attrs, const char *key, const struct job_tree *tree,
                     const struct rank_set *ranks);

/* `ranks 0-3 and rank 0 of spawned job 7` */
void text_add_ranks(struct text *text, const struct job_tree *tree, const struct rank_set *ranks);

struct rank_finder job_tree_rank_finder(const struct job_tree *tree);
