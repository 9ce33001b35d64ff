/* group: this node's share of a construct or destruct goes to the controller. */
#include "wire/group.h"
#include "node/families.h"
#include "node/job.h"
#include "node/module.h"
#include "node/threads.h"
#include "util/number.h"
#include "util/process.h"

struct registration {
    struct info_list info;
    pmix_status_t status;
};

static void finish_registration(void *context)
{
    struct registration *registration = context;

    library_accepted("PMIx_server_register_resources", registration->status);
    info_list_free(&registration->info);
    free(registration);
}

static void on_registered(pmix_status_t status, void *context)
{
    struct registration *registration = context;

    registration->status = status;
    run_on_loop(finish_registration, registration);
}

/* From 6.0 the library ignores the members' data in a reply, and takes it as registered resources
 * instead. Any other key would be added to every later job. */
static void register_member_data(const struct attrs *results)
{
    struct registration *registration = xcalloc(1, sizeof(*registration));

    for (size_t i = 0; i < results->count; i++) {
        const char *key = results->items[i].key;

        if (strcmp(key, PMIX_GROUP_ENDPT_DATA) == 0 || strcmp(key, PMIX_GROUP_INFO) == 0 ||
            strcmp(key, PMIX_GROUP_CONTEXT_ID) == 0)
            info_add_attrs(&registration->info, &(struct attrs){&results->items[i], 1});
    }

    pmix_status_t status = registration->info.status;

    if (status == PMIX_SUCCESS)
        status = PMIx_server_register_resources(registration->info.items, registration->info.count,
                                                on_registered, registration);
    if (status != PMIX_SUCCESS)
        on_registered(status, registration);
}

/* The library queues both calls for its thread, so it has the data before any member can ask. */
static void deliver(struct upcall *upcall)
{
    if (node.library_version >= VERSION_NUMBER(6, 0, 0) && upcall->results.count)
        register_member_data(&upcall->results);
    complete_with_results(NULL, NULL).deliver(upcall);
}

static void add_exiting(struct attrs *exiting, const struct job *job)
{
    for (uint32_t i = 0; job && i < job->local.count; i++) {
        const pid_t pid = rank_pid(job->ranks[i]);

        if (rank_has_ended(job->ranks[i]) || (pid && process_is_exiting(pid)))
            attrs_add_proc(exiting, "", job->spec.nspace, job->local.ranks[i]);
    }
}

/* A server completes a destruct without a client that it has lost, and need not say so. */
static void serve(struct upcall *upcall)
{
    if (strcmp(attrs_string(&upcall->arguments, ARG_OPERATION), OPERATION_DESTRUCT) == 0) {
        struct attrs *exiting = attrs_add_array(&upcall->arguments, ARG_EXITING, PMIX_PROC);
        const struct attrs *procs = attrs_items(&upcall->arguments, ARG_PROCS);

        for (size_t i = 0; i < procs->count; i++) {
            if (!i || strcmp(procs->items[i].text, procs->items[i - 1].text) != 0)
                add_exiting(exiting, job_by_nspace(procs->items[i].text));
        }
    }
    upcall_forward(upcall);
}

static pmix_status_t on_group(pmix_group_operation_t operation, char name[],
                              const pmix_proc_t procs[], size_t nprocs, const pmix_info_t info[],
                              size_t ninfo, pmix_info_cbfunc_t cbfunc, void *cbdata)
{
    static const char *const directives[] = {PMIX_GROUP_ADD_MEMBERS,
                                             PMIX_GROUP_ASSIGN_CONTEXT_ID,
                                             PMIX_GROUP_BOOTSTRAP,
                                             PMIX_GROUP_FINAL_MEMBERSHIP_ORDER,
                                             PMIX_GROUP_FT_COLLECTIVE,
                                             PMIX_GROUP_INFO,
                                             PMIX_GROUP_LEADER,
                                             PMIX_GROUP_LOCAL_ONLY,
                                             PMIX_GROUP_NOTIFY_TERMINATION,
                                             PMIX_GROUP_OPTIONAL,
                                             PMIX_EMBED_BARRIER,
                                             PMIX_RANGE,
                                             PMIX_TIMEOUT,
                                             NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_GROUP,
                                            .serve = serve,
                                            .directives = directives,
                                            .is_collective = true};

    /* By the values of PMIX_GROUP_CONSTRUCT, _DESTRUCT, _NONE and _CANCEL. */
    static const char *const operations[] = {OPERATION_CONSTRUCT, OPERATION_DESTRUCT, NULL,
                                             OPERATION_CANCEL};

    if (operation >= COUNT_OF(operations) || !operations[operation])
        return PMIX_ERR_NOT_SUPPORTED;

    struct upcall *upcall =
        upcall_create(&kind, NULL, (struct completion){deliver, (any_fn *)cbfunc, cbdata});

    attrs_add_string(&upcall->arguments, ARG_OPERATION, operations[operation]);
    attrs_add_string(&upcall->arguments, ARG_GROUP, name);
    attrs_add_procs(&upcall->arguments, ARG_PROCS, procs, nprocs);
    upcall_copy_directives(upcall, info, ninfo);
    /* Given PMIX_SUCCESS, 5.0 makes this upcall a second time with the same cbdata. */
    upcall->returns_done = operation == PMIX_GROUP_DESTRUCT &&
                           node.library_version < VERSION_NUMBER(6, 0, 0) &&
                           attrs_flag(&upcall->directives, PMIX_GROUP_LOCAL_ONLY);
    upcall->returns_done |= node_has_habit(HABIT_SKIPS_LOCAL_GROUPS) && node.placement.nodes == 1 &&
                            !attrs_flag(&upcall->directives, PMIX_GROUP_ASSIGN_CONTEXT_ID);
    return upcall_post(upcall);
}

void group_install(void)
{
    OFFER(group, CALLBACK_GROUP, on_group);
}
