/* job_control: the controller finds the targets, and has their nodes signal them. */
#include "wire/jobctl.h"

#include "node/families.h"
#include "node/job.h"
#include "node/module.h"
#include "node/node_command.h"

static pmix_status_t on_job_control(const pmix_proc_t *requestor, const pmix_proc_t targets[],
                                    size_t ntargets, const pmix_info_t info[], size_t ninfo,
                                    pmix_info_cbfunc_t cbfunc, void *cbdata)
{
    static const char *const directives[] = {PMIX_JOB_CTRL_ID,
                                             PMIX_JOB_CTRL_SIGNAL,
                                             PMIX_JOB_CTRL_KILL,
                                             PMIX_JOB_CTRL_TERMINATE,
                                             PMIX_JOB_CTRL_PAUSE,
                                             PMIX_JOB_CTRL_RESUME,
                                             CLEANUP_DIRECTIVES,
                                             PMIX_TIMEOUT,
                                             PMIX_GROUP_ASSIGN_CONTEXT_ID,
                                             PMIX_JOB_CTRL_PREEMPTIBLE,
                                             PMIX_JOB_CTRL_CHECKPOINT_METHOD,
                                             NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_JOB_CONTROL,
                                            .directives = directives};
    struct upcall *upcall = upcall_create(&kind, requestor, complete_with_results(cbfunc, cbdata));

    if (targets && ntargets)
        attrs_add_procs(&upcall->arguments, ARG_PROCS, targets, ntargets);
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

static void signal_ranks(uint64_t command, const struct attrs *arguments)
{
    const struct attrs *procs = attrs_items(arguments, ARG_PROCS);

    for (size_t i = 0; i < procs->count; i++) {
        const struct rank *rank = job_find_local_rank(&procs->items[i]);

        if (rank)
            rank_signal(rank, (int)attrs_number(arguments, ARG_SIGNAL, 0));
    }
    node_command_done(command, (struct answer){.status = PMIX_SUCCESS});
}

void jobctl_install(void)
{
    OFFER(job_control, CALLBACK_JOB_CONTROL, on_job_control);
    node_command_offer(COMMAND_SIGNAL, signal_ranks);
}
