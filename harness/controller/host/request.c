#include "host/request.h"

#include "host/node_command.h"
#include "host/proc_lookup.h"
#include "host/services.h"
#include "wire/frame.h"

#include <stdlib.h>
#include <string.h>

struct requests {
    struct job_tree *tree;
    TAILQ_HEAD(, request) open;
};

struct requests *requests_create(struct job_tree *tree)
{
    struct requests *requests = xcalloc(1, sizeof(*requests));

    requests->tree = tree;
    TAILQ_INIT(&requests->open);
    return requests;
}

static void request_destroy(struct request *request)
{
    TAILQ_REMOVE(&request->tree->requests->open, request, link);
    node_commands_forget(request->tree, request);
    alarm_destroy(request->alarm);
    attrs_free(&request->arguments);
    attrs_free(&request->directives);
    free(request);
}

void requests_destroy(struct requests *requests)
{
    struct request *request;
    struct request *next;

    TAILQ_FOREACH_SAFE(request, &requests->open, link, next)
        request_destroy(request);
    free(requests);
}

/* A caller that is neither a rank nor a server was admitted as a tool, perhaps cycles ago. */
static struct rank *identify_caller(struct job_tree *tree, uint32_t node,
                                    const struct msg_request *request)
{
    const struct attr *proc = attrs_find(&request->arguments, ARG_PROC);

    if (!proc || request->callback == CALLBACK_DMODEX ||
        strcmp(proc->text, tree->context.plan->host.server_nspace) == 0)
        return NULL;

    struct rank *rank = find_rank(tree, proc);
    const struct job *job = find_job(tree, proc->text);

    /* An event's sender chooses its source freely, so an unknown source is not added as a tool
     * here. */
    if (rank || (job && job->kind != JOB_TOOL) || request->callback == CALLBACK_NOTIFY_EVENT)
        return rank;
    return job_add_tool(tree, proc, node);
}

void requests_take(struct requests *requests, uint32_t node, const struct message *message)
{
    struct job_tree *tree = requests->tree;
    struct request *request = xcalloc(1, sizeof(*request));

    *request = (struct request){.tree = tree,
                                .callback = message->request.callback,
                                .node = node,
                                .caller = identify_caller(tree, node, &message->request),
                                .arguments = attrs_copy(&message->request.arguments),
                                .directives = attrs_copy(&message->request.directives),
                                .id = message->id,
                                .alarm = alarm_create(tree->clock, services_time_out, request)};
    TAILQ_INSERT_TAIL(&requests->open, request, link);
    if (message->request.timeout)
        alarm_set(request->alarm, host_clock_now(tree->clock) + message->request.timeout);
    services_serve(request);
}

void request_answer(struct request *request, const struct answer *answer)
{
    struct job_tree *tree = request->tree;

    if (!cluster_send(
            tree->context.cluster, request->node,
            &(struct message){.type = MSG_ANSWER, .id = request->id, .answer = *answer})) {
        results_cannot_judge(tree->context.results, EXIT_HARNESS);
        job_tree_fail(tree, OUTCOME_ERROR, NULL, "a reply exceeds the limit of %d MiB",
                      MAX_FRAME_SIZE >> 20);
    }
    request_destroy(request);
}

void request_answer_status(struct request *request, int32_t status)
{
    request_answer(request, &(struct answer){.status = status});
}

void request_answer_results(struct request *request, int32_t status, struct attrs *results)
{
    request_answer(request, &(struct answer){.status = status, .results = *results});
    attrs_free(results);
}

int32_t request_local_status(const struct request *request)
{
    return (int32_t)attrs_number(&request->directives, PMIX_LOCAL_COLLECTIVE_STATUS, PMIX_SUCCESS);
}

void request_contribute(struct request *request, struct collectives *table)
{
    struct rank_set participants = {0};

    if (resolve_procs(request->tree, attrs_items(&request->arguments, ARG_PROCS), &participants))
        collectives_contribute(table, &(struct share){request->node, request, &participants,
                                                      request_local_status(request)});
    else
        request_answer_status(request, PMIX_ERR_NOT_FOUND);
    rank_set_free(&participants);
}
