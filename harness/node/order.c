#include "node/order.h"

#include "node/node.h"

struct handler {
    const char *name;
    order_fn *carry_out;
};

static struct handler *handlers;
static size_t handler_count;

void order_offer(const char *name, order_fn *carry_out)
{
    handlers = xreallocarray(handlers, handler_count + 1, sizeof(*handlers));
    handlers[handler_count++] = (struct handler){name, carry_out};
}

void order_take(const struct message *message)
{
    for (size_t i = 0; i < handler_count; i++) {
        if (strcmp(handlers[i].name, message->order.name) == 0) {
            handlers[i].carry_out(message->id, &message->order.arguments);
            return;
        }
    }
    node_trouble(BLAME_HARNESS, "the controller gave the unknown order '%s'", message->order.name);
}

void order_done(uint64_t id, struct answer answer)
{
    node_send(&(struct message){.type = MSG_ORDER_DONE, .id = id, .answer = answer});
}

void send_news(const char *name, const struct attrs *arguments)
{
    node_send(&(struct message){.type = MSG_NEWS, .order = {name, *arguments}});
}
