/* The jobs registered with this node's server. */
#pragma once

#include "node/rank.h"
#include "util/placement.h"
#include "util/queue.h"

#include <pmix_common.h>

struct job {
    TAILQ_ENTRY(job) link;
    uint32_t id;
    char *nspace;
    struct placement placement;
    char *path;
    struct words argv;
    char *folder;        /* PMIX_NSDIR */
    struct words env;    /* what the node adds for every rank */
    struct rank **ranks; /* the local ones, in order */
    uint32_t local_count;
    struct watch *retirement;
};

/* These answer the controller's messages of the same names. */
void job_register(const struct message *message);
void job_launch(const struct message *message);
void job_stop_ranks(const struct message *message);
void job_retire(const struct message *message);

/* Reaps the children that have ended. */
void jobs_reap(void);

/* Each gives NULL if there is none. */
struct job *job_by_id(uint32_t id);
struct job *job_by_nspace(const char *nspace);
struct rank *job_local_rank(const struct job *job, uint32_t rank);

/* The one job that all of `procs` belong to, with their ranks; NULL if any is not a rank of it. */
struct job *job_resolve(const pmix_proc_t procs[], size_t count, struct rank_set *ranks);

pmix_proc_t job_proc(const struct job *job, pmix_rank_t rank);

/* A local rank's PMIX_PROCDIR. The caller frees it. */
char *job_rank_folder(const struct job *job, uint32_t rank);
