/* Preloaded into ranks, this breaks the PMIx client API in the one way that PLANTED_BUG names, to
 * prove that the suites notice. tests/e2e/planted-bugs.sh lists the bugs. */
#include <dlfcn.h>
#include <pmix_tool.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))
#define REAL(function) (__extension__(__typeof__(function) *) dlsym(RTLD_NEXT, #function))

static bool planted(const char *bug)
{
    const char *chosen = getenv("PLANTED_BUG");

    return chosen && strcmp(chosen, bug) == 0;
}

/* With the bug, a lasting copy in which `key` has a name that means nothing. */
static pmix_info_t *dropping(const char *bug, const char *key, const pmix_info_t info[],
                             size_t count)
{
    if (!planted(bug) || !count)
        return (pmix_info_t *)info;

    pmix_info_t *copy = memcpy(calloc(count, sizeof(*info)), info, count * sizeof(*info));

    for (size_t i = 0; i < count; i++) {
        if (strcmp(copy[i].key, key) == 0)
            copy[i] = (pmix_info_t){.key = "planted.dropped", .value = {.type = PMIX_BOOL}};
    }
    return copy;
}

static void alter(pmix_value_t *value)
{
    if (value->type == PMIX_STRING && value->data.string && *value->data.string)
        value->data.string[0] ^= 1;
    else if (value->type == PMIX_UINT32 || value->type == PMIX_UINT64 || value->type == PMIX_SIZE)
        value->data.uint8 ^= 1;
}

static pmix_status_t altering(const char *bug, pmix_status_t status, pmix_info_t *const *results,
                              const size_t *count)
{
    for (size_t i = 0; planted(bug) && status == PMIX_SUCCESS && *results && i < *count; i++)
        alter(&(*results)[i].value);
    return status;
}

static void ignore_status(pmix_status_t status, void *context)
{
    (void)status, (void)context;
}

static void *idle(void *unused)
{
    pause();
    return unused;
}

/* Initialization and data exchange */

EXPORTED pmix_status_t PMIx_Init(pmix_proc_t *proc, pmix_info_t info[], size_t ninfo)
{
    const pmix_status_t status = REAL(PMIx_Init)(proc, info, ninfo);

    if (planted("init-keeps-descriptor"))
        dup(STDIN_FILENO);
    if (planted("init-keeps-thread"))
        pthread_create(&(pthread_t){0}, NULL, idle, NULL);
    if (proc && planted("init-gives-rank-zero"))
        proc->rank = 0;
    return planted("init-hides-refusal") ? PMIX_SUCCESS : status;
}

EXPORTED int PMIx_Initialized(void)
{
    return planted("always-initialized") ? 1 : REAL(PMIx_Initialized)();
}

EXPORTED pmix_status_t PMIx_Put(pmix_scope_t scope, const char key[], pmix_value_t *val)
{
    pmix_value_t value = *val;

    if (planted("put-clears-value"))
        *val = (pmix_value_t){0};
    if (planted("put-narrows-int64") && value.type == PMIX_INT64)
        value.data.int64 = (int32_t)value.data.int64;
    if (planted("put-cuts-long-bytes") && value.type == PMIX_BYTE_OBJECT &&
        value.data.bo.size > 4096)
        value.data.bo.size--;
    return REAL(PMIx_Put)(planted("put-ignores-scope") ? PMIX_GLOBAL : scope, key, &value);
}

EXPORTED pmix_status_t PMIx_Commit(void)
{
    return planted("commit-does-nothing") ? PMIX_SUCCESS : REAL(PMIx_Commit)();
}

EXPORTED pmix_status_t PMIx_Get(const pmix_proc_t *proc, const char key[], const pmix_info_t info[],
                                size_t ninfo, pmix_value_t **val)
{
    const pmix_status_t status = REAL(PMIx_Get)(
        proc, key, dropping("get-drops-optional", PMIX_OPTIONAL, info, ninfo), ninfo, val);

    if (status == PMIX_SUCCESS && key && *val &&
        ((planted("get-alters-job-size") && strcmp(key, PMIX_JOB_SIZE) == 0) ||
         (planted("get-alters-posted-value") && !PMIX_CHECK_RESERVED_KEY(key))))
        alter(*val);
    return status;
}

