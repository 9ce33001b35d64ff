/* The rows for what a client asks of its host, and of the library's own services. */
#include "call_table.h"

static pmix_status_t abort_procs(struct arguments *a)
{
    return PMIx_Abort(1, a->name, PROCS(a));
}

static void on_spawned(pmix_status_t status, pmix_nspace_t nspace, void *arguments)
{
    struct arguments *a = arguments;

    attrs_add_string(&a->results, PMIX_NSPACE, nspace);
    on_status(status, a);
}

static pmix_status_t spawn(struct arguments *a)
{
    pmix_nspace_t nspace = {0};

    if (!a->blocks)
        return PMIx_Spawn_nb(INFO(a), &a->app, 1, DONE(a, on_spawned));

    const pmix_status_t status = PMIx_Spawn(INFO(a), UNLESS(a, OMITS_APPS, &a->app), 1, nspace);

    attrs_add_string(&a->results, PMIX_NSPACE, nspace);
    return status;
}

static void names_job(struct arguments *a)
{
    const char *nspace = attrs_string(&a->results, PMIX_NSPACE);

    EXPECT_TRUE(a->c, "the new job has a namespace", nspace && *nspace);
}

static pmix_status_t resolve_peers(struct arguments *a)
{
    pmix_proc_t *procs = NULL;
    size_t count = 0;
    const pmix_status_t status =
        PMIx_Resolve_peers(a->name, a->peer->nspace, UNLESS(a, OMITS_RESULTS, &procs),
                           UNLESS(a, OMITS_RESULTS, &count));

    free(procs);
    return status;
}

static pmix_status_t resolve_nodes(struct arguments *a)
{
    const pmix_proc_t job = proc_of(a->name, PMIX_RANK_WILDCARD);
    char *nodes = NULL;
    const pmix_status_t status = PMIx_Resolve_nodes(job.nspace, UNLESS(a, OMITS_RESULTS, &nodes));

    free(nodes);
    return status;
}

static pmix_status_t query(struct arguments *a)
{
    static char *keys[] = {PMIX_QUERY_NAMESPACES, NULL};
    struct results out = {0};

    if (a->keys && !a->query.keys)
        a->query.keys = keys;
    a->query.qualifiers = a->info;
    a->query.nqual = a->info_count;
    return a->blocks ? take_results(a, PMIx_Query_info(&a->query, 1, INTO(a, out)), &out)
                     : PMIx_Query_info_nb(&a->query, 1, DONE(a, on_results));
}

static void has_results(struct arguments *a)
{
    EXPECT_TRUE(a->c, "the call has results", a->results.count > 0);
}

static pmix_status_t log_text(struct arguments *a)
{
    const pmix_info_t *data = entry_and_info(
        a, PMIX_LOG_STDOUT, a->value.type == PMIX_UINT32 ? STRING_VALUE(a->name) : a->value);

    return a->blocks ? PMIx_Log(data, 1, INFO(a))
                     : PMIx_Log_nb(data, 1, INFO(a), DONE(a, on_status));
}

static pmix_status_t allocate(struct arguments *a)
{
    pmix_info_t *entries = entry_and_info(a, PMIX_ALLOC_TIME, U32_VALUE(1));
    const size_t count = a->info_count + 1;
    struct results out = {0};

    if (!a->blocks)
        return PMIx_Allocation_request_nb(PMIX_ALLOC_EXTEND, entries, count, DONE(a, on_results));
    return take_results(a, PMIx_Allocation_request(PMIX_ALLOC_EXTEND, entries, count, INTO(a, out)),
                        &out);
}

static pmix_status_t control_job(struct arguments *a)
{
    const pmix_info_t *entries = entry_and_info(a, PMIX_JOB_CTRL_RESUME, BOOL_VALUE(true));
    const size_t count = a->info_count + 1;
    struct results out = {0};

    return a->blocks
               ? take_results(a, PMIx_Job_control(PROCS(a), entries, count, INTO(a, out)), &out)
               : PMIx_Job_control_nb(PROCS(a), entries, count, DONE(a, on_results));
}

static pmix_status_t cancel_monitors(struct arguments *a)
{
    struct results out = {0};
    const pmix_info_t *what = entry_and_info(a, PMIX_MONITOR_CANCEL, STRING_VALUE(NULL));

    if (!a->blocks)
        return PMIx_Process_monitor_nb(what, PMIX_SUCCESS, INFO(a), DONE(a, on_results));
    return take_results(a, PMIx_Process_monitor(what, PMIX_SUCCESS, INFO(a), INTO(a, out)), &out);
}

static pmix_status_t await_heartbeat(struct arguments *a)
{
    const pmix_info_t *what =
        entry_and_info(a, PMIX_SEND_HEARTBEAT, VALUE(PMIX_POINTER, ptr, NULL));
    struct results out = {0};

    return take_results(a, PMIx_Process_monitor(what, PMIX_SUCCESS, INFO(a), INTO(a, out)), &out);
}

