/* events: takes an event from the server that it began on to the others in its range. */
#include "control/event_route.h"
#include "control/order.h"
#include "control/service/services.h"

static void serve(void *session, struct request *request)
{
    struct rank_set nodes = {0};
    const int32_t status = event_route(session, request->node, &request->arguments, &nodes);

    if (status == PMIX_SUCCESS)
        order_nodes(
            session, &nodes,
            (struct order){ORDER_NOTIFY, attrs_copy(&request->arguments), answer_request, request});
    else
        request_answer_status(request, status);
    rank_set_free(&nodes);
}

const struct service events_service = {.callbacks = SERVES(CALLBACK_NOTIFY_EVENT), .serve = serve};
