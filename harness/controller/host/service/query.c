/* query: queries.c has the answers. */
#include "wire/query.h"
#include "host/node_command.h"
#include "host/service/queries.h"
#include "host/services.h"

static void serve(void *tree, struct request *request)
{
    struct attrs results = {0};
    const int32_t status = queries_answer(tree, request->node,
                                          attrs_items(&request->arguments, ARG_QUERIES), &results);

    request_answer_results(request, status, &results);
}

static void job_registered(void *tree, struct job *job)
{
    if (job->kind == JOB_MAIN)
        command_nodes(tree, NULL, (struct node_command){.name = COMMAND_REGISTER_ATTRIBUTES});
}

const struct service query_service = {
    .serves = {[CALLBACK_QUERY] = true}, .serve = serve, .job_registered = job_registered};