/* As PMIx_Heartbeat, it has no callback, so this form counts as blocking. */
static pmix_status_t send_heartbeat(struct arguments *a)
{
    const pmix_info_t *what =
        entry_and_info(a, PMIX_SEND_HEARTBEAT, VALUE(PMIX_POINTER, ptr, NULL));

    return PMIx_Process_monitor_nb(what, PMIX_SUCCESS, NULL, 0, NULL, NULL);
}

static void on_credential(pmix_status_t status, pmix_byte_object_t *credential, pmix_info_t info[],
                          size_t count, void *arguments)
{
    struct arguments *a = arguments;

    (void)info, (void)count;
    if (status == PMIX_SUCCESS && credential && credential->size)
        a->bytes =
            (pmix_byte_object_t){xmemdup(credential->bytes, credential->size), credential->size};
    on_status(status, a);
}

static pmix_status_t get_credential(struct arguments *a)
{
    return a->blocks ? PMIx_Get_credential(INFO(a), &a->bytes)
                     : PMIx_Get_credential_nb(INFO(a), DONE(a, on_credential));
}

static void has_credential(struct arguments *a)
{
    EXPECT_TRUE(a->c, "the credential has bytes", a->bytes.size > 0);
}

static pmix_status_t get_credential_first(struct arguments *a)
{
    return PMIx_Get_credential(NULL, 0, &a->bytes);
}

static void on_validated(pmix_status_t status, pmix_info_t info[], size_t count, void *arguments)
{
    on_results(status, info, count, arguments, NULL, NULL);
}

static pmix_status_t validate(struct arguments *a)
{
    struct results out = {0};

    return a->blocks
               ? take_results(a, PMIx_Validate_credential(&a->bytes, INFO(a), INTO(a, out)), &out)
               : PMIx_Validate_credential_nb(&a->bytes, INFO(a), DONE(a, on_validated));
}

static pmix_status_t register_fabric(struct arguments *a)
{
    return a->blocks ? PMIx_Fabric_register(&a->fabric, INFO(a))
                     : PMIx_Fabric_register_nb(&a->fabric, INFO(a), DONE(a, on_status));
}

static pmix_status_t register_fabric_first(struct arguments *a)
{
    return PMIx_Fabric_register(&a->fabric, NULL, 0);
}

static pmix_status_t update_fabric(struct arguments *a)
{
    return a->blocks ? PMIx_Fabric_update(&a->fabric)
                     : PMIx_Fabric_update_nb(&a->fabric, DONE(a, on_status));
}

static pmix_status_t deregister_fabric(struct arguments *a)
{
    return PMIx_Fabric_deregister(&a->fabric);
}

static pmix_status_t load_topology(struct arguments *a)
{
    return PMIx_Load_topology(UNLESS(a, OMITS_RESULTS, &a->topology));
}

static pmix_status_t pack(struct arguments *a)
{
    pmix_data_buffer_t buffer = {0};
    const pmix_status_t status = PMIx_Data_pack(NULL, &buffer, &a->value, 1, PMIX_VALUE);

    free(buffer.base_ptr);
    return status;
}

static pmix_status_t unpack(struct arguments *a)
{
    pmix_data_buffer_t buffer = {0};
    uint32_t number = 1;
    int32_t count = 1;

    PMIx_Data_pack(NULL, &buffer, &number, 1, PMIX_UINT32);

    const pmix_status_t status = PMIx_Data_unpack(a->peer, &buffer, &number, &count, PMIX_UINT32);

    free(buffer.base_ptr);
    return status;
}

static pmix_status_t compress(struct arguments *a)
{
    static const uint8_t zeros[1 << 16];
    uint8_t *bytes = NULL;
    size_t size = 0;
    const struct visit visit = tracker_enter(API_Data_compress);
    const bool has_compressed = PMIx_Data_compress(zeros, sizeof(zeros), &bytes, &size);

    (void)a;
    tracker_leave(visit, has_compressed);
    free(bytes);
    return has_compressed ? PMIX_SUCCESS : PMIX_ERR_NOT_AVAILABLE;
}

static pmix_status_t beat(struct arguments *a)
{
    CALL_NEWER(a, Heartbeat, void, (void), newer());
    return PMIX_SUCCESS;
}

/* A beat has no reply, so what the server makes of it would otherwise show in a later check. */
static void beat_has_arrived(struct arguments *a)
{
    (void)a;
    flush_server();
}

static pmix_status_t stop_progress(struct arguments *a)
{
    CALL_NEWER(a, Progress_thread_stop, void, (const pmix_info_t *, size_t), newer(INFO(a)));
    return PMIX_SUCCESS;
}

/* Its one directive is what is to be monitored. */
static pmix_status_t start_monitor(struct arguments *a)
{
    static const pmix_info_t idle = {.key = PMIX_MONITOR_CANCEL, .value.type = PMIX_STRING};
    struct results out = {0};

    return take_results(
        a, PMIx_Process_monitor(a->info_count ? a->info : &idle, PMIX_ERROR, NULL, 0, INTO(a, out)),
        &out);
}

