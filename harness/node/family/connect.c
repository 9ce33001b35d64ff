/* connect and disconnect: the controller answers when every node with a participant has called. */
#include "node/families.h"
#include "node/module.h"

static const char *const directives[] = {PMIX_TIMEOUT, NULL};

static pmix_status_t post_share(const struct upcall_kind *kind, const pmix_proc_t procs[],
                                size_t nprocs, const pmix_info_t info[], size_t ninfo,
                                struct completion completion)
{
    struct upcall *upcall = upcall_create(kind, NULL, completion);

    attrs_add_procs(&upcall->arguments, ARG_PROCS, procs, nprocs);
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

/* From 6.0 the directives also carry the participants' data. Nobody needs it: every node knows
 * every job, and a direct modex fetches what ranks have put. */
static pmix_status_t on_connect(const pmix_proc_t procs[], size_t nprocs, const pmix_info_t info[],
                                size_t ninfo, pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {
        .callback = CALLBACK_CONNECT, .directives = directives, .is_collective = true};

    return post_share(&kind, procs, nprocs, info, ninfo, complete_with_status(cbfunc, cbdata));
}

static pmix_status_t on_disconnect(const pmix_proc_t procs[], size_t nprocs,
                                   const pmix_info_t info[], size_t ninfo, pmix_op_cbfunc_t cbfunc,
                                   void *cbdata)
{
    static const struct upcall_kind kind = {
        .callback = CALLBACK_DISCONNECT, .directives = directives, .is_collective = true};

    return post_share(&kind, procs, nprocs, info, ninfo, complete_with_status(cbfunc, cbdata));
}

void connect_install(void)
{
    OFFER(connect, CALLBACK_CONNECT, on_connect);
    OFFER(disconnect, CALLBACK_DISCONNECT, on_disconnect);
}
