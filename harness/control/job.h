/* One cycle's job, as the controller sees it: its ranks, and whether each ended as it should. */
#pragma once

#include "control/cluster.h"
#include "control/host_clock.h"
#include "control/plan.h"
#include "report/results.h"

struct upcall_log;

/* What a job needs from its run. */
struct job_context {
    const struct plan *plan;
    struct event_base *loop;
    struct cluster *cluster;
    struct results *results;
    struct upcall_log *upcalls;
};

struct rank {
    enum rank_state state;
    uint32_t node;
    char *ending;         /* once it has ended: how */
    bool is_out_of_reach; /* its node is gone, or will never start it */
    bool has_connected;
    bool has_finalized; /* since it last connected */
    bool is_probed;     /* so we hear of every fence that it enters */
    bool was_aborted;
    bool was_named_deserter;
    bool has_failed; /* a failure names it, whatever its exit status */

    /* What its check has announced, so that it is no failure */
    bool may_call_abort;
    bool expects_abort;
    bool expects_to_leave;
};

struct job {
    struct job_context context;
    uint32_t id;
    uint32_t cycle;
    char *nspace;
    const struct placement *placement;
    struct rank *ranks;
    uint32_t unsettled; /* ranks that run, or have yet to */
    bool is_stopping;
    bool is_spoiled; /* by a known defect: the cycle goes on in a fresh job, on fresh servers */

    struct host_clock *clock;
    struct fences *fences;
    struct dmodexes *dmodexes;
    struct aborts *aborts;
    struct checks *checks;
};

struct job *job_create(struct job_context context, uint32_t id);
void job_destroy(struct job *job);

/* Takes what a node says about the job's ranks and their requests. */
void job_handle(struct job *job, uint32_t node, const struct message *message);

/* The node has ended (`is_dead`), or will start no more ranks. */
void job_give_up_on_node(struct job *job, uint32_t node, bool is_dead);

/* Ends every rank: SIGTERM, then SIGKILL. */
void job_stop(struct job *job);

/* Records a failure against the check in progress, or else the program. If a known defect
 * accounts for it, the run has not failed. */
void job_record(struct job *job, struct failure failure);

/* Records `rank N <what>`, and stops the job. */
void job_fail(struct job *job, enum outcome outcome, uint32_t rank, const char *format, ...)
    PRINTF_LIKE(4);

/* Completes a node's upcall. */
void job_answer(struct job *job, uint32_t node, uint64_t id, struct msg_answer answer);

/* Once every rank has settled: the last judgements, and the ranks' states for the results. */
void job_conclude(struct job *job);

bool rank_has_ended(const struct rank *rank);
