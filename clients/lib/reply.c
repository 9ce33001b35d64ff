#include "lib/reply.h"

const bool non_blocking = true;

bool is_non_blocking(const struct client *c)
{
    return c->check->data == &non_blocking;
}

struct reply reply_of_call(struct call *call)
{
    return (struct reply){call_wait(call), call_results(call)};
}

struct reply reply_of_results(struct client *c, pmix_status_t status, pmix_info_t *results,
                              size_t count)
{
    return (struct reply){status, keep_results(c, results, count)};
}
