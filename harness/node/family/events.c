/* notify_event: the controller takes the event to the other nodes. register_events,
 * deregister_events and listener concern this node alone. */
#include "wire/events.h"
#include "node/families.h"
#include "node/listener.h"
#include "node/module.h"
#include "node/subscriptions.h"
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
    /* Before 5.0.5 the library takes PMIX_SUCCESS as completion, and frees what a later reply would
     * use. */
    upcall->returns_done = !cbfunc || node.library_version < VERSION_NUMBER(5, 0, 5) ||
                           attrs_flag(&given, KEY_FROM_HOST);
    attrs_add_number(&upcall->arguments, ARG_STATUS, PMIX_STATUS, code);
    attrs_add_number(&upcall->arguments, ARG_RANGE, PMIX_DATA_RANGE,
                     range == PMIX_RANGE_UNDEF ? attrs_number(&given, PMIX_RANGE, range) : range);
    *attrs_add_array(&upcall->arguments, ARG_INFO, PMIX_INFO) = given;
    return upcall_post(upcall);
}

static void subscribe(struct upcall *upcall)
{
    subscriptions_add(attrs_items(&upcall->arguments, ARG_CODES));
    upcall_reply_status(upcall, PMIX_SUCCESS);
}

static void unsubscribe(struct upcall *upcall)
{
    subscriptions_remove(attrs_items(&upcall->arguments, ARG_CODES));
    upcall_reply_status(upcall, PMIX_SUCCESS);
}

static void copy_codes(struct upcall *upcall, const pmix_status_t codes[], size_t count)
{
    struct attrs *copies = attrs_add_array(&upcall->arguments, ARG_CODES, PMIX_STATUS);

    for (size_t i = 0; codes && i < count; i++)
        attrs_add_number(copies, "", PMIX_STATUS, codes[i]);
}

static pmix_status_t on_register(pmix_status_t *codes, size_t ncodes, const pmix_info_t info[],
                                 size_t ninfo, pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    /* The library filters by the affected processes, which the host names in all its events. */
    static const char *const directives[] = {PMIX_EVENT_AFFECTED_PROC,
                                             PMIX_EVENT_AFFECTED_PROCS,
                                             PMIX_USERID,
                                             PMIX_GRPID,
                                             PMIX_TIMEOUT,
                                             NULL};
    static const struct upcall_kind kind = {
        .callback = CALLBACK_REGISTER_EVENTS, .serve = subscribe, .directives = directives};
    struct upcall *upcall = upcall_create(&kind, NULL, complete_with_status(cbfunc, cbdata));

    copy_codes(upcall, codes, ncodes);
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

static pmix_status_t on_deregister(pmix_status_t *codes, size_t ncodes, pmix_op_cbfunc_t cbfunc,
                                   void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_DEREGISTER_EVENTS,
                                            .serve = unsubscribe};
    struct upcall *upcall = upcall_create(&kind, NULL, complete_with_status(cbfunc, cbdata));

    copy_codes(upcall, codes, ncodes);
    return upcall_post(upcall);
}

/* The upcall's completion is the function that takes connections. A server has one socket. */
static void start_listening(struct upcall *upcall)
{
    static struct listener *listener;

    listener_destroy(listener);
    listener = listener_create(node.loop, (int)attrs_number(&upcall->arguments, ARG_SOCKET, -1),
                               (pmix_connection_cbfunc_t)upcall->completion.function,
                               upcall->completion.context);
    if (!listener)
        node_trouble(BLAME_LIBRARY, "the library closed the socket that it gave to the listener");
    upcall_reply_status(upcall, PMIX_SUCCESS);
}

static pmix_status_t on_listener(int listening_sd, pmix_connection_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_LISTENER,
                                            .serve = start_listening};

    if (!cbfunc || !is_listening(listening_sd))
        return PMIX_ERR_BAD_PARAM;

    struct upcall *upcall =
        upcall_create(&kind, NULL, (struct completion){NULL, (any_fn *)cbfunc, cbdata});

    attrs_add_number(&upcall->arguments, ARG_SOCKET, PMIX_INT, listening_sd);
    upcall->returns_done = true;

    const pmix_status_t status = upcall_post(upcall);

    return status == PMIX_OPERATION_SUCCEEDED ? PMIX_SUCCESS : status;
}

void events_install(void)
{
    OFFER(notify_event, CALLBACK_NOTIFY_EVENT, on_notify);
    OFFER(register_events, CALLBACK_REGISTER_EVENTS, on_register);
    OFFER(deregister_events, CALLBACK_DEREGISTER_EVENTS, on_deregister);
    OFFER(listener, CALLBACK_LISTENER, on_listener);
}
