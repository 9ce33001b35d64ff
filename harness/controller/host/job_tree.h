/* A job tree is a main job with the jobs that it spawns and the tools that attach, from the main
 * job's registration until all have ended. A cycle has one job tree, or several if a check leaves
 * its job unusable (`uses_up_job`). */
#pragma once

#include "host/cluster.h"
#include "host/host_clock.h"
#include "host/job.h"
#include "host/state/named_sets.h"
#include "host/timeline.h"
#include "plan/plan.h"
#include "results/check_judge.h"
#include "results/workspace.h"

/* What a job tree needs from its run. */
struct job_tree_context {
    const struct plan *plan;
    const struct workspace *workspace;
    const struct words *rank_env; /* what every rank's environment starts from */
    struct event_base *loop;
    struct cluster *cluster;
    struct results *results;
    struct upcall_log *upcalls;
    struct timeline *timeline; /* or NULL */
};

struct job_tree {
    struct job_tree_context context;
    uint32_t cycle;
    struct job **jobs; /* the main job first */
    uint32_t job_count;
    struct rank **ranks; /* of all jobs, by `index`. The main job's indexes are its ranks. */
    uint32_t rank_count;
    uint32_t unsettled; /* ranks that are running or have yet to start */
    bool is_stopping;
    bool is_spoiled;      /* a known defect hit: the cycle goes on with a new job and servers */
    bool wants_successor; /* its client has checks left for a fresh job */
    bool is_in_last_check;

    struct named_sets groups;
    struct named_sets psets;
    bool withholds_main_pset; /* a shortcut: servers are not told of it while it is the only set */
    struct host_clock *clock;
    struct checks *checks;
    struct requests *requests;
    struct node_commands *commands;
    void **services; /* each service's state, in the order of services[] */
};

/* Starts the main job. */
struct job_tree *job_tree_create(struct job_tree_context context, uint32_t cycle);
void job_tree_destroy(struct job_tree *tree);

/* Handles a node's message about jobs, ranks or their requests. */
void job_tree_handle(struct job_tree *tree, uint32_t node, const struct message *message);

/* Call it when the node has ended (`is_dead`), or will start no more ranks. */
void job_tree_give_up_on_node(struct job_tree *tree, uint32_t node, bool is_dead);

/* Ends every rank: SIGTERM, then SIGKILL. */
void job_tree_stop(struct job_tree *tree);

/* Ends the job tree because of a known defect of the check in progress. */
void job_tree_spoil(struct job_tree *tree);

/* Names the rank, its job and its node in a failure. `rank` may be NULL. */
void failure_set_rank(struct failure *failure, const struct rank *rank);

/* Acts on the consequence of a failure that has been judged already. `rank` may be NULL. */
void job_tree_follow_failure(struct job_tree *tree, struct rank *rank,
                             enum consequence consequence);

/* Adds a failure to the check in progress, or else to the program. If a known defect accounts for
 * it, the run has not failed. `rank` may be NULL; it replaces the failure's own. */
void job_tree_add_failure(struct job_tree *tree, struct rank *rank, struct failure failure);

/* Adds the failure `rank N <what>`, and stops the job tree. `rank` may be NULL. */
void job_tree_fail(struct job_tree *tree, enum outcome outcome, struct rank *rank,
                   const char *format, ...) PRINTF_LIKE(4);

/* Call it once no rank runs or has yet to start. Makes the last judgements, and copies the ranks'
 * states to the results. */
void job_tree_conclude(struct job_tree *tree);
