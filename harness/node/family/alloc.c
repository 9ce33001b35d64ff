/* allocate, session_control and resource_block: the controller keeps the inventory. */
#include "wire/alloc.h"

#include "node/families.h"
#include "node/module.h"

#define DEMAND_DIRECTIVES                                                          \
    PMIX_ALLOC_REQ_ID, PMIX_ALLOC_NUM_NODES, PMIX_ALLOC_NUM_CPUS, PMIX_ALLOC_TIME, \
        PMIX_ALLOC_RES_BLOCK, PMIX_ALLOC_NUM_BLOCKS

static pmix_status_t on_allocate(const pmix_proc_t *client, pmix_alloc_directive_t operation,
                                 const pmix_info_t info[], size_t ninfo, pmix_info_cbfunc_t cbfunc,
                                 void *cbdata)
{
    static const char *const directives[] = {DEMAND_DIRECTIVES, PMIX_ALLOC_ID, PMIX_TIMEOUT, NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_ALLOCATE,
                                            .directives = directives};
    struct upcall *upcall = upcall_create(&kind, client, complete_with_results(cbfunc, cbdata));

    attrs_add_number(&upcall->arguments, ARG_OPERATION, PMIX_UINT8, operation);
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

static pmix_status_t on_session_control(const pmix_proc_t *requestor, uint32_t session,
                                        const pmix_info_t info[], size_t ninfo,
                                        pmix_info_cbfunc_t cbfunc, void *cbdata)
{
    static const char *const directives[] = {DEMAND_DIRECTIVES,
                                             PMIX_SESSION_CTRL_ID,
                                             PMIX_SESSION_INSTANTIATE,
                                             PMIX_SESSION_EXTEND,
                                             PMIX_SESSION_TERMINATE,
                                             PMIX_SESSION_PAUSE,
                                             PMIX_SESSION_RESUME,
                                             PMIX_SESSION_SIGNAL,
                                             PMIX_TIMEOUT,
                                             NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_SESSION_CONTROL,
                                            .directives = directives};
    struct upcall *upcall = upcall_create(&kind, requestor, complete_with_results(cbfunc, cbdata));

    attrs_add_number(&upcall->arguments, ARG_SESSION, PMIX_UINT32, session);
    if (session == node.session_id || session == UINT32_MAX)
        attrs_add_number(&upcall->arguments, ARG_IS_OWN, PMIX_BOOL, true);
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

static pmix_status_t on_resource_block(const pmix_proc_t *requestor, uint8_t operation,
                                       const char *block, const struct resource_unit units[],
                                       size_t nunits, const pmix_info_t info[], size_t ninfo,
                                       pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static const char *const directives[] = {PMIX_TIMEOUT, NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_RESOURCE_BLOCK,
                                            .directives = directives};
    struct upcall *upcall = upcall_create(&kind, requestor, complete_with_status(cbfunc, cbdata));

    attrs_add_number(&upcall->arguments, ARG_OPERATION, PMIX_UINT8, operation);
    attrs_add_string(&upcall->arguments, ARG_BLOCK, block);

    struct attrs *copies = attrs_add_array(&upcall->arguments, ARG_UNITS, PMIX_DATA_ARRAY);

    for (size_t i = 0; units && i < nunits; i++) {
        struct attrs *copy = attrs_add_array(copies, "", PMIX_INFO);

        attrs_add_number(copy, ARG_UNIT_TYPE, PMIX_UINT64, (int64_t)units[i].type);
        attrs_add_number(copy, ARG_UNIT_COUNT, PMIX_SIZE, (int64_t)units[i].count);
    }
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

void alloc_install(void)
{
    OFFER(allocate, CALLBACK_ALLOCATE, on_allocate);
    module_offer(CALLBACK_SESSION_CONTROL, (any_fn *)on_session_control);
    module_offer(CALLBACK_RESOURCE_BLOCK, (any_fn *)on_resource_block);
}
