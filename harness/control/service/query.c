/* query: control/queries.c has the answers. */
#include "wire/query.h"
#include "control/queries.h"
#include "control/service/services.h"

static void serve(void *session, struct request *request)
{
    struct attrs results = {0};
    const int32_t status = queries_answer(session, request->node,
                                          attrs_items(&request->arguments, ARG_QUERIES), &results);

    request_answer_results(request, status, &results);
}

const struct service query_service = {.callbacks = SERVES(CALLBACK_QUERY), .serve = serve};
