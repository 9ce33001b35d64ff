/* direct_modex, on the node that asks. node/fetch.c is the owner's side. */
#include "node/families.h"
#include "node/fetch.h"
#include "node/job.h"
#include "node/module.h"
#include "node/node.h"
#include "node/node_command.h"

static void forward(struct upcall *upcall)
{
    if (!node_has_habit(HABIT_AWAITS_UNKNOWN_JOB) ||
        job_by_nspace(attrs_find(&upcall->arguments, ARG_PROC)->text))
        upcall_forward(upcall);
}

static pmix_status_t on_dmodex(const pmix_proc_t *proc, const pmix_info_t info[], size_t ninfo,
                               pmix_modex_cbfunc_t cbfunc, void *cbdata)
{
    static const char *const directives[] = {PMIX_REQUIRED_KEY, PMIX_TIMEOUT,
                                             PMIX_GET_REFRESH_CACHE, NULL};
    static const struct upcall_kind kind = {
        .callback = CALLBACK_DMODEX, .serve = forward, .directives = directives};
    struct upcall *upcall = upcall_create(&kind, proc, complete_with_data(cbfunc, cbdata));

    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

void dmodex_install(void)
{
    OFFER(direct_modex, CALLBACK_DMODEX, on_dmodex);
    node_command_offer(COMMAND_FETCH, fetch_start);
    node_command_offer(COMMAND_CANCEL_FETCH, fetch_cancel);
}