EXPORTED pmix_status_t PMIx_Fence(const pmix_proc_t procs[], size_t nprocs,
                                  const pmix_info_t info[], size_t ninfo)
{
    return REAL(PMIx_Fence)(procs, nprocs,
                            dropping("fence-drops-collect", PMIX_COLLECT_DATA, info, ninfo), ninfo);
}

EXPORTED pmix_status_t PMIx_Fence_nb(const pmix_proc_t procs[], size_t nprocs,
                                     const pmix_info_t info[], size_t ninfo,
                                     pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    const bool is_early = planted("fence-returns-early");
    const pmix_status_t status = REAL(PMIx_Fence_nb)(
        procs, nprocs, dropping("fence-drops-timeout", PMIX_TIMEOUT, info, ninfo), ninfo,
        is_early ? ignore_status : cbfunc, cbdata);

    if (is_early)
        cbfunc(PMIX_SUCCESS, cbdata);
    return status;
}

EXPORTED pmix_status_t PMIx_Publish_nb(const pmix_info_t info[], size_t ninfo,
                                       pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static _Thread_local bool is_inside; /* the blocking call, which may be made of this one */
    const bool is_twice = planted("publish-calls-back-twice");

    if (is_inside || (!is_twice && !planted("publish-done-calls-back")))
        return REAL(PMIx_Publish_nb)(info, ninfo, cbfunc, cbdata);
    is_inside = true;

    const pmix_status_t status = REAL(PMIx_Publish)(info, ninfo);

    is_inside = false;
    cbfunc(status, cbdata);
    if (is_twice)
        cbfunc(status, cbdata);
    return is_twice ? PMIX_SUCCESS : PMIX_OPERATION_SUCCEEDED;
}

/* Publish and query */

EXPORTED pmix_status_t PMIx_Publish(const pmix_info_t info[], size_t ninfo)
{
    info = dropping("publish-drops-range", PMIX_RANGE, info, ninfo);
    info = dropping("publish-drops-persistence", PMIX_PERSISTENCE, info, ninfo);

    const pmix_status_t status = REAL(PMIx_Publish)(info, ninfo);

    return planted("publish-hides-failure") ? PMIX_SUCCESS : status;
}

EXPORTED pmix_status_t PMIx_Lookup(pmix_pdata_t data[], size_t ndata, const pmix_info_t info[],
                                   size_t ninfo)
{
    const pmix_status_t status = REAL(PMIx_Lookup)(data, ndata, info, ninfo);

    if (ndata && planted("lookup-alters-publisher"))
        data[0].proc.rank++;
    return status;
}

EXPORTED pmix_status_t PMIx_Unpublish(char **keys, const pmix_info_t info[], size_t ninfo)
{
    return planted("unpublish-does-nothing") ? PMIX_SUCCESS
                                             : REAL(PMIx_Unpublish)(keys, info, ninfo);
}

EXPORTED pmix_status_t PMIx_Query_info(pmix_query_t queries[], size_t nqueries,
                                       pmix_info_t **results, size_t *nresults)
{
    return altering("query-alters-results",
                    REAL(PMIx_Query_info)(queries, nqueries, results, nresults), results, nresults);
}

EXPORTED pmix_status_t PMIx_Query_info_nb(pmix_query_t queries[], size_t nqueries,
                                          pmix_info_cbfunc_t cbfunc, void *cbdata)
{
    for (size_t i = 0; i < nqueries; i++)
        queries[i].qualifiers = dropping("query-drops-pset-name", PMIX_PSET_NAME,
                                         queries[i].qualifiers, queries[i].nqual);
    return REAL(PMIx_Query_info_nb)(queries, nqueries, cbfunc, cbdata);
}

