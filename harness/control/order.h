/* Work that a service asks of nodes; node/order.h is the other end. A node takes orders and
 * answers in the order in which they were sent. */
#pragma once

#include "control/session.h"

/* The answer lasts for the call. */
typedef void order_done_fn(void *context, const struct answer *answer);

struct order {
    const char *name;
    struct attrs arguments; /* freed when it is given */
    order_done_fn *done;    /* may be NULL */
    void *context;
};

struct orders *orders_create(void);
void orders_destroy(struct orders *orders);
void orders_take_answer(struct orders *orders, const struct message *message);

/* Returns the id that the node sees. */
uint64_t order_node(struct session *session, uint32_t node, struct order order);

/* `done` is called once: when all have answered, with the first failure or else the last answer.
 * With no nodes that is before this returns. NULL stands for every node. */
void order_nodes(struct session *session, const struct rank_set *nodes, struct order order);

/* Orders with this context will call nothing. */
void orders_forget(struct session *session, const void *context);

/* An order_done_fn that passes the answer to the request that is its context. */
void answer_request(void *request, const struct answer *answer);

struct host_event {
    int32_t code;
    const char *source_nspace;
    uint32_t source_rank;
    struct attrs info; /* freed when it is raised */
};

/* Raises an event at exactly these ranks, wherever they run. `done` may be NULL. */
void raise_event(struct session *session, const struct rank_set *targets, struct host_event event,
                 order_done_fn *done, void *context);
