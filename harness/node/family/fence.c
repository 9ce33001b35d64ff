/* fence_nb: this node's share goes to the controller, which answers when every node's is in. */
#include "node/families.h"
#include "node/job.h"
#include "node/module.h"
#include "node/node.h"

static void forward(struct upcall *upcall)
{
    const struct attrs *procs = attrs_items(&upcall->arguments, ARG_PROCS);
    bool lists_remote_rank = false;

    for (size_t i = 0; node_has_habit(HABIT_HANGS_IN_LISTED_FENCE) && i < procs->count; i++)
        lists_remote_rank |=
            procs->items[i].number != PMIX_RANK_WILDCARD && !job_find_local_rank(&procs->items[i]);
    if (!lists_remote_rank)
        upcall_forward(upcall);
}

static pmix_status_t on_fence(const pmix_proc_t procs[], size_t nprocs, const pmix_info_t info[],
                              size_t ninfo, char *data, size_t ndata, pmix_modex_cbfunc_t cbfunc,
                              void *cbdata)
{
    static const char *const directives[] = {PMIX_COLLECT_DATA, PMIX_COLLECT_GENERATED_JOB_INFO,
                                             PMIX_TIMEOUT, NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_FENCE,
                                            .serve = forward,
                                            .directives = directives,
                                            .is_collective = true};
    struct upcall *upcall = upcall_create(&kind, NULL, complete_with_data(cbfunc, cbdata));

    attrs_add_procs(&upcall->arguments, ARG_PROCS, procs, nprocs);
    attrs_add_bytes(&upcall->arguments, ARG_DATA, (struct bytes){data, ndata});
    /* Unlike every other argument, the blob is the host's to free. */
    free(data);
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

void fence_install(void)
{
    OFFER(fence_nb, CALLBACK_FENCE, on_fence);
}
