/* The system events that this node's server has registered for. A server need register a code only
 * once, so the subscriptions outlast the jobs. */
#pragma once

#include "wire/attr.h"

/* `codes` is a list of PMIX_STATUS. */
void subscriptions_add(const struct attrs *codes);
void subscriptions_remove(const struct attrs *codes);

/* Whether the host may raise this event here. Only system events have to be asked for. */
bool subscriptions_admit(int32_t code);
