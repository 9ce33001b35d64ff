#include "control/job.h"

#include "control/abort.h"
#include "control/checks.h"
#include "control/dmodex.h"
#include "control/fence.h"
#include "control/records.h"
#include "control/upcall_log.h"
#include "report/live.h"
#include "rule/engine.h"
#include "util/process.h"
#include "wire/frame.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

struct job *job_create(struct job_context context, uint32_t id)
{
    struct job *job = xcalloc(1, sizeof(*job));

    job->context = context;
    job->id = id;
    job->cycle = context.results->cycles_run;
    job->nspace = xasprintf("harness.%d.job%u", getpid(), id);
    job->placement = &context.plan->placement;
    job->unsettled = job->placement->size;
    job->ranks = xcalloc(job->placement->size, sizeof(*job->ranks));
    for (uint32_t rank = 0; rank < job->placement->size; rank++)
        job->ranks[rank].node = placement_node_of(job->placement, rank);
    job->clock = host_clock_create(context.loop);
    job->fences = fences_create(job);
    job->dmodexes = dmodexes_create(job);
    job->aborts = aborts_create(job);
    job->checks = checks_create(job);
    return job;
}

void job_destroy(struct job *job)
{
    checks_destroy(job->checks);
    aborts_destroy(job->aborts);
    dmodexes_destroy(job->dmodexes);
    fences_destroy(job->fences);
    host_clock_destroy(job->clock);
    for (uint32_t rank = 0; rank < job->placement->size; rank++)
        free(job->ranks[rank].ending);
    free(job->ranks);
    free(job->nspace);
    free(job);
}

bool rank_has_ended(const struct rank *rank)
{
    return rank->state == RANK_COMPLETED || rank->state == RANK_FAILED;
}

void job_stop(struct job *job)
{
    struct message stop = {.type = MSG_STOP_RANKS, .job = job->id};

    if (job->is_stopping)
        return;
    job->is_stopping = true;
    rank_set_add_range(&stop.request.ranks, 0, job->placement->size);
    cluster_broadcast(job->context.cluster, &stop);
    rank_set_free(&stop.request.ranks);
}

void job_record(struct job *job, struct failure failure)
{
    struct results *results = job->context.results;
    struct test_case *current = checks_current_case(job->checks);

    /* Whatever else goes wrong in a spoiled job follows from the same defect. */
    if (job->is_spoiled)
        return;
    failure.cycle = job->cycle;
    if (failure.rank != NOBODY)
        failure.node = job->ranks[failure.rank].node;

    const struct defect *defect = current ? results_excuse(results, current, &failure) : NULL;

    if (!defect) {
        results_add_failure(results, current, &failure);
        if (failure.rank != NOBODY)
            job->ranks[failure.rank].has_failed = true;
    } else if (defect->spoils_job || !failure.location) {
        /* With no place in a client's source, it is a crash, a hang or the like. */
        job->is_spoiled = current->spoils_jobs = true;
        job_stop(job);
    }
}

void job_fail(struct job *job, enum outcome outcome, uint32_t rank, const char *format, ...)
{
    struct text message = {0};
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    job_record(job, (struct failure){.outcome = outcome,
                                     .rank = rank,
                                     .node = NOBODY,
                                     .message = text_string(&message)});
    text_free(&message);
    job_stop(job);
}

void job_answer(struct job *job, uint32_t node, uint64_t id, struct msg_answer answer)
{
    if (!cluster_send(job->context.cluster, node,
                      &(struct message){.type = MSG_ANSWER, .id = id, .answer = answer})) {
        job->context.results->cannot_judge = EXIT_HARNESS;
        job_fail(job, OUTCOME_ERROR, NOBODY, "a reply exceeds the limit of %d MiB",
                 MAX_FRAME_SIZE >> 20);
    }
}

/* What a rank that exited with status 0 has left undone, or NULL. */
static const char *omission(const struct job *job, const struct rank *rank)
{
    const struct rule_list *rules = &job->context.plan->rules;
    const bool sees_connect = rules_fill_slot(rules, rank->node, CALLBACK_CLIENT_CONNECTED) ||
                              rules_fill_slot(rules, rank->node, CALLBACK_CLIENT_CONNECTED2);
    const bool sees_finalize = rules_fill_slot(rules, rank->node, CALLBACK_CLIENT_FINALIZED);

    if (!sees_connect || !sees_finalize)
        results_warn(job->context.results,
                     "a rule leaves a connect or finalize slot empty, so that step is not checked");
    if (sees_connect && !rank->has_connected)
        return "but never connected to the server (no PMIx_Init)";
    if (sees_finalize && !rank->has_finalized)
        return "without calling PMIx_Finalize";
    if (rank->expects_abort)
        return "although it was to be aborted";
    return NULL;
}

