/* Raises an event in this node's server, for the controller. */
#include "node/families.h"
#include "node/node.h"
#include "node/node_command.h"
#include "node/subscriptions.h"
#include "node/threads.h"
#include "value/attr_pmix.h"
#include "wire/arguments.h"
#include "wire/events.h"

/* 6.1 reads the source and the info after the call has returned. */
struct notification {
    uint64_t command;
    pmix_proc_t source;
    struct info_list info;
    pmix_status_t status;
};

static void finish(void *context)
{
    struct notification *notification = context;

    node_command_done(notification->command, (struct answer){.status = notification->status});
    info_list_free(&notification->info);
    free(notification);
}

static void on_notified(pmix_status_t status, void *context)
{
    struct notification *notification = context;

    notification->status = status == PMIX_OPERATION_SUCCEEDED ? PMIX_SUCCESS : status;
    run_on_loop(finish, notification);
}

static void notify(uint64_t command, const struct attrs *arguments)
{
    const pmix_status_t code = (pmix_status_t)attrs_number(arguments, ARG_STATUS, PMIX_ERROR);
    const struct attr *source = attrs_find(arguments, ARG_PROC);

    /* Only the host's own events need a subscription: one from a process is no system event,
     * whatever its code. */
    if (!profile_serves(&node.profile, CALLBACK_NOTIFY_EVENT) ||
        (!*source->text && !subscriptions_admit(code))) {
        node_command_done(command, (struct answer){.status = PMIX_SUCCESS});
        return;
    }

    struct notification *notification = xcalloc(1, sizeof(*notification));

    notification->command = command;
    notification->source = attr_to_proc(source);
    info_add_attrs(&notification->info, attrs_items(arguments, ARG_INFO));
    /* The library passes an event whose source is the server back to the host. Mark it, so that it
     * is not forwarded again. */
    if (strcmp(notification->source.nspace, node.server_nspace) == 0 &&
        (notification->source.rank == node.index ||
         notification->source.rank == PMIX_RANK_WILDCARD))
        info_add_bool(&notification->info, KEY_FROM_HOST, true);
    library_thread_unpark();

    const pmix_status_t status = PMIx_Notify_event(
        code, &notification->source,
        (pmix_data_range_t)attrs_number(arguments, ARG_RANGE, PMIX_RANGE_LOCAL),
        notification->info.items, notification->info.count, on_notified, notification);

    if (status != PMIX_SUCCESS)
        on_notified(status, notification);
}

static void report_event(void *arguments)
{
    node_notice_send(NOTICE_SERVER_EVENT, arguments);
    attrs_free(arguments);
    free(arguments);
}

/* Library thread. */
static void on_server_event(size_t handler, pmix_status_t code, const pmix_proc_t *source,
                            pmix_info_t info[], size_t ninfo, pmix_info_t results[],
                            size_t nresults, pmix_event_notification_cbfunc_fn_t done,
                            void *context)
{
    struct attrs *arguments = xcalloc(1, sizeof(*arguments));

    (void)handler, (void)source, (void)info, (void)ninfo, (void)results, (void)nresults;
    attrs_add_number(arguments, ARG_STATUS, PMIX_STATUS, code);
    run_on_loop(report_event, arguments);
    if (done)
        done(PMIX_SUCCESS, NULL, 0, NULL, NULL, context);
}

static void on_registered(pmix_status_t status, size_t handler, void *context)
{
    (void)status, (void)handler, (void)context;
}

void notify_watch_server(void)
{
    if (node_has_habit(HABIT_ENDS_JOB_ON_EVENT))
        PMIx_Register_event_handler(NULL, 0, NULL, 0, on_server_event, on_registered, NULL);
}

void notify_install(void)
{
    node_command_offer(COMMAND_NOTIFY, notify);
}
