/* iof_pull and push_stdin. The controller carries output to the nodes that want it, where the
 * library knows who asked, and input to the nodes of its targets. */
#include "wire/iof.h"

#include "node/families.h"
#include "node/job.h"
#include "node/module.h"
#include "node/node_command.h"
#include "node/threads.h"

/* The library borrows all this until it calls back. */
struct delivery {
    uint64_t command;
    pmix_proc_t source;
    pmix_byte_object_t bytes;
    struct info_list info;
    pmix_status_t status;
};

/* PMIX_IOF_STOP does not say which pull it ends, so only the stop of this node's last open pull is
 * forwarded. */
static void serve_pull(struct upcall *upcall)
{
    static uint32_t open_pulls;

    if (!attrs_flag(&upcall->directives, PMIX_IOF_STOP)) {
        open_pulls++;
    } else if (!open_pulls || --open_pulls) {
        upcall_reply_status(upcall, PMIX_SUCCESS);
        return;
    }
    upcall_forward(upcall);
}

static pmix_status_t on_iof_pull(const pmix_proc_t procs[], size_t nprocs, const pmix_info_t info[],
                                 size_t ninfo, pmix_iof_channel_t channels, pmix_op_cbfunc_t cbfunc,
                                 void *cbdata)
{
    static const char *const directives[] = {PMIX_IOF_STOP, PMIX_IOF_COPY, PMIX_USERID,
                                             PMIX_GRPID,    PMIX_TIMEOUT,  NULL};
    static const struct upcall_kind kind = {
        .callback = CALLBACK_IOF_PULL, .serve = serve_pull, .directives = directives};
    struct upcall *upcall = upcall_create(&kind, NULL, (struct completion){0});

    /* The library frees `cbdata` as soon as the upcall returns PMIX_SUCCESS, so never call back. */
    (void)cbfunc;
    (void)cbdata;
    upcall->returns_done = true;
    attrs_add_procs(&upcall->arguments, ARG_PROCS, procs, procs ? nprocs : 0);
    attrs_add_number(&upcall->arguments, ARG_CHANNELS, PMIX_UINT16, channels);
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

static pmix_status_t on_push_stdin(const pmix_proc_t *source, const pmix_proc_t targets[],
                                   size_t ntargets, const pmix_info_t info[], size_t ninfo,
                                   const pmix_byte_object_t *bo, pmix_op_cbfunc_t cbfunc,
                                   void *cbdata)
{
    static const char *const directives[] = {PMIX_IOF_COMPLETE, PMIX_IOF_PUSH_STDIN, PMIX_USERID,
                                             PMIX_GRPID,        PMIX_TIMEOUT,        NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_PUSH_STDIN,
                                            .directives = directives};
    struct upcall *upcall = upcall_create(&kind, source, complete_with_status(cbfunc, cbdata));

    attrs_add_procs(&upcall->arguments, ARG_PROCS, targets, targets ? ntargets : 0);
    if (bo && bo->bytes && bo->size)
        attrs_add_bytes(&upcall->arguments, ARG_DATA, (struct bytes){bo->bytes, bo->size});
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

static void report_output(uint64_t command, const struct attrs *arguments)
{
    const struct job *job = job_by_nspace(attrs_find(arguments, ARG_PROC)->text);
    const struct bytes channels = attrs_bytes(arguments, ARG_CHANNELS);

    for (uint32_t i = 0; job && i < job->local.count; i++)
        rank_report_output(job->ranks[i], (uint8_t)channels.data[job->local.ranks[i]]);
    node_command_done(command, (struct answer){.status = PMIX_SUCCESS});
}

static void finish_delivery(void *context)
{
    struct delivery *delivery = context;

    library_accepted("PMIx_server_IOF_deliver", delivery->status);
    node_command_done(delivery->command, (struct answer){.status = delivery->status});
    info_list_free(&delivery->info);
    free(delivery->bytes.bytes);
    free(delivery);
}

static void on_delivered(pmix_status_t status, void *context)
{
    struct delivery *delivery = context;

    delivery->status = status;
    run_on_loop(finish_delivery, delivery);
}

static void deliver_output(uint64_t command, const struct attrs *arguments)
{
    const struct bytes data = attrs_bytes(arguments, ARG_DATA);
    struct delivery *delivery = xcalloc(1, sizeof(*delivery));

    delivery->command = command;
    delivery->source = attr_to_proc(attrs_find(arguments, ARG_PROC));
    if (data.size)
        delivery->bytes = (pmix_byte_object_t){xmemdup(data.data, data.size), data.size};
    else
        info_add_bool(&delivery->info, PMIX_IOF_COMPLETE, true);

    const pmix_status_t status = PMIx_server_IOF_deliver(
        &delivery->source, (pmix_iof_channel_t)attrs_number(arguments, ARG_CHANNELS, 0),
        &delivery->bytes, delivery->info.items, delivery->info.count, on_delivered, delivery);

    if (status != PMIX_SUCCESS)
        on_delivered(status, delivery);
}

static void feed_stdin(uint64_t command, const struct attrs *arguments)
{
    const struct attrs *targets = attrs_items(arguments, ARG_PROCS);
    struct answer answer = {.status = PMIX_SUCCESS};

    for (size_t i = 0; i < targets->count; i++) {
        struct rank *rank = job_find_local_rank(&targets->items[i]);
        const pmix_status_t status = rank ? rank_feed(rank, attrs_bytes(arguments, ARG_DATA),
                                                      attrs_flag(arguments, PMIX_IOF_COMPLETE))
                                          : PMIX_SUCCESS;

        if (answer.status == PMIX_SUCCESS)
            answer.status = status;
    }
    node_command_done(command, answer);
}

void iof_install(void)
{
    OFFER(iof_pull, CALLBACK_IOF_PULL, on_iof_pull);
    OFFER(push_stdin, CALLBACK_PUSH_STDIN, on_push_stdin);
    node_command_offer(COMMAND_REPORT_OUTPUT, report_output);
    node_command_offer(COMMAND_DELIVER_OUTPUT, deliver_output);
    node_command_offer(COMMAND_FEED_STDIN, feed_stdin);
}