/* Returns whether the rank ended as it should. */
static bool judge_ending(struct job *job, uint32_t number, int wait_status, bool stopped)
{
    struct rank *rank = &job->ranks[number];
    struct text ending = {0};
    const bool exited_zero = WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == 0;
    const char *undone = exited_zero && !stopped ? omission(job, rank) : NULL;

    if (stopped)
        text_add(&ending, rank->was_aborted ? "was aborted, and " : "was told to stop, and ");
    text_add_wait_status(&ending, wait_status);
    if (undone)
        text_printf(&ending, " %s", undone);
    rank->ending = text_take(&ending);
    /* Whatever made us stop it has been recorded already. */
    if (stopped)
        return rank->was_aborted && rank->expects_abort;
    if (exited_zero && !undone)
        return true;
    job_fail(job, WIFSIGNALED(wait_status) ? OUTCOME_CRASH : OUTCOME_FAIL, number, "%s",
             rank->ending);
    return false;
}

static void on_rank_ended(struct job *job, const struct message *message)
{
    struct rank *rank = &job->ranks[message->rank];
    const bool as_expected =
        judge_ending(job, message->rank, message->ended.wait_status, message->ended.stopped);

    rank->state = as_expected && !rank->has_failed ? RANK_COMPLETED : RANK_FAILED;
    job->unsettled--;
    fences_rank_ended(job->fences, message->rank, message->ended.stopped);
    aborts_rank_ended(job->aborts);
    checks_rank_ended(job->checks, message->rank);
}

/* A rank's calls count whatever a rule makes the host answer. */
static void on_upcall(struct job *job, const struct message *message)
{
    struct rank *rank = &job->ranks[message->rank];

    switch (message->upcall.callback) {
    case CALLBACK_CLIENT_CONNECTED:
    case CALLBACK_CLIENT_CONNECTED2:
        rank->has_connected = true;
        rank->has_finalized = false;
        break;
    case CALLBACK_CLIENT_FINALIZED:
        rank->has_finalized = true;
        break;
    case CALLBACK_ABORT:
        aborts_note_call(job->aborts, message->rank, message->upcall.arguments);
        break;
    default:
        break;
    }
}

static void handle_rank_message(struct job *job, const struct message *message)
{
    switch (message->type) {
    case MSG_RANK_STARTED:
        job->ranks[message->rank].state = RANK_RUNNING;
        break;
    case MSG_RANK_ENDED:
        on_rank_ended(job, message);
        break;
    case MSG_RANK_OUTPUT:
        live_rank_output(message->rank, message->output.stream, message->output.line);
        break;
    case MSG_RANK_RECORD:
        records_handle(job, message->rank, message->line);
        break;
    case MSG_UPCALL:
        on_upcall(job, message);
        break;
    default:
        break;
    }
}

void job_handle(struct job *job, uint32_t node, const struct message *message)
{
    switch (message->type) {
    case MSG_FENCE:
        fences_contribute(job->fences, node, message);
        break;
    case MSG_DMODEX:
        dmodexes_request(job->dmodexes, node, message);
        break;
    case MSG_ABORT:
        aborts_request(job->aborts, node, message);
        break;
    case MSG_FETCHED:
        dmodexes_fetched(job->dmodexes, message);
        return;
    case MSG_ABORT_NOTIFIED:
        aborts_notified(job->aborts, message->id);
        return;
    case MSG_UPCALL_ENDED:
        break;
    default:
        if (message->job == job->id && message->rank < job->placement->size)
            handle_rank_message(job, message);
        return;
    }
    upcall_log_mark_served(job->context.upcalls, node, message->id);
    checks_upcall_served(job->checks);
}

void job_give_up_on_node(struct job *job, uint32_t node, bool is_dead)
{
    for (uint32_t number = job->placement->first[node]; number < job->placement->first[node + 1];
         number++) {
        struct rank *rank = &job->ranks[number];

        if (rank_has_ended(rank) || rank->is_out_of_reach ||
            (rank->state == RANK_RUNNING && !is_dead))
            continue;
        rank->is_out_of_reach = true;
        job->unsettled--;
    }
}

void job_conclude(struct job *job)
{
    fences_conclude(job->fences);
    checks_conclude(job->checks);
    for (uint32_t number = 0; number < job->placement->size; number++) {
        const struct rank *rank = &job->ranks[number];
        const bool was_cut_off = rank->state == RANK_RUNNING;

        results_set_rank(job->context.results, number, was_cut_off ? RANK_FAILED : rank->state,
                         was_cut_off ? "died with its node" : rank->ending);
    }
}
