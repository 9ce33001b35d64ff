/* log and log2: the controller writes the messages, so that all nodes share one log. */
#include "wire/log.h"
#include "node/families.h"
#include "node/module.h"

static const char *const honoured[] = {LOG_DIRECTIVES, NULL};

static pmix_status_t post(const struct upcall_kind *kind, const pmix_proc_t *client,
                          const pmix_info_t data[], size_t ndata, const pmix_info_t directives[],
                          size_t ndirs, struct completion completion)
{
    struct upcall *upcall = upcall_create(kind, client, completion);

    attrs_add_info(&upcall->arguments, ARG_DATA, data, ndata);
    upcall_copy_directives(upcall, directives, ndirs);
    return upcall_post(upcall);
}

static void on_log(const pmix_proc_t *client, const pmix_info_t data[], size_t ndata,
                   const pmix_info_t directives[], size_t ndirs, pmix_op_cbfunc_t cbfunc,
                   void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_LOG, .directives = honoured};

    post(&kind, client, data, ndata, directives, ndirs, complete_with_status(cbfunc, cbdata));
}

static pmix_status_t on_log2(const pmix_proc_t *client, const pmix_info_t data[], size_t ndata,
                             const pmix_info_t directives[], size_t ndirs, pmix_op_cbfunc_t cbfunc,
                             void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_LOG2, .directives = honoured};

    return post(&kind, client, data, ndata, directives, ndirs,
                complete_with_status(cbfunc, cbdata));
}

void log_install(void)
{
    OFFER(log, CALLBACK_LOG, on_log);
    module_offer(CALLBACK_LOG2, (any_fn *)on_log2);
}
