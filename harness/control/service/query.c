/* query: control/queries.c has the answers. */
#include "wire/query.h"
#include "control/order.h"
#include "control/service/services.h"
#include "control/state/queries.h"

static void serve(void *session, struct request *request)
{
    struct attrs results = {0};
    const int32_t status = queries_answer(session, request->node,
                                          attrs_items(&request->arguments, ARG_QUERIES), &results);

    request_answer_results(request, status, &results);
}

static void job_registered(void *session, struct job *job)
{
    if (job->kind == JOB_MAIN)
        order_nodes(session, NULL, (struct order){.name = ORDER_REGISTER_ATTRIBUTES});
}

const struct service query_service = {
    .callbacks = SERVES(CALLBACK_QUERY), .serve = serve, .job_registered = job_registered};
