/* The common ways of handing a reply to the library. */
#include "node/upcall.h"

static void deliver_status(struct upcall *upcall)
{
    ((pmix_op_cbfunc_t)upcall->completion.function)(upcall->status, upcall->completion.context);
}

static void deliver_data(struct upcall *upcall)
{
    char *data = upcall->data;

    upcall->data = NULL;
    ((pmix_modex_cbfunc_t)upcall->completion.function)(
        upcall->status, upcall->data_size ? data : NULL, upcall->data_size,
        upcall->completion.context, free, data);
}

static void release_results(void *results)
{
    info_list_free(results);
    free(results);
}

static void deliver_results(struct upcall *upcall)
{
    struct info_list *results = xcalloc(1, sizeof(*results));

    info_add_attrs(results, &upcall->results);
    ((pmix_info_cbfunc_t)upcall->completion.function)(
        results->status == PMIX_SUCCESS ? upcall->status : results->status, results->items,
        results->count, upcall->completion.context, release_results, results);
}

struct completion complete_with_status(pmix_op_cbfunc_t function, void *context)
{
    return (struct completion){deliver_status, (any_fn *)function, context};
}

struct completion complete_with_data(pmix_modex_cbfunc_t function, void *context)
{
    return (struct completion){deliver_data, (any_fn *)function, context};
}

struct completion complete_with_results(pmix_info_cbfunc_t function, void *context)
{
    return (struct completion){deliver_results, (any_fn *)function, context};
}
