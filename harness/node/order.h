/* What the controller's services ask of this node, and what it tells them unasked. */
#pragma once

#include "wire/message.h"

/* The arguments last for the call. It must lead to one order_done, then or later. */
typedef void order_fn(uint64_t id, const struct attrs *arguments);

void order_offer(const char *name, order_fn *carry_out);
void order_take(const struct message *message);

void order_done(uint64_t id, struct answer answer);

/* For a service's `hear`. */
void send_news(const char *name, const struct attrs *arguments);
