/* A job as the controller sees it: the phase of its launch, and the state of its ranks. */
#pragma once

#include "results/results.h"
#include "wire/message.h"

struct job_tree;

struct rank {
    struct job *job;
    uint32_t number; /* in its job */
    uint32_t index;  /* in its job tree */
    uint32_t node;
    int32_t pid; /* once it has started */
    enum rank_state state;
    int32_t wait_status;  /* once it has ended */
    char *ending;         /* `wait_status` in words, once it has ended */
    bool is_out_of_reach; /* its node is gone, or will never start it */
    bool has_lost_server; /* to a `vanish` rule */
    bool has_connected;
    bool is_tool;                 /* it has connected through PMIx_tool_init, under its own name */
    bool has_finalized;           /* since it last connected */
    bool has_given_up_finalizing; /* it ended after a PMIx_Finalize that no upcall had shown */
    bool is_probed;               /* has the probe, which reports every fence that it enters */
    bool is_paused;               /* through job control */
    bool was_stopped;             /* by the harness, for whatever reason */
    bool was_aborted;
    bool is_ready_for_debug;
    uint64_t requested_signals; /* sent to it at a process's request: bit N-1 for signal N */
    bool was_named_deserter;
    bool has_failed; /* a failure names it, whatever its exit status */

    /* Endings that the rank's check has announced, and that are therefore no failures */
    bool may_call_abort;
    bool expects_abort;
    bool expects_to_leave;
    bool expects_to_die;
};

enum job_kind {
    JOB_MAIN,
    JOB_SPAWNED,
    JOB_TOOL, /* one process that connected by itself; we neither start it nor see it end */
};

enum job_phase { JOB_PREPARING, JOB_REGISTERING, JOB_STARTING, JOB_RUNNING, JOB_ENDED };

struct job {
    struct job_tree *tree;
    uint32_t id;
    enum job_kind kind;
    struct job_spec spec;
    struct rank *parent; /* of a spawned job */
    struct rank *ranks;
    uint32_t size;

    enum job_phase phase;
    bool *awaited; /* by node: whether the phase waits for that node's answer */
    uint32_t unanswered;
    uint32_t unsettled; /* ranks that are running or have yet to start */
    bool has_started;   /* all of its ranks have started */
    int32_t dismissal;  /* why we end the job, or PMIX_SUCCESS; if set, its ranks are not blamed */
};

/* Takes ownership of the spec, which has its applications, nodes and directives; fills in the rest,
 * and starts the job. `parent` is NULL for the main job. */
struct job *job_start(struct job_tree *tree, struct job_spec spec, struct rank *parent);

struct rank *job_add_tool(struct job_tree *tree, const struct attr *proc, uint32_t node);
void job_destroy(struct job *job);

/* Handles JOB_PREPARED, JOB_REGISTERED, RANK_STARTED, RANK_UNSTARTED and RANK_ENDED. */
void job_handle(struct job *job, uint32_t node, const struct message *message);

void job_give_up_on_node(struct job *job, uint32_t node, bool is_dead);

/* Starts no more of its ranks, and ends those that run: SIGTERM, then SIGKILL. */
void job_stop(struct job *job);

/* As job_stop, but the ranks' endings do not count as failures. */
void job_dismiss(struct job *job, int32_t reason);

/* What the launch waits for on that node, as in `registering the job`, or NULL. */
const char *job_node_task(const struct job *job, uint32_t node);

/* SIGTERM, then SIGKILL, to ranks of any jobs. */
void ranks_stop(struct job_tree *tree, const struct rank_set *indexes);

/* Whether --may-die names it. */
bool rank_may_die(const struct rank *rank);

bool rank_has_ended(const struct rank *rank);

/* Whether the rank was ended by a signal that a process had requested. */
bool rank_ended_on_request(const struct rank *rank);

/* The exit code as a shell gives it: 128+N after signal N. */
int32_t rank_exit_code(const struct rank *rank);

/* An ended rank's PMIx termination status: PMIX_SUCCESS, PMIX_ERR_JOB_NON_ZERO_TERM, ... */
int32_t rank_termination_status(const struct rank *rank);
