/* Client connect and finalize. The controller keeps each rank's state, from the report that every
 * upcall makes whatever its rule; the host's own part is to admit only its own ranks. */
#include "node/callbacks.h"
#include "node/job.h"
#include "node/upcall.h"

static void serve_own_ranks(struct upcall *upcall)
{
    const struct job *job = job_by_nspace(upcall->subject.nspace);
    const bool is_ours = job && job_local_rank(job, upcall->subject.rank);

    upcall_reply_status(upcall, is_ours ? PMIX_SUCCESS : PMIX_ERR_NO_PERMISSIONS);
}

static pmix_status_t post(const struct upcall_kind *kind, const pmix_proc_t *proc,
                          const pmix_info_t info[], size_t ninfo, struct completion completion)
{
    struct upcall *upcall = upcall_create(kind, proc, completion);

    upcall_copy_info(upcall, info, ninfo);
    return upcall_post(upcall);
}

pmix_status_t on_client_connected(const pmix_proc_t *proc, void *server_object,
                                  pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_CLIENT_CONNECTED,
                                            .serve = serve_own_ranks};

    (void)server_object;
    return post(&kind, proc, NULL, 0, (struct completion){.op = cbfunc, .context = cbdata});
}

pmix_status_t on_client_connected2(const pmix_proc_t *proc, void *server_object, pmix_info_t info[],
                                   size_t ninfo, pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_CLIENT_CONNECTED2,
                                            .serve = serve_own_ranks};

    (void)server_object;
    return post(&kind, proc, info, ninfo, (struct completion){.op = cbfunc, .context = cbdata});
}

pmix_status_t on_client_finalized(const pmix_proc_t *proc, void *server_object,
                                  pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_CLIENT_FINALIZED,
                                            .serve = serve_own_ranks};

    (void)server_object;
    return post(&kind, proc, NULL, 0, (struct completion){.op = cbfunc, .context = cbdata});
}
