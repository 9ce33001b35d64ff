/* Between PMIx's names for processes and a session's jobs and ranks. Sets hold ranks' indexes. */
#pragma once

#include "control/session.h"
#include "control/state/collective.h"

/* Each gives NULL if there is none. `proc` may be NULL. */
struct job *find_job(const struct session *session, const char *nspace);
struct job *find_job_by_id(const struct session *session, uint32_t id);
struct rank *find_rank(const struct session *session, const struct attr *proc);

/* Adds the ranks that a PMIX_PROC names, or each one of a list; a wildcard is its whole job. False
 * if any is unknown. */
bool resolve_proc(const struct session *session, const struct attr *proc, struct rank_set *ranks);
bool resolve_procs(const struct session *session, const struct attrs *procs,
                   struct rank_set *ranks);

/* The caller frees these. */
struct rank_set ranks_of_job(const struct job *job);
struct rank_set nodes_of_ranks(const struct session *session, const struct rank_set *ranks);

/* `node3` to 3. False for a name that is none of this run's. */
bool find_node(const struct session *session, const char *name, uint32_t *node);

void attrs_add_rank(struct attrs *attrs, const char *key, const struct rank *rank);
void attrs_add_ranks(struct attrs *attrs, const char *key, const struct session *session,
                     const struct rank_set *ranks);

/* `ranks 0-3 and rank 0 of spawned job 7` */
void text_add_ranks(struct text *text, const struct session *session, const struct rank_set *ranks);

struct rank_finder session_rank_finder(const struct session *session);
