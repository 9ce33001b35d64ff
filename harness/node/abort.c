/* abort: the controller ends or notifies the named ranks, wherever they run, and then answers. */
#include "node/callbacks.h"
#include "node/info.h"
#include "node/job.h"
#include "node/threads.h"
#include "node/upcall.h"

struct notice {
    uint64_t id;
    pmix_proc_t source;
    struct info_list info; /* 6.1 reads it, and the source, after the call has returned */
};

static void serve_abort(struct upcall *upcall)
{
    struct msg_request request = {.status = upcall->code, .text = upcall->text};
    pmix_proc_t own_job = upcall->subject;

    own_job.rank = PMIX_RANK_WILDCARD;

    const struct job *job = upcall->proc_count
                                ? job_resolve(upcall->procs, upcall->proc_count, &request.ranks)
                                : job_resolve(&own_job, 1, &request.ranks);

    if (job)
        upcall_forward(upcall, MSG_ABORT, job->id, request);
    else
        upcall_reply_status(upcall, PMIX_ERR_PARAM_VALUE_NOT_SUPPORTED);
    rank_set_free(&request.ranks);
}

pmix_status_t on_abort(const pmix_proc_t *proc, void *server_object, int status, const char msg[],
                       pmix_proc_t procs[], size_t nprocs, pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_ABORT, .serve = serve_abort};
    struct upcall *upcall =
        upcall_create(&kind, proc, (struct completion){.op = cbfunc, .context = cbdata});

    (void)server_object;
    upcall_copy_procs(upcall, procs, nprocs);
    upcall->has_code = true;
    upcall->code = status;
    upcall->text = msg ? xstrdup(msg) : NULL;
    return upcall_post(upcall);
}

static void finish_notice(void *context)
{
    struct notice *notice = context;

    node_send(&(struct message){.type = MSG_ABORT_NOTIFIED, .id = notice->id});
    info_list_free(&notice->info);
    free(notice);
}

static void on_notified(pmix_status_t status, void *notice)
{
    (void)status;
    run_on_loop(finish_notice, notice);
}

static void add_targets(struct info_list *info, const struct job *job, const struct rank_set *ranks)
{
    pmix_proc_t *targets = xcalloc(ranks->count, sizeof(*targets));

    for (uint32_t i = 0; i < ranks->count; i++)
        targets[i] = job_proc(job, ranks->ranks[i]);
    info_add(info, PMIX_EVENT_CUSTOM_RANGE,
             &(pmix_data_array_t){.type = PMIX_PROC, .size = ranks->count, .array = targets},
             PMIX_DATA_ARRAY);
    free(targets);
}

void abort_notify(const struct message *message)
{
    const struct job *job = job_by_id(message->job);

    if (!job)
        return;

    struct notice *notice = xcalloc(1, sizeof(*notice));

    notice->id = message->id;
    notice->source = job_proc(job, message->rank);
    add_targets(&notice->info, job, &message->request.ranks);
    info_add_string(&notice->info, PMIX_EVENT_TEXT_MESSAGE, message->request.text);
    library_thread_unpark();

    /* The abort's status is the event's code, as programs written for `stability` expect. */
    const pmix_status_t status =
        PMIx_Notify_event(message->request.status, &notice->source, PMIX_RANGE_CUSTOM,
                          notice->info.items, notice->info.count, on_notified, notice);

    if (status != PMIX_SUCCESS) {
        library_accepted("PMIx_Notify_event", status);
        finish_notice(notice);
    }
}
