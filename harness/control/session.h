/* A main job, the jobs that it spawns and the tools that visit, from its registration until all
 * have ended. A cycle has one session, or several if a check uses its job up. */
#pragma once

#include "control/cluster.h"
#include "control/host_clock.h"
#include "control/job.h"
#include "control/plan.h"
#include "control/state/named_sets.h"
#include "control/workspace.h"
#include "measure/timeline.h"

/* What a session needs from its run. */
struct session_context {
    const struct plan *plan;
    const struct workspace *workspace;
    const struct words *rank_env; /* what every rank's environment starts from */
    struct event_base *loop;
    struct cluster *cluster;
    struct results *results;
    struct upcall_log *upcalls;
    struct timeline *timeline; /* or NULL */
};

struct session {
    struct session_context context;
    uint32_t cycle;
    struct job **jobs; /* the main job first */
    uint32_t job_count;
    struct rank **ranks; /* of all jobs, by `index`. The main job's indexes are its ranks. */
    uint32_t rank_count;
    uint32_t unsettled; /* ranks that run, or have yet to */
    bool is_stopping;
    bool is_spoiled;      /* by a known defect: the cycle goes on afresh, on fresh servers */
    bool wants_successor; /* its client has checks left for a fresh job */
    bool is_in_last_check;

    struct named_sets groups;
    struct named_sets psets;
    bool withholds_main_pset; /* from the servers, while it is the only set: a shortcut */
    struct host_clock *clock;
    struct checks *checks;
    struct requests *requests;
    struct orders *orders;
    void **services; /* the state of each */
};

/* Starts the main job. */
struct session *session_create(struct session_context context, uint32_t cycle);
void session_destroy(struct session *session);

/* Takes what a node says about jobs, ranks and their requests. */
void session_handle(struct session *session, uint32_t node, const struct message *message);

/* The node has ended (`is_dead`), or will start no more ranks. */
void session_give_up_on_node(struct session *session, uint32_t node, bool is_dead);

/* Ends every rank: SIGTERM, then SIGKILL. */
void session_stop(struct session *session);

/* Ends the session because of a known defect of the check in progress. */
void session_spoil(struct session *session);

/* Records a failure against the check in progress, or else the program. If a known defect accounts
 * for it, the run has not failed. `rank` may be NULL; it replaces the failure's own. */
void session_record(struct session *session, struct rank *rank, struct failure failure);

/* Records `rank N <what>`, and stops the session. `rank` may be NULL. */
void session_fail(struct session *session, enum outcome outcome, struct rank *rank,
                  const char *format, ...) PRINTF_LIKE(4);

/* Once every rank has settled: the last judgements, and the ranks' states for the results. */
void session_conclude(struct session *session);
