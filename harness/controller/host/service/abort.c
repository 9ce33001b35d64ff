/* abort: ends or notifies the named ranks, and answers the caller once that is done. */
#include "host/node_command.h"
#include "host/proc_lookup.h"
#include "host/services.h"

#include <stdlib.h>
#include <string.h>

struct abort {
    TAILQ_ENTRY(abort) link;
    struct request *request;
    struct rank_set dying;
};

struct aborts {
    struct job_tree *tree;
    TAILQ_HEAD(, abort) open;
};

static void *create(struct job_tree *tree)
{
    struct aborts *aborts = xcalloc(1, sizeof(*aborts));

    aborts->tree = tree;
    TAILQ_INIT(&aborts->open);
    return aborts;
}

static void forget(struct aborts *aborts, struct abort *open)
{
    TAILQ_REMOVE(&aborts->open, open, link);
    rank_set_free(&open->dying);
    free(open);
}

static void destroy(void *state)
{
    struct aborts *aborts = state;
    struct abort *open;
    struct abort *next;

    TAILQ_FOREACH_SAFE(open, &aborts->open, link, next)
        forget(aborts, open);
    free(aborts);
}

/* The call itself fails the cycle, unless a check announced it or the options allow it. Other ranks
 * run on. */
static void rank_called(void *state, struct rank *caller, const struct msg_upcall *upcall)
{
    const struct aborts *aborts = state;

    if (upcall->callback != CALLBACK_ABORT || rank_may_die(caller) ||
        aborts->tree->context.plan->job.is_simptest)
        return;
    if (caller->may_call_abort) {
        caller->may_call_abort = false;
        return;
    }

    /* The arguments start with the caller, whom the failure names anyway. */
    char *message = xasprintf("called PMIx_Abort:%s", strchrnul(upcall->arguments, ' '));

    job_tree_add_failure(aborts->tree, caller,
                         (struct failure){.outcome = OUTCOME_FAIL, .message = message});
    free(message);
}

static bool all_have_ended(const struct job_tree *tree, const struct rank_set *ranks)
{
    for (uint32_t i = 0; i < ranks->count; i++) {
        if (!rank_has_ended(tree->ranks[ranks->ranks[i]]))
            return false;
    }
    return true;
}

static void answer_those_done(void *state, struct rank *rank)
{
    struct aborts *aborts = state;
    struct abort *open;
    struct abort *next;

    (void)rank;
    TAILQ_FOREACH_SAFE(open, &aborts->open, link, next) {
        if (!all_have_ended(aborts->tree, &open->dying))
            continue;
        request_answer_status(open->request, PMIX_SUCCESS);
        forget(aborts, open);
    }
}

static void end_ranks(struct aborts *aborts, struct request *request,
                      const struct rank_set *targets)
{
    struct abort *open = xcalloc(1, sizeof(*open));

    *open = (struct abort){.request = request, .dying = rank_set_copy(targets)};
    TAILQ_INSERT_TAIL(&aborts->open, open, link);
    for (uint32_t i = 0; i < targets->count; i++)
        aborts->tree->ranks[targets->ranks[i]]->was_aborted = true;
    ranks_stop(aborts->tree, targets);
    answer_those_done(aborts, NULL);
}

/* The abort's status is the event's code, as programs written for `stability` expect. */
static void notify_ranks(struct request *request, const struct rank_set *targets)
{
    const char *message = attrs_string(&request->arguments, ARG_MESSAGE);
    struct host_event event = {.code = (int32_t)attrs_number(&request->arguments, ARG_STATUS, 0),
                               .source_nspace = request->caller->job->spec.nspace,
                               .source_rank = request->caller->number};

    attrs_add_string(&event.info, PMIX_EVENT_TEXT_MESSAGE, message ? message : "");
    raise_event(request->tree, targets, event, answer_request, request);
}

/* False for a process that is unknown, or is not ours to end. */
static bool find_targets(const struct request *request, struct rank_set *targets)
{
    const struct attrs *procs = attrs_items(&request->arguments, ARG_PROCS);
    bool valid = request->caller && resolve_procs(request->tree, procs, targets);

    if (valid && !procs->count)
        *targets = ranks_of_job(request->caller->job);
    for (uint32_t i = 0; valid && i < targets->count; i++)
        valid = request->tree->ranks[targets->ranks[i]]->job->kind != JOB_TOOL;
    return valid;
}

/* As in a job that PRRTE runs as recoverable, one rank's abort does not take the others along. */
static void spare_survivors(const struct request *request, struct rank_set *targets)
{
    const struct job_tree *tree = request->tree;
    const struct rank *caller = request->caller;
    const bool is_named = targets->count < caller->job->size;
    struct rank_set doomed = {0};

    for (uint32_t i = 0; i < targets->count; i++) {
        const struct rank *rank = tree->ranks[targets->ranks[i]];

        if (rank->job->kind != JOB_MAIN || rank == caller || (is_named && rank_may_die(rank)))
            rank_set_add(&doomed, rank->index);
    }
    rank_set_free(targets);
    *targets = doomed;
}

static void serve(void *state, struct request *request)
{
    struct rank_set targets = {0};

    if (!find_targets(request, &targets)) {
        request_answer_status(request, PMIX_ERR_PARAM_VALUE_NOT_SUPPORTED);
    } else if (request->tree->context.plan->host.abort_only_notifies) {
        notify_ranks(request, &targets);
    } else {
        /* A rank's abort is reported as that rank's failure, so a tool's needs a failure of its
         * own. */
        if (request->caller->job->kind == JOB_TOOL)
            job_tree_add_failure(request->tree, NULL,
                                 (struct failure){.outcome = OUTCOME_FAIL,
                                                  .node = request->node,
                                                  .message = "a tool called PMIx_Abort"});
        if (rank_may_die(request->caller))
            spare_survivors(request, &targets);
        end_ranks(state, request, &targets);
    }
    rank_set_free(&targets);
}

const struct service abort_service = {.serves = {[CALLBACK_ABORT] = true},
                                      .create = create,
                                      .destroy = destroy,
                                      .serve = serve,
                                      .rank_called = rank_called,
                                      .rank_ended = answer_those_done};
