/* abort: the controller ends or notifies the named ranks, wherever they run, and then answers. */
#include "node/families.h"
#include "node/module.h"

static pmix_status_t on_abort(const pmix_proc_t *proc, void *server_object, int status,
                              const char msg[], pmix_proc_t procs[], size_t nprocs,
                              pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_ABORT};
    struct upcall *upcall = upcall_create(&kind, proc, complete_with_status(cbfunc, cbdata));

    (void)server_object;
    attrs_add_number(&upcall->arguments, ARG_STATUS, PMIX_INT, status);
    attrs_add_string(&upcall->arguments, ARG_MESSAGE, msg);
    if (procs && nprocs)
        attrs_add_procs(&upcall->arguments, ARG_PROCS, procs, nprocs);
    return upcall_post(upcall);
}

void abort_install(void)
{
    OFFER(abort, CALLBACK_ABORT, on_abort);
}
