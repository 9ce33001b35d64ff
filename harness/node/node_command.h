/* Node commands, which the controller's services send to this node, and node notices, which the
 * node sends them unasked. */
#pragma once

#include "wire/message.h"

/* `arguments` is valid only during the call. The function must cause exactly one node_command_done,
 * now or later. */
typedef void node_command_fn(uint64_t id, const struct attrs *arguments);

void node_command_offer(const char *name, node_command_fn *carry_out);
void node_command_take(const struct message *message);

void node_command_done(uint64_t id, struct answer answer);

/* Sends a node notice, which reaches the services' `on_notice`. */
void node_notice_send(const char *name, const struct attrs *arguments);
