/* direct_modex: relays each request to the node of the rank that owns the data. */
#include "control/directory.h"
#include "control/order.h"
#include "control/service/services.h"

#include <stdlib.h>

struct relay {
    TAILQ_ENTRY(relay) link;
    struct relays *list;
    struct request *request;
    const struct rank *owner;
    uint64_t order;
};

TAILQ_HEAD(relays, relay);

static void *create(struct session *session)
{
    struct relays *relays = xcalloc(1, sizeof(*relays));

    (void)session;
    TAILQ_INIT(relays);
    return relays;
}

static void destroy(void *relays)
{
    struct relay *relay;
    struct relay *next;

    TAILQ_FOREACH_SAFE(relay, (struct relays *)relays, link, next)
        free(relay);
    free(relays);
}

static void finish(void *context, const struct answer *answer)
{
    struct relay *relay = context;

    TAILQ_REMOVE(relay->list, relay, link);
    request_answer(relay->request, answer);
    free(relay);
}

static void serve(void *relays, struct request *request)
{
    const struct rank *owner =
        find_rank(request->session, attrs_find(&request->arguments, ARG_PROC));

    /* Every job is registered in full on every node, so nobody else knows more about it. */
    if (!owner || owner->job->kind == JOB_TOOL) {
        request_answer_status(request, PMIX_ERR_NOT_FOUND);
        return;
    }

    struct relay *relay = xcalloc(1, sizeof(*relay));
    struct order fetch = {.name = ORDER_FETCH, .done = finish, .context = relay};

    attrs_add_rank(&fetch.arguments, ARG_PROC, owner);
    attrs_add_string(&fetch.arguments, ARG_KEY,
                     attrs_string(&request->directives, PMIX_REQUIRED_KEY));
    *relay = (struct relay){.list = relays,
                            .request = request,
                            .owner = owner,
                            .order = order_node(request->session, owner->node, fetch)};
    TAILQ_INSERT_TAIL(relay->list, relay, link);
}

static void time_out(void *relays, struct request *request)
{
    struct order cancel = {.name = ORDER_CANCEL_FETCH};
    struct relay *relay = TAILQ_FIRST((struct relays *)relays);

    while (relay->request != request)
        relay = TAILQ_NEXT(relay, link);
    attrs_add_number(&cancel.arguments, ARG_OPERATION, PMIX_UINT64, (int64_t)relay->order);
    order_node(request->session, relay->owner->node, cancel);
    orders_forget(request->session, relay);
    finish(relay, &(struct answer){.status = PMIX_ERR_TIMEOUT});
}

static void describe(void *relays, struct text *lines)
{
    const struct relay *relay;

    TAILQ_FOREACH(relay, (struct relays *)relays, link) {
        uint32_t owner = relay->owner->index;

        text_printf(lines, "direct modex: node %u waits for ", relay->request->node);
        text_add_ranks(lines, relay->request->session, &(struct rank_set){&owner, 1});
        text_add(lines, " to commit the data\n");
    }
}

const struct service dmodex_service = {.callbacks = SERVES(CALLBACK_DMODEX),
                                       .create = create,
                                       .destroy = destroy,
                                       .serve = serve,
                                       .time_out = time_out,
                                       .describe = describe};
