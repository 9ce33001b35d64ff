/* notify_event: the controller takes the event to the other nodes. */
#include "wire/events.h"
#include "node/family/families.h"
#include "node/module.h"
#include "util/number.h"

static void relay(struct upcall *upcall)
{
    if (attrs_flag(attrs_items(&upcall->arguments, ARG_INFO), KEY_FROM_HOST))
        upcall_reply_status(upcall, PMIX_SUCCESS);
    else
        upcall_forward(upcall);
}

static pmix_status_t on_notify(pmix_status_t code, const pmix_proc_t *source,
                               pmix_data_range_t range, pmix_info_t info[], size_t ninfo,
                               pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_NOTIFY_EVENT, .serve = relay};
    static const pmix_proc_t nobody = {.rank = PMIX_RANK_UNDEF};
    struct upcall *upcall =
        upcall_create(&kind, source ? source : &nobody, complete_with_status(cbfunc, cbdata));
    struct attrs given = {0};

    /* The info is for the recipients, so the host carries all of it and refuses none. */
    attrs_add_all_info(&given, info, ninfo);
    upcall_limit_time(upcall, &given, PMIX_TIMEOUT);
    /* Older libraries take PMIX_SUCCESS as the end, and free what a later reply would use. */
    upcall->returns_done = !cbfunc || node.library_version < VERSION_NUMBER(5, 0, 6) ||
                           attrs_flag(&given, KEY_FROM_HOST);
    attrs_add_number(&upcall->arguments, ARG_STATUS, PMIX_STATUS, code);
    attrs_add_number(&upcall->arguments, ARG_RANGE, PMIX_DATA_RANGE,
                     range == PMIX_RANGE_UNDEF ? attrs_number(&given, PMIX_RANGE, range) : range);
    *attrs_add_array(&upcall->arguments, ARG_INFO, PMIX_INFO) = given;
    return upcall_post(upcall);
}

void events_install(struct info_list *settings)
{
    (void)settings;
    OFFER(notify_event, CALLBACK_NOTIFY_EVENT, on_notify);
}
