/* fence_nb: this node's share goes to the controller, which answers when every node's is in. */
#include "node/callbacks.h"
#include "node/job.h"
#include "node/upcall.h"

static void serve_fence(struct upcall *upcall)
{
    const pmix_value_t *local = upcall_directive(upcall, PMIX_LOCAL_COLLECTIVE_STATUS);
    struct msg_request request = {
        .status = local && local->type == PMIX_STATUS ? local->data.status : PMIX_SUCCESS,
        .timeout = upcall_timeout(upcall),
        .data = {upcall->data, upcall->data_size},
    };
    const struct job *job = job_resolve(upcall->procs, upcall->proc_count, &request.ranks);

    if (job)
        upcall_forward(upcall, MSG_FENCE, job->id, request);
    else
        upcall_reply_status(upcall, PMIX_ERR_NOT_FOUND);
    rank_set_free(&request.ranks);
}

pmix_status_t on_fence(const pmix_proc_t procs[], size_t nprocs, const pmix_info_t info[],
                       size_t ninfo, char *data, size_t ndata, pmix_modex_cbfunc_t cbfunc,
                       void *cbdata)
{
    static const char *const directives[] = {PMIX_COLLECT_DATA, PMIX_COLLECT_GENERATED_JOB_INFO,
                                             PMIX_TIMEOUT, NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_FENCE,
                                            .serve = serve_fence,
                                            .directives = directives,
                                            .is_collective = true};
    struct upcall *upcall =
        upcall_create(&kind, NULL, (struct completion){.modex = cbfunc, .context = cbdata});

    upcall_copy_procs(upcall, procs, nprocs);
    upcall_copy_info(upcall, info, ninfo);
    /* Unlike every other argument, the blob is the host's to free. */
    upcall->data = data;
    upcall->data_size = data ? ndata : 0;
    return upcall_post(upcall);
}
