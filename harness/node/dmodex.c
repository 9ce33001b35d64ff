/* direct_modex, on the node that asks. fetch.c is the owner's side. */
#include "node/callbacks.h"
#include "node/job.h"
#include "node/upcall.h"

static void serve_dmodex(struct upcall *upcall)
{
    const struct job *job = job_by_nspace(upcall->subject.nspace);
    const pmix_value_t *key = upcall_directive(upcall, PMIX_REQUIRED_KEY);

    /* Every job is registered in full on every node, so nobody else knows more about it. */
    if (!job || upcall->subject.rank >= job->placement.size) {
        upcall_reply_status(upcall, PMIX_ERR_NOT_FOUND);
        return;
    }
    upcall_forward(
        upcall, MSG_DMODEX, job->id,
        (struct msg_request){.timeout = upcall_timeout(upcall),
                             .text = key && key->type == PMIX_STRING ? key->data.string : NULL});
}

pmix_status_t on_dmodex(const pmix_proc_t *proc, const pmix_info_t info[], size_t ninfo,
                        pmix_modex_cbfunc_t cbfunc, void *cbdata)
{
    static const char *const directives[] = {PMIX_REQUIRED_KEY, PMIX_TIMEOUT,
                                             PMIX_GET_REFRESH_CACHE, NULL};
    static const struct upcall_kind kind = {
        .callback = CALLBACK_DMODEX, .serve = serve_dmodex, .directives = directives};
    struct upcall *upcall =
        upcall_create(&kind, proc, (struct completion){.modex = cbfunc, .context = cbdata});

    upcall_copy_info(upcall, info, ninfo);
    return upcall_post(upcall);
}
