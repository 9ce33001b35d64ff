/* Client connect and finalize. The controller keeps each rank's state, from the MSG_UPCALL that
 * every upcall sends whatever its rule. The node only has to admit its own ranks and no others. */
#include "node/families.h"
#include "node/job.h"
#include "node/module.h"

static void serve_own_ranks(struct upcall *upcall)
{
    const struct rank *rank = job_find_local_rank(attrs_find(&upcall->arguments, ARG_PROC));

    upcall_reply_status(upcall, rank ? PMIX_SUCCESS : PMIX_ERR_NO_PERMISSIONS);
}

static pmix_status_t post(const struct upcall_kind *kind, const pmix_proc_t *proc,
                          const pmix_info_t info[], size_t ninfo, struct completion completion)
{
    struct upcall *upcall = upcall_create(kind, proc, completion);

    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

static pmix_status_t on_client_connected(const pmix_proc_t *proc, void *server_object,
                                         pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_CLIENT_CONNECTED,
                                            .serve = serve_own_ranks};

    (void)server_object;
    return post(&kind, proc, NULL, 0, complete_with_status(cbfunc, cbdata));
}

static pmix_status_t on_client_connected2(const pmix_proc_t *proc, void *server_object,
                                          pmix_info_t info[], size_t ninfo, pmix_op_cbfunc_t cbfunc,
                                          void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_CLIENT_CONNECTED2,
                                            .serve = serve_own_ranks};

    (void)server_object;
    return post(&kind, proc, info, ninfo, complete_with_status(cbfunc, cbdata));
}

static void let_go(struct upcall *upcall)
{
    upcall_reply_status(upcall, PMIX_SUCCESS);
}

static pmix_status_t on_client_finalized(const pmix_proc_t *proc, void *server_object,
                                         pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_CLIENT_FINALIZED, .serve = let_go};

    (void)server_object;
    return post(&kind, proc, NULL, 0, complete_with_status(cbfunc, cbdata));
}

void lifecycle_install(void)
{
    OFFER(client_connected, CALLBACK_CLIENT_CONNECTED, on_client_connected);
    OFFER(client_connected2, CALLBACK_CLIENT_CONNECTED2, on_client_connected2);
    OFFER(client_finalized, CALLBACK_CLIENT_FINALIZED, on_client_finalized);
}
