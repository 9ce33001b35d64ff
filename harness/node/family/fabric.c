/* fabric: the controller describes the simulated fabric. */
#include "node/families.h"
#include "node/module.h"

static pmix_status_t on_fabric(const pmix_proc_t *requestor, pmix_fabric_operation_t operation,
                               const pmix_info_t info[], size_t ninfo, pmix_info_cbfunc_t cbfunc,
                               void *cbdata)
{
    static const char *const directives[] = {PMIX_FABRIC_VENDOR, PMIX_FABRIC_IDENTIFIER,
                                             PMIX_FABRIC_PLANE,  PMIX_FABRIC_INDEX,
                                             PMIX_TIMEOUT,       NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_FABRIC, .directives = directives};
    struct upcall *upcall = upcall_create(&kind, requestor, complete_with_results(cbfunc, cbdata));

    attrs_add_number(&upcall->arguments, ARG_OPERATION, PMIX_UINT8, operation);
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

void fabric_install(void)
{
    OFFER(fabric, CALLBACK_FABRIC, on_fabric);
}