EXPORTED pmix_status_t PMIx_Resolve_peers(const char *nodename, const pmix_nspace_t nspace,
                                          pmix_proc_t **procs, size_t *nprocs)
{
    const pmix_status_t status = REAL(PMIx_Resolve_peers)(nodename, nspace, procs, nprocs);

    if (status == PMIX_SUCCESS && *nprocs > 1 && planted("resolve-loses-a-peer"))
        --*nprocs;
    return status;
}

/* Processes and groups */

EXPORTED pmix_status_t PMIx_Abort(int status, const char msg[], pmix_proc_t procs[], size_t nprocs)
{
    return REAL(PMIx_Abort)(planted("abort-alters-status") ? 1 : status, msg, procs, nprocs);
}

EXPORTED pmix_status_t PMIx_Spawn(const pmix_info_t job_info[], size_t ninfo,
                                  const pmix_app_t apps[], size_t napps, pmix_nspace_t nspace)
{
    job_info = dropping("spawn-drops-host", PMIX_HOST, job_info, ninfo);
    job_info = dropping("spawn-drops-set-envar", PMIX_SET_ENVAR, job_info, ninfo);
    return REAL(PMIx_Spawn)(job_info, ninfo, apps, planted("spawn-drops-later-apps") ? 1 : napps,
                            nspace);
}

EXPORTED pmix_status_t PMIx_Connect(const pmix_proc_t procs[], size_t nprocs,
                                    const pmix_info_t info[], size_t ninfo)
{
    return REAL(PMIx_Connect)(procs, nprocs, info, planted("connect-drops-directives") ? 0 : ninfo);
}

EXPORTED pmix_status_t PMIx_Disconnect(const pmix_proc_t procs[], size_t nprocs,
                                       const pmix_info_t info[], size_t ninfo)
{
    return planted("disconnect-does-nothing") ? PMIX_SUCCESS
                                              : REAL(PMIx_Disconnect)(procs, nprocs, info, ninfo);
}

EXPORTED pmix_status_t PMIx_Group_construct_nb(const char grp[], const pmix_proc_t procs[],
                                               size_t nprocs, const pmix_info_t info[],
                                               size_t ninfo, pmix_info_cbfunc_t cbfunc,
                                               void *cbdata)
{
    return REAL(PMIx_Group_construct_nb)(
        grp, procs, nprocs,
        dropping("group-drops-context-id", PMIX_GROUP_ASSIGN_CONTEXT_ID, info, ninfo), ninfo,
        cbfunc, cbdata);
}

EXPORTED pmix_status_t PMIx_Group_destruct(const char grp[], const pmix_info_t info[], size_t ninfo)
{
    return planted("group-destruct-does-nothing") ? PMIX_SUCCESS
                                                  : REAL(PMIx_Group_destruct)(grp, info, ninfo);
}

/* Events and logs */

EXPORTED pmix_status_t PMIx_Notify_event(pmix_status_t status, const pmix_proc_t *source,
                                         pmix_data_range_t range, const pmix_info_t info[],
                                         size_t ninfo, pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    if (planted("notify-sends-twice"))
        REAL(PMIx_Notify_event)(status, source, range, info, ninfo, ignore_status, NULL);
    return REAL(PMIx_Notify_event)(status, source,
                                   planted("notify-ignores-range") ? PMIX_RANGE_GLOBAL : range,
                                   info, ninfo, cbfunc, cbdata);
}

EXPORTED pmix_status_t PMIx_Deregister_event_handler(size_t evhdlr_ref, pmix_op_cbfunc_t cbfunc,
                                                     void *cbdata)
{
    if (!planted("deregister-does-nothing"))
        return REAL(PMIx_Deregister_event_handler)(evhdlr_ref, cbfunc, cbdata);
    if (cbfunc)
        cbfunc(PMIX_SUCCESS, cbdata);
    return PMIX_SUCCESS;
}

