#include "node/node_command.h"

#include "node/node.h"

struct handler {
    const char *name;
    node_command_fn *carry_out;
};

static struct handler *handlers;
static size_t handler_count;

void node_command_offer(const char *name, node_command_fn *carry_out)
{
    handlers = xreallocarray(handlers, handler_count + 1, sizeof(*handlers));
    handlers[handler_count++] = (struct handler){name, carry_out};
}

void node_command_take(const struct message *message)
{
    for (size_t i = 0; i < handler_count; i++) {
        if (strcmp(handlers[i].name, message->command.name) == 0) {
            handlers[i].carry_out(message->id, &message->command.arguments);
            return;
        }
    }
    node_trouble(BLAME_HARNESS, "the controller sent the unknown command '%s'",
                 message->command.name);
}

void node_command_done(uint64_t id, struct answer answer)
{
    node_send(&(struct message){.type = MSG_NODE_COMMAND_DONE, .id = id, .answer = answer});
}

void node_notice_send(const char *name, const struct attrs *arguments)
{
    node_send(&(struct message){.type = MSG_NODE_NOTICE, .command = {name, *arguments}});
}
