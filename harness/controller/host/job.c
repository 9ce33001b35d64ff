#include "host/job.h"

#include "host/checks.h"
#include "host/ending.h"
#include "host/places.h"
#include "host/proc_lookup.h"
#include "host/services.h"
#include "results/results_file.h"
#include "util/clock.h"
#include "util/files.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Never reused in a run, so that a namespace is always fresh. */
static uint32_t last_id;

static uint32_t node_count(const struct job_tree *tree)
{
    return tree->context.plan->job.placement.nodes;
}

static struct job *job_create(struct job_tree *tree, enum job_kind kind, struct job_spec spec)
{
    struct job *job = xcalloc(1, sizeof(*job));

    *job = (struct job){.tree = tree,
                        .id = ++last_id,
                        .kind = kind,
                        .spec = spec,
                        .size = spec.nodes.count,
                        .ranks = xcalloc(spec.nodes.count, sizeof(struct rank)),
                        .awaited = xcalloc(node_count(tree), sizeof(bool))};
    job->spec.offset = tree->rank_count;
    tree->jobs = xreallocarray(tree->jobs, tree->job_count + 1, sizeof(struct job *));
    tree->jobs[tree->job_count++] = job;
    tree->ranks = xreallocarray(tree->ranks, tree->rank_count + job->size, sizeof(struct rank *));
    for (uint32_t number = 0; number < job->size; number++) {
        job->ranks[number] = (struct rank){.job = job,
                                           .number = number,
                                           .index = tree->rank_count,
                                           .node = spec.nodes.items[number]};
        tree->ranks[tree->rank_count++] = &job->ranks[number];
        if (kind != JOB_TOOL)
            *rank_slates(&job->ranks[number]) = (struct rank_slates){0};
    }
    return job;
}

struct rank *job_add_tool(struct job_tree *tree, const struct attr *proc, uint32_t node)
{
    struct job *job = job_create(tree, JOB_TOOL,
                                 (struct job_spec){.nspace = xstrdup(proc->text),
                                                   .nodes = {xmemdup(&node, sizeof(node)), 1}});

    job->phase = JOB_RUNNING;
    job->ranks->number = (uint32_t)proc->number;
    job->ranks->state = RANK_RUNNING;
    job->ranks->has_connected = true;
    return job->ranks;
}

void job_destroy(struct job *job)
{
    for (uint32_t number = 0; number < job->size; number++)
        free(job->ranks[number].ending);
    job_spec_free(&job->spec);
    free(job->awaited);
    free(job->ranks);
    free(job);
}

/* Sends the message to the first `nodes` nodes, and awaits their answers. */
static void enter_phase(struct job *job, enum job_phase phase, uint32_t nodes,
                        struct message message)
{
    job->phase = phase;
    job->unanswered = nodes;
    message.job = job->id;
    for (uint32_t node = 0; node < nodes; node++) {
        job->awaited[node] = true;
        cluster_send(job->tree->context.cluster, node, &message);
    }
}

/* Returns whether this was the last answer that `phase` waited for. */
static bool take_answer(struct job *job, enum job_phase phase, uint32_t node)
{
    if (job->phase != phase || !job->awaited[node])
        return false;
    job->awaited[node] = false;
    return --job->unanswered == 0;
}

static struct numbers count_earlier_ranks(const struct job_tree *tree)
{
    const struct numbers earlier = {xcalloc(node_count(tree), sizeof(uint32_t)), node_count(tree)};

    for (uint32_t index = 0; index < tree->rank_count; index++)
        earlier.items[tree->ranks[index]->node] += tree->ranks[index]->job->kind != JOB_TOOL;
    return earlier;
}

struct job *job_start(struct job_tree *tree, struct job_spec spec, struct rank *parent)
{
    const struct plan *plan = tree->context.plan;

    spec.earlier = count_earlier_ranks(tree);
    spec.parent_nspace = xstrdup(parent ? parent->job->spec.nspace : "");
    spec.parent_rank = parent ? parent->number : 0;
    spec.arrays = plan->host.arrays;
    spec.net_test = plan->host.net_test;
    spec.model = plan->host.model;

    struct job *job = job_create(tree, parent ? JOB_SPAWNED : JOB_MAIN, spec);

    job->parent = parent;
    job->spec.nspace = xasprintf("harness.%d.job%u", getpid(), job->id);
    job->spec.log_folder =
        workspace_job_logs(tree->context.workspace, tree->cycle, parent ? job->id : 0);
    job->unsettled = job->size;
    tree->unsettled += job->size;
    enter_phase(job, JOB_PREPARING, 1,
                (struct message){.type = MSG_PREPARE_JOB, .description = {.spec = job->spec}});
    return job;
}

