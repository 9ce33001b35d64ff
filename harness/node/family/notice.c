/* Raises an event in this node's server, for the controller. */
#include "node/family/families.h"
#include "node/node.h"
#include "node/order.h"
#include "node/subscriptions.h"
#include "node/threads.h"
#include "value/attr_pmix.h"
#include "wire/arguments.h"
#include "wire/events.h"

/* 6.1 reads the source and the info after the call has returned. */
struct notice {
    uint64_t order;
    pmix_proc_t source;
    struct info_list info;
    pmix_status_t status;
};

static void finish(void *context)
{
    struct notice *notice = context;

    order_done(notice->order, (struct answer){.status = notice->status});
    info_list_free(&notice->info);
    free(notice);
}

static void on_notified(pmix_status_t status, void *context)
{
    struct notice *notice = context;

    notice->status = status == PMIX_OPERATION_SUCCEEDED ? PMIX_SUCCESS : status;
    run_on_loop(finish, notice);
}

static void notify(uint64_t order, const struct attrs *arguments)
{
    const pmix_status_t code = (pmix_status_t)attrs_number(arguments, ARG_STATUS, PMIX_ERROR);
    const struct attr *source = attrs_find(arguments, ARG_PROC);

    /* What a process reports is no event of the environment, whatever its code. */
    if (!*source->text && !subscriptions_admit(code)) {
        order_done(order, (struct answer){.status = PMIX_SUCCESS});
        return;
    }

    struct notice *notice = xcalloc(1, sizeof(*notice));

    notice->order = order;
    notice->source = attr_to_proc(source);
    info_add_attrs(&notice->info, attrs_items(arguments, ARG_INFO));
    /* The library passes an event in its own name back up, and that must go no further. */
    if (strcmp(notice->source.nspace, node.server_nspace) == 0 &&
        (notice->source.rank == node.index || notice->source.rank == PMIX_RANK_WILDCARD))
        info_add_bool(&notice->info, KEY_FROM_HOST, true);
    library_thread_unpark();

    const pmix_status_t status =
        PMIx_Notify_event(code, &notice->source,
                          (pmix_data_range_t)attrs_number(arguments, ARG_RANGE, PMIX_RANGE_LOCAL),
                          notice->info.items, notice->info.count, on_notified, notice);

    if (status != PMIX_SUCCESS)
        on_notified(status, notice);
}

void notice_install(struct info_list *settings)
{
    (void)settings;
    order_offer(ORDER_NOTIFY, notify);
}
