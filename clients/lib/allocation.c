#include "lib/allocation.h"

#include "lib/expect.h"

struct reply request_allocation(struct client *c, pmix_alloc_directive_t operation,
                                const struct directives *directives)
{
    pmix_info_t *items = (pmix_info_t *)items_of(directives);
    struct call *call = call_create(c);
    pmix_info_t *results = NULL;
    size_t count = 0;

    if (is_non_blocking(c))
        return reply_of_call(
            call_started(call, PMIx_Allocation_request_nb(operation, items, count_of(directives),
                                                          call_on_results, call)));

    const pmix_status_t status =
        PMIx_Allocation_request(operation, items, count_of(directives), &results, &count);

    return reply_of_results(c, status, results, count);
}

struct directives *node_count(struct client *c, struct directives *list, uint64_t count)
{
    return directive(c, list, PMIX_ALLOC_NUM_NODES, U64_VALUE(count));
}

struct directives *allocation_of(struct client *c, struct directives *list, struct reply granted)
{
    const char *id = attrs_string(granted.results, PMIX_ALLOC_ID);

    EXPECT_STATUS(c, granted.status, PMIX_SUCCESS);
    EXPECT_TRUE(c, "the results hold a PMIX_ALLOC_ID", id && *id);
    return directive(c, list, PMIX_ALLOC_ID, STRING_VALUE(id));
}