/* Starts the ranks only once every node has registered the job, so that no request for it can come
 * too early. */
static void launch(struct job *job)
{
    struct job_tree *tree = job->tree;
    struct error error;

    if (tree->context.plan->shared.out && !make_folders(job->spec.log_folder, &error)) {
        results_cannot_judge(tree->context.results, EXIT_HARNESS);
        job_tree_fail(tree, OUTCOME_ERROR, NULL, "%s", error.text);
        return;
    }
    TELL_SERVICES(tree, job_registered, job);
    job->phase = JOB_STARTING;
    job->unanswered = job->size;
    cluster_broadcast(tree->context.cluster,
                      &(struct message){.type = MSG_LAUNCH_JOB, .job = job->id});
}

static void count_settled(struct job *job)
{
    job->unsettled--;
    job->tree->unsettled--;
}

static void end_if_settled(struct job *job)
{
    if (job->unsettled || job->phase == JOB_ENDED || job->kind == JOB_TOOL)
        return;
    job->phase = JOB_ENDED;
    TELL_SERVICES(job->tree, job_ended, job);
    /* Stop the other jobs, which could otherwise wait for an aborted job until the deadline. */
    if (job->tree->context.results->has_failed)
        job_tree_stop(job->tree);
}

static void write_off(struct rank *rank)
{
    if (rank_has_ended(rank) || rank->is_out_of_reach)
        return;
    rank->is_out_of_reach = true;
    count_settled(rank->job);
}

void job_give_up_on_node(struct job *job, uint32_t node, bool is_dead)
{
    for (uint32_t number = 0; job->kind != JOB_TOOL && number < job->size; number++) {
        struct rank *rank = &job->ranks[number];

        if (rank->node == node && (is_dead || rank->state != RANK_RUNNING))
            write_off(rank);
    }
}

static struct span span_of(const struct rank *rank)
{
    return (struct span){TRACK_RANKS, rank->node, rank->index};
}

static void begin_span(const struct rank *rank)
{
    const struct job *job = rank->job;
    char *name = job->kind == JOB_SPAWNED ? xasprintf("rank %u of job %u", rank->number, job->id)
                                          : xasprintf("rank %u", rank->number);

    timeline_begin(job->tree->context.timeline, span_of(rank), clock_micros(), name,
                   json_pack("{ss si}", "namespace", job->spec.nspace, "process", rank->pid));
    free(name);
}

static void on_rank_started(struct job *job, const struct message *message)
{
    job->ranks[message->rank].state = RANK_RUNNING;
    job->ranks[message->rank].pid = message->pid;
    begin_span(&job->ranks[message->rank]);
    if (--job->unanswered || job->dismissal)
        return;
    job->phase = JOB_RUNNING;
    job->has_started = true;
    TELL_SERVICES(job->tree, job_started, job);
}

/* A spawn that cannot be carried out is its caller's error, and no failure of the run. */
static void on_rank_unstarted(struct job *job, uint32_t node, const struct message *message)
{
    struct job_tree *tree = job->tree;

    job_give_up_on_node(job, node, false);
    if (job->kind == JOB_SPAWNED && message->trouble.blame == BLAME_USER) {
        /* A check gets the error from PMIx_Spawn, and judges it itself. */
        if (!checks_current_case(tree->checks))
            results_warn(tree->context.results, "a spawn failed: %s", message->trouble.text);
        job_dismiss(job, PMIX_ERR_JOB_FAILED_TO_LAUNCH);
        /* The job may have been dismissed before, with only this node's ranks still outstanding. */
        end_if_settled(job);
        checks_review(tree->checks);
        return;
    }
    results_cannot_judge(tree->context.results,
                         message->trouble.blame == BLAME_USER ? EXIT_USAGE : EXIT_HARNESS);
    job_tree_add_failure(
        tree, NULL,
        (struct failure){.outcome = OUTCOME_ERROR, .node = node, .message = message->trouble.text});
    job_tree_stop(tree);
}

static void on_rank_ended(struct job *job, const struct message *message)
{
    struct rank *rank = &job->ranks[message->rank];

    rank->wait_status = message->ended.wait_status;
    rank->was_stopped = message->ended.stopped;
    rank->state = RANK_COMPLETED;
    count_settled(job);
    if (!ending_judge(rank) || rank->has_failed)
        rank->state = RANK_FAILED;
    timeline_end(job->tree->context.timeline, span_of(rank), clock_micros(),
                 json_pack("{so}", "ending", json_text(rank->ending)));
    TELL_SERVICES(job->tree, rank_ended, rank);
    end_if_settled(job);
    checks_rank_ended(job->tree->checks, rank);
}

