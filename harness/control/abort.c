#include "control/abort.h"

#include "util/queue.h"

#include <pmix_common.h>
#include <stdlib.h>

struct request {
    TAILQ_ENTRY(request) link;
    uint64_t id;
    uint32_t calling_node;
    uint64_t upcall;
    struct rank_set dying;
    uint32_t unconfirmed_notices;
};

struct aborts {
    struct job *job;
    TAILQ_HEAD(, request) requests;
};

/* Never reused, so that a confirmation that outlives its job finds nothing. */
static uint64_t last_id;

struct aborts *aborts_create(struct job *job)
{
    struct aborts *aborts = xcalloc(1, sizeof(*aborts));

    aborts->job = job;
    TAILQ_INIT(&aborts->requests);
    return aborts;
}

static void request_destroy(struct aborts *aborts, struct request *request)
{
    TAILQ_REMOVE(&aborts->requests, request, link);
    rank_set_free(&request->dying);
    free(request);
}

void aborts_destroy(struct aborts *aborts)
{
    struct request *request;
    struct request *next;

    TAILQ_FOREACH_SAFE(request, &aborts->requests, link, next)
        request_destroy(aborts, request);
    free(aborts);
}

void aborts_note_call(struct aborts *aborts, uint32_t rank, const char *arguments)
{
    struct rank *caller = &aborts->job->ranks[rank];

    if (caller->may_call_abort) {
        caller->may_call_abort = false;
        return;
    }

    /* The arguments start with the caller, whom the failure names anyway. */
    const char *rest = strchrnul(arguments, ' ');
    char *message = xasprintf("called PMIx_Abort:%s", rest);

    job_record(aborts->job,
               (struct failure){.outcome = OUTCOME_FAIL, .rank = rank, .message = message});
    free(message);
}

static bool is_done(const struct job *job, const struct request *request)
{
    for (uint32_t i = 0; i < request->dying.count; i++) {
        if (!rank_has_ended(&job->ranks[request->dying.ranks[i]]))
            return false;
    }
    return request->unconfirmed_notices == 0;
}

static void answer_those_done(struct aborts *aborts)
{
    struct request *request;
    struct request *next;

    TAILQ_FOREACH_SAFE(request, &aborts->requests, link, next) {
        if (!is_done(aborts->job, request))
            continue;
        job_answer(aborts->job, request->calling_node, request->upcall,
                   (struct msg_answer){.status = PMIX_SUCCESS});
        request_destroy(aborts, request);
    }
}

void aborts_request(struct aborts *aborts, uint32_t node, const struct message *message)
{
    struct job *job = aborts->job;
    const struct rank_set *targets = &message->request.ranks;
    const bool ends_ranks = job->context.plan->on_abort == ABORT_ENDS_RANKS;
    struct request *request = xcalloc(1, sizeof(*request));
    struct message order = *message;
    struct rank_set nodes = {0};

    *request = (struct request){.id = ++last_id, .calling_node = node, .upcall = message->id};
    TAILQ_INSERT_TAIL(&aborts->requests, request, link);
    for (uint32_t i = 0; i < targets->count; i++) {
        struct rank *target = &job->ranks[targets->ranks[i]];

        rank_set_add(&nodes, target->node);
        target->was_aborted |= ends_ranks;
    }
    if (ends_ranks)
        request->dying = rank_set_copy(targets);
    else
        request->unconfirmed_notices = nodes.count;
    order.type = ends_ranks ? MSG_STOP_RANKS : MSG_NOTIFY_ABORT;
    order.id = request->id;
    for (uint32_t i = 0; i < nodes.count; i++)
        cluster_send(job->context.cluster, nodes.ranks[i], &order);
    rank_set_free(&nodes);
    answer_those_done(aborts);
}

void aborts_notified(struct aborts *aborts, uint64_t id)
{
    struct request *request;

    TAILQ_FOREACH(request, &aborts->requests, link) {
        if (request->id == id)
            request->unconfirmed_notices--;
    }
    answer_those_done(aborts);
}

void aborts_rank_ended(struct aborts *aborts)
{
    answer_those_done(aborts);
}
