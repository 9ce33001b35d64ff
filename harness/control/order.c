#include "control/order.h"

#include "control/directory.h"
#include "control/request.h"

#include <stdlib.h>

struct open_order {
    TAILQ_ENTRY(open_order) link;
    uint64_t id;
    uint32_t unanswered;
    int32_t status;
    order_done_fn *done;
    void *context;
};

struct orders {
    TAILQ_HEAD(, open_order) open;
};

/* Never reused, so that an answer that outlives its session finds nothing. */
static uint64_t last_id;

struct orders *orders_create(void)
{
    struct orders *orders = xcalloc(1, sizeof(*orders));

    TAILQ_INIT(&orders->open);
    return orders;
}

void orders_destroy(struct orders *orders)
{
    struct open_order *order;
    struct open_order *next;

    TAILQ_FOREACH_SAFE(order, &orders->open, link, next)
        free(order);
    free(orders);
}

void orders_take_answer(struct orders *orders, const struct message *message)
{
    struct open_order *order;

    TAILQ_FOREACH(order, &orders->open, link) {
        if (order->id == message->id)
            break;
    }
    if (!order)
        return;
    if (order->status == PMIX_SUCCESS)
        order->status = message->answer.status;
    if (--order->unanswered)
        return;

    struct answer answer = message->answer;

    answer.status = order->status;
    TAILQ_REMOVE(&orders->open, order, link);
    order->done(order->context, &answer);
    free(order);
}

static uint64_t give(struct session *session, const struct rank_set *nodes, struct order order)
{
    const struct message message = {
        .type = MSG_ORDER, .id = ++last_id, .order = {order.name, order.arguments}};

    for (uint32_t i = 0; i < nodes->count; i++)
        cluster_send(session->context.cluster, nodes->ranks[i], &message);
    attrs_free(&order.arguments);
    if (order.done && nodes->count) {
        struct open_order *open = xcalloc(1, sizeof(*open));

        *open = (struct open_order){.id = message.id,
                                    .unanswered = nodes->count,
                                    .done = order.done,
                                    .context = order.context};
        TAILQ_INSERT_TAIL(&session->orders->open, open, link);
    } else if (order.done) {
        order.done(order.context, &(struct answer){.status = PMIX_SUCCESS});
    }
    return message.id;
}

uint64_t order_node(struct session *session, uint32_t node, struct order order)
{
    return give(session, &(struct rank_set){&node, 1}, order);
}

void order_nodes(struct session *session, const struct rank_set *nodes, struct order order)
{
    struct rank_set all = {0};

    if (!nodes)
        rank_set_add_range(&all, 0, session->context.plan->placement.nodes);
    give(session, nodes ? nodes : &all, order);
    rank_set_free(&all);
}

void orders_forget(struct session *session, const void *context)
{
    struct open_order *order;
    struct open_order *next;

    TAILQ_FOREACH_SAFE(order, &session->orders->open, link, next) {
        if (order->context == context) {
            TAILQ_REMOVE(&session->orders->open, order, link);
            free(order);
        }
    }
}

void answer_request(void *request, const struct answer *answer)
{
    request_answer(request, answer);
}

void raise_event(struct session *session, const struct rank_set *targets, struct host_event event,
                 order_done_fn *done, void *context)
{
    struct order order = {.name = ORDER_NOTIFY, .done = done, .context = context};
    struct rank_set nodes = nodes_of_ranks(session, targets);

    attrs_add_ranks(&event.info, PMIX_EVENT_CUSTOM_RANGE, session, targets);
    attrs_add_number(&order.arguments, ARG_STATUS, PMIX_STATUS, event.code);
    attrs_add_proc(&order.arguments, ARG_PROC, event.source_nspace, event.source_rank);
    attrs_add_number(&order.arguments, ARG_RANGE, PMIX_DATA_RANGE, PMIX_RANGE_CUSTOM);
    *attrs_add_array(&order.arguments, ARG_INFO, PMIX_INFO) = event.info;
    order_nodes(session, &nodes, order);
    rank_set_free(&nodes);
}