void job_handle(struct job *job, uint32_t node, const struct message *message)
{
    switch (message->type) {
    case MSG_JOB_PREPARED:
        job->tree->context.results->has_fabric_component = message->answer.status == PMIX_SUCCESS;
        if (take_answer(job, JOB_PREPARING, node))
            enter_phase(job, JOB_REGISTERING, node_count(job->tree),
                        (struct message){.type = MSG_REGISTER_JOB,
                                         .description = {job->spec, message->answer.data}});
        break;
    case MSG_JOB_REGISTERED:
        if (job->kind == JOB_MAIN)
            cost_lower(&job->tree->context.results->registration, message->cost);
        if (take_answer(job, JOB_REGISTERING, node))
            launch(job);
        break;
    case MSG_RANK_STARTED:
        on_rank_started(job, message);
        break;
    case MSG_RANK_UNSTARTED:
        on_rank_unstarted(job, node, message);
        break;
    default:
        on_rank_ended(job, message);
    }
}

void ranks_stop(struct job_tree *tree, const struct rank_set *indexes)
{
    for (uint32_t at = 0; at < indexes->count;) {
        const struct job *job = tree->ranks[indexes->ranks[at]]->job;
        struct message stop = {.type = MSG_STOP_RANKS, .job = job->id};

        while (at < indexes->count && tree->ranks[indexes->ranks[at]]->job == job)
            rank_set_add(&stop.ranks, tree->ranks[indexes->ranks[at++]]->number);
        cluster_broadcast(tree->context.cluster, &stop);
        rank_set_free(&stop.ranks);
    }
}

void job_stop(struct job *job)
{
    struct rank_set ranks = ranks_of_job(job);

    for (uint32_t number = 0; job->phase < JOB_STARTING && number < job->size; number++)
        write_off(&job->ranks[number]);
    if (job->unsettled)
        ranks_stop(job->tree, &ranks);
    rank_set_free(&ranks);
    end_if_settled(job);
}

void job_dismiss(struct job *job, int32_t reason)
{
    if (job->dismissal || job->phase == JOB_ENDED)
        return;
    job->dismissal = reason;
    job_stop(job);
    checks_review(job->tree->checks);
}

const char *job_node_task(const struct job *job, uint32_t node)
{
    if (job->phase > JOB_REGISTERING || !job->awaited[node])
        return NULL;
    return job->phase == JOB_PREPARING ? "in PMIx_server_setup_application" : "registering the job";
}

bool rank_may_die(const struct rank *rank)
{
    return rank->job->kind == JOB_MAIN &&
           rank_set_has(&rank->job->tree->context.plan->job.may_die, rank->number);
}

bool rank_has_ended(const struct rank *rank)
{
    return rank->state == RANK_COMPLETED || rank->state == RANK_FAILED;
}

bool rank_ended_on_request(const struct rank *rank)
{
    const int number = rank->was_stopped                ? SIGTERM
                       : WIFSIGNALED(rank->wait_status) ? WTERMSIG(rank->wait_status)
                                                        : 0;

    return number && rank->requested_signals >> (number - 1) & 1;
}

int32_t rank_exit_code(const struct rank *rank)
{
    return WIFSIGNALED(rank->wait_status) ? EXIT_SIGNAL_BASE + WTERMSIG(rank->wait_status)
                                          : WEXITSTATUS(rank->wait_status);
}

int32_t rank_termination_status(const struct rank *rank)
{
    if (rank->was_aborted)
        return PMIX_ERR_JOB_ABORTED;
    if (rank->was_stopped)
        return PMIX_ERR_JOB_KILLED_BY_CMD;
    if (WIFSIGNALED(rank->wait_status))
        return rank_ended_on_request(rank) ? PMIX_ERR_JOB_KILLED_BY_CMD
                                           : PMIX_ERR_JOB_ABORTED_BY_SIG;
    if (rank_exit_code(rank))
        return PMIX_ERR_JOB_NON_ZERO_TERM;
    return rank->has_connected && !rank->has_finalized && !rank->has_given_up_finalizing
               ? PMIX_ERR_JOB_TERM_WO_SYNC
               : PMIX_SUCCESS;
}
