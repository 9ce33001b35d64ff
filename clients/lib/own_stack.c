#include "lib/own_stack.h"

#include <string.h>
#include <ucontext.h>

enum { STACK_SIZE = 256 << 10 };

/* makecontext passes only integers. */
static void (*entry_function)(void *);
static void *entry_argument;

static void enter(void)
{
    entry_function(entry_argument);
}

struct used_stack call_on_own_stack(struct client *c, void (*function)(void *), void *argument)
{
    char *stack = client_keep(c, STACK_SIZE);
    char *copy = client_keep(c, STACK_SIZE);
    ucontext_t caller;
    ucontext_t callee;

    entry_function = function;
    entry_argument = argument;
    getcontext(&callee);
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
    callee.uc_link = &caller;
    makecontext(&callee, enter, 0);
    swapcontext(&caller, &callee);
    entry_argument = NULL;
    return (struct used_stack){stack, memcpy(copy, stack, STACK_SIZE)};
}

bool stack_is_untouched(struct used_stack stack)
{
    return memcmp(stack.now, stack.at_return, STACK_SIZE) == 0;
}
