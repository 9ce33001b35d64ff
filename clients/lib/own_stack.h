/* A blocking call keeps its lock on the caller's stack. If the library's thread still writes there
 * after the call has returned, the caller's later frames break in ways that name no cause. A call
 * on a stack of its own is safe from that, and shows it. */
#pragma once

#include "lib/client.h"

struct used_stack {
    const char *now;
    const char *at_return;
};

struct used_stack call_on_own_stack(struct client *c, void (*function)(void *), void *argument);

/* Whether nothing has written to the stack since the call returned. */
bool stack_is_untouched(struct used_stack stack);
