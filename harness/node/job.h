/* The jobs registered with this node's server. Every job is registered on every node, and stays
 * until its cycle ends. */
#pragma once

#include "node/rank.h"
#include "util/queue.h"

struct job {
    TAILQ_ENTRY(job) link;
    uint32_t id;
    struct job_spec spec;
    char *folder;          /* PMIX_NSDIR */
    struct words env;      /* what the node adds for every rank */
    struct rank_set local; /* the numbers of the ranks that run here */
    struct rank **ranks;   /* in the order of `local` */
};

/* These answer the controller's messages of the same names. */
void job_register(const struct message *message);
void job_launch(const struct message *message);
void job_stop_ranks(const struct message *message);
void jobs_retire(void);

/* Reaps the children that have ended. */
void jobs_reap(void);

/* Each gives NULL if there is none. */
struct job *job_main(void);
struct job *job_by_id(uint32_t id);
struct job *job_by_nspace(const char *nspace);
struct rank *job_local_rank(const struct job *job, uint32_t rank);
struct rank *job_find_local_rank(const struct attr *proc);

pmix_proc_t job_proc(const struct job *job, pmix_rank_t rank);

/* A local rank's PMIX_PROCDIR. The caller frees it. */
char *job_rank_folder(const struct job *job, uint32_t rank);