static pmix_status_t control_session(struct arguments *a)
{
    pmix_status_t status;

    CALL_NEWER(a, Session_control, pmix_status_t,
               (uint32_t, const pmix_info_t[], size_t, pmix_info_cbfunc_t, void *),
               status =
                   newer(UINT32_MAX - 1, entry_and_info(a, "pmix.ssn.resume", BOOL_VALUE(true)),
                         a->info_count + 1, OR_BLOCK(a, on_results)));
    return status;
}

enum { REQUEST = BOTH_FORMS | TAKES_INFO | ASKS_HOST };

const struct api_call service_calls[] = {
    {"abort", BLOCKS | UNSERVED_ONLY | ASKS_HOST, .make = abort_procs},
    {"spawn", BOTH_FORMS | TAKES_INFO | TAKES_APP, spawn, .confirm = names_job,
     .flags =
         PMIX_FWD_STDOUT " " PMIX_FWD_STDERR " " PMIX_NOTIFY_COMPLETION " " PMIX_SET_SESSION_CWD
                         " " PMIX_IOF_TAG_OUTPUT " " PMIX_SETUP_APP_ENVARS,
     .strings = PMIX_WDIR " " PMIX_PREFIX " " PMIX_PERSONALITY,
     .pointers = PMIX_PARENT_ID " " PMIX_IOF_OUTPUT_TO_FILE},
    {"resolve-peers", BLOCKS | TAKES_NAME | MAY_DECLINE, .make = resolve_peers},
    {"resolve-nodes", BLOCKS | TAKES_NAME | MAY_DECLINE, .make = resolve_nodes},
    {"query", REQUEST, query, .confirm = has_results,
     .flags = PMIX_QUERY_REFRESH_CACHE " " PMIX_JOB_INFO " " PMIX_SESSION_INFO " " PMIX_NODE_INFO,
     .strings = PMIX_NSPACE " " PMIX_HOSTNAME, .pointers = PMIX_PROCID},
    {"log", BOTH_FORMS | TAKES_INFO, log_text,
     .flags = PMIX_LOG_GENERATE_TIMESTAMP " " PMIX_LOG_ONCE " " PMIX_LOG_TAG_OUTPUT
                                          " " PMIX_LOG_TIMESTAMP_OUTPUT " " PMIX_LOG_XML_OUTPUT,
     .pointers = PMIX_LOG_SOURCE},
    {"allocate", REQUEST, allocate, .strings = PMIX_ALLOC_REQ_ID},
    {"job-control", REQUEST | TAKES_PROCS, control_job, .strings = PMIX_JOB_CTRL_ID,
     .pointers = PMIX_REGISTER_CLEANUP " " PMIX_REGISTER_CLEANUP_DIR " " PMIX_CLEANUP_IGNORE},
    {"monitor", BOTH_FORMS | TAKES_INFO | MAY_DECLINE, cancel_monitors, .strings = PMIX_MONITOR_ID,
     .pointers = "pmix.monitor.tgtproc pmix.monitor.tgtnode pmix.monitor.tgtpid "
                 "pmix.monitor.tgtndids"},
    {"monitor-kind", BLOCKS | MAY_DECLINE | SERVED_ONLY, start_monitor,
     .pointers =
         PMIX_MONITOR_FILE " " PMIX_MONITOR_CANCEL " pmix.monitor.presuse pmix.monitor.ndresuse "
                           "pmix.monitor.dkresuse pmix.monitor.netresuse"},
    {"heartbeat-function", BLOCKS | HAS_NO_STATUS, beat, .confirm = beat_has_arrived,
     .symbol = "PMIx_Heartbeat"},
    {"heartbeat", BLOCKS | MAY_DECLINE, send_heartbeat, .confirm = beat_has_arrived},
    {"monitor-beat", BLOCKS | MAY_DECLINE | SERVED_ONLY, await_heartbeat,
     .confirm = beat_has_arrived},
    {"credential", BOTH_FORMS | TAKES_INFO, get_credential, .confirm = has_credential,
     .strings = PMIX_CRED_TYPE},
    {"validate", BOTH_FORMS | TAKES_INFO, validate, .prepare = get_credential_first,
     .strings = PMIX_CRED_TYPE},
    {"fabric-register", BOTH_FORMS | ASKS_HOST, .make = register_fabric},
    {"fabric-update", BOTH_FORMS | ASKS_HOST, update_fabric, .prepare = register_fabric_first},
    {"fabric-deregister", BLOCKS, deregister_fabric, .prepare = register_fabric_first},
    {"load-topology", BLOCKS | MAY_DECLINE, .make = load_topology},
    {"pack", BLOCKS | TAKES_VALUE, .make = pack},
    {"unpack", BLOCKS, .make = unpack},
    {"compress", BLOCKS | MAY_DECLINE, .make = compress},
    {"stop-progress", BLOCKS | HAS_NO_STATUS | UNSERVED_ONLY | CHANGES_ROLE, stop_progress,
     .symbol = "PMIx_Progress_thread_stop"},
    {"session-control", REQUEST | MAY_DECLINE, control_session, .symbol = "PMIx_Session_control"},
    {0},
};