EXPORTED pmix_status_t PMIx_Log(const pmix_info_t data[], size_t ndata,
                                const pmix_info_t directives[], size_t ndirs)
{
    return planted("log-does-nothing")
               ? PMIX_SUCCESS
               : REAL(PMIx_Log)(data, ndata,
                                dropping("log-drops-once", PMIX_LOG_ONCE, directives, ndirs),
                                ndirs);
}

/* Job management, security, fabric */

EXPORTED pmix_status_t PMIx_Job_control(const pmix_proc_t targets[], size_t ntargets,
                                        const pmix_info_t directives[], size_t ndirs,
                                        pmix_info_t **results, size_t *nresults)
{
    return REAL(PMIx_Job_control)(
        targets, ntargets, dropping("jobctl-drops-signal", PMIX_JOB_CTRL_SIGNAL, directives, ndirs),
        ndirs, results, nresults);
}

EXPORTED pmix_status_t PMIx_Allocation_request(pmix_alloc_directive_t directive, pmix_info_t *info,
                                               size_t ninfo, pmix_info_t **results,
                                               size_t *nresults)
{
    return altering("alloc-alters-results",
                    REAL(PMIx_Allocation_request)(directive, info, ninfo, results, nresults),
                    results, nresults);
}

EXPORTED pmix_status_t PMIx_Process_monitor(const pmix_info_t *monitor, pmix_status_t error,
                                            const pmix_info_t directives[], size_t ndirs,
                                            pmix_info_t **results, size_t *nresults)
{
    return planted("monitor-does-nothing")
               ? PMIX_SUCCESS
               : REAL(PMIx_Process_monitor)(monitor, error, directives, ndirs, results, nresults);
}

EXPORTED pmix_status_t PMIx_Validate_credential(const pmix_byte_object_t *cred,
                                                const pmix_info_t info[], size_t ninfo,
                                                pmix_info_t **results, size_t *nresults)
{
    const pmix_status_t status =
        REAL(PMIx_Validate_credential)(cred, info, ninfo, results, nresults);

    return planted("validate-accepts-all") ? PMIX_SUCCESS : status;
}

EXPORTED pmix_status_t PMIx_Fabric_register(pmix_fabric_t *fabric, const pmix_info_t directives[],
                                            size_t ndirs)
{
    return planted("fabric-does-nothing") ? PMIX_SUCCESS
                                          : REAL(PMIx_Fabric_register)(fabric, directives, ndirs);
}

/* Tools and buffers */

EXPORTED pmix_status_t PMIx_tool_init(pmix_proc_t *proc, pmix_info_t info[], size_t ninfo)
{
    const pmix_status_t status = REAL(PMIx_tool_init)(proc, info, ninfo);

    if (proc && planted("tool-alters-identity"))
        proc->nspace[0] ^= 1;
    return status;
}

EXPORTED pmix_status_t PMIx_IOF_pull(const pmix_proc_t procs[], size_t nprocs,
                                     const pmix_info_t directives[], size_t ndirs,
                                     pmix_iof_channel_t channel, pmix_iof_cbfunc_t cbfunc,
                                     pmix_hdlr_reg_cbfunc_t regcbfunc, void *regcbdata)
{
    if (planted("pull-ignores-channel"))
        channel = PMIX_FWD_STDOUT_CHANNEL | PMIX_FWD_STDERR_CHANNEL;
    return REAL(PMIx_IOF_pull)(procs, nprocs, directives, ndirs, channel, cbfunc, regcbfunc,
                               regcbdata);
}

EXPORTED pmix_status_t PMIx_Data_unpack(const pmix_proc_t *source, pmix_data_buffer_t *buffer,
                                        void *dest, int32_t *max_num_values, pmix_data_type_t type)
{
    const pmix_status_t status = REAL(PMIx_Data_unpack)(source, buffer, dest, max_num_values, type);

    return planted("unpack-hides-failure") ? PMIX_SUCCESS : status;
}
