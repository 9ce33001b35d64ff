#include "answers_request.h"

#include "answers_outcome.h"
#include "calls/tracker.h"
#include "lib/value.h"
#include "wire/alloc.h"

#include <dlfcn.h>
#include <pmix_tool.h>

#define GROUP "answers.group"
#define ENTRY(key_, type_, member, ...)                          \
    {                                                            \
        .key = key_, .value = { type_, {.member = __VA_ARGS__} } \
    }

enum { EVENT_CODE = PMIX_EXTERNAL_ERR_BASE - 7, SESSION = 77, BLOCK_DEFINE = 1 };

/* Every input is static, since a non-blocking call borrows them. */
static char *far_nodes[] = {"there"};
static pmix_data_array_t node_array = {PMIX_STRING, COUNT_OF(far_nodes), far_nodes};
#define DIRECTIVES                                             \
    ENTRY("answers.note", PMIX_STRING, string, "a directive"), \
        ENTRY("answers.list", PMIX_DATA_ARRAY, darray, &node_array)
static pmix_info_t directives[] = {DIRECTIVES};
static pmix_info_t time_limit[] = {ENTRY(PMIX_TIMEOUT, PMIX_INT, integer, 1)};
static char *keys[] = {FIRST_KEY, SECOND_KEY, NULL};
static pmix_proc_t target = {JOB, LOCAL_RANKS};
static pmix_proc_t participants[LOCAL_RANKS + 1];
static size_t participant_count;
static pmix_proc_t requester;
static size_t handler;
static pmix_fabric_t fabric;

#define ALL(array) array, COUNT_OF(array)
#define PARTICIPANTS participants, participant_count

static void on_handler(pmix_status_t status, size_t id, void *unused)
{
    handler = id;
    on_status(status, unused);
}

/* Where a blocking call leaves its results. */
static pmix_info_t *given;
static size_t given_count;

static pmix_status_t with_given(pmix_status_t status)
{
    note_info(given, given_count);
    if (given)
        info_array_free(given, given_count);
    given = NULL;
    given_count = 0;
    return status;
}

/* For the pairs of functions that differ only in how they give a status, or results. */
#define STATUS_CALL(function, ...) \
    (order->blocks ? function(__VA_ARGS__) : function##_nb(__VA_ARGS__, on_status, NULL))
#define INFO_CALL(function, callback, ...)                                   \
    (order->blocks ? with_given(function(__VA_ARGS__, &given, &given_count)) \
                   : function##_nb(__VA_ARGS__, callback, NULL))

static pmix_status_t ask_abort(const struct order *order)
{
    (void)order;
    return PMIx_Abort(3, "the reason", &target, 1);
}

static pmix_status_t ask_fence(const struct order *order)
{
    static pmix_info_t info[] = {DIRECTIVES, ENTRY(PMIX_COLLECT_DATA, PMIX_BOOL, flag, true)};

    if (order->has_time_limit)
        return STATUS_CALL(PMIx_Fence, PARTICIPANTS, ALL(time_limit));
    return STATUS_CALL(PMIx_Fence, PARTICIPANTS, info, COUNT_OF(info) - !order->is_rich);
}

static pmix_status_t ask_get(const struct order *order)
{
    static pmix_proc_t owner;
    pmix_value_t *value = NULL;

    owner = proc_of(JOB, LOCAL_RANKS + order->serial);
    if (!order->blocks)
        return PMIx_Get_nb(&owner, FIRST_KEY, ALL(directives), on_value, NULL);

    const pmix_status_t status = PMIx_Get(&owner, FIRST_KEY, ALL(directives), &value);

    note_value(status, value);
    value_free(value);
    return status;
}

static pmix_status_t ask_publish(const struct order *order)
{
    return STATUS_CALL(PMIx_Publish, ALL(directives));
}

static pmix_status_t ask_lookup(const struct order *order)
{
    pmix_pdata_t found[] = {{.key = FIRST_KEY}, {.key = SECOND_KEY}};

    if (!order->blocks)
        return PMIx_Lookup_nb(keys, ALL(directives), on_found, NULL);

    const pmix_status_t status = PMIx_Lookup(ALL(found), ALL(directives));

    note_found(ALL(found));
    for (size_t i = 0; i < COUNT_OF(found); i++)
        PMIx_Value_destruct(&found[i].value);
    return status;
}

static pmix_status_t ask_unpublish(const struct order *order)
{
    return STATUS_CALL(PMIx_Unpublish, keys, ALL(directives));
}

static pmix_status_t ask_spawn(const struct order *order)
{
    static char *command[] = {"answers-program", "an argument", NULL};
    static pmix_info_t info[] = {ENTRY("answers.app", PMIX_STRING, string, "the second")};
    static pmix_app_t apps[] = {
        {.cmd = "answers-program", .argv = command, .maxprocs = 2},
        {.cmd = "answers-program", .argv = command, .maxprocs = 3, .info = info, .ninfo = 1}};
    pmix_nspace_t nspace = "";

    if (!order->blocks)
        return PMIx_Spawn_nb(ALL(directives), ALL(apps), on_spawned, NULL);

    const pmix_status_t status = PMIx_Spawn(ALL(directives), ALL(apps), nspace);

    text_add(outcome_text(), nspace);
    return status;
}

static pmix_status_t ask_connect(const struct order *order)
{
    if (order->has_time_limit)
        return STATUS_CALL(PMIx_Connect, PARTICIPANTS, ALL(time_limit));
    return STATUS_CALL(PMIx_Connect, PARTICIPANTS, ALL(directives));
}

static pmix_status_t ask_disconnect(const struct order *order)
{
    return STATUS_CALL(PMIx_Disconnect, PARTICIPANTS, ALL(directives));
}

static void on_event(size_t id, pmix_status_t code, const pmix_proc_t *source, pmix_info_t info[],
                     size_t count, pmix_info_t earlier[], size_t earlier_count,
                     pmix_event_notification_cbfunc_fn_t done, void *context)
{
    (void)id, (void)code, (void)source, (void)info, (void)count, (void)earlier, (void)earlier_count;
    done(PMIX_SUCCESS, NULL, 0, NULL, NULL, context);
}

/* A blocking registration returns the handler's id. */
static pmix_status_t with_handler(const struct order *order, pmix_status_t returned)
{
    if (!order->blocks || returned < 0)
        return returned;
    handler = (size_t)returned;
    return PMIX_SUCCESS;
}

static pmix_status_t system_code(const struct order *order)
{
    return PMIX_EVENT_SYS_OTHER + 1 + (pmix_status_t)order->serial;
}

static pmix_status_t ask_register(const struct order *order)
{
    static pmix_status_t code;

    code = system_code(order);
    return with_handler(order,
                        PMIx_Register_event_handler(&code, 1, ALL(directives), on_event,
                                                    order->blocks ? NULL : on_handler, NULL));
}

static pmix_status_t ask_deregister(const struct order *order)
{
    return PMIx_Deregister_event_handler(handler, order->blocks ? NULL : on_status, NULL);
}

static pmix_status_t ask_notify(const struct order *order)
{
    static pmix_info_t info[] = {DIRECTIVES, ENTRY(PMIX_EVENT_DO_NOT_CACHE, PMIX_BOOL, flag, true)};

    (void)order;
    return PMIx_Notify_event(EVENT_CODE, &requester, PMIX_RANGE_SESSION, ALL(info), on_status,
                             NULL);
}

static pmix_status_t ask_query(const struct order *order)
{
    static pmix_info_t info[] = {DIRECTIVES,
                                 ENTRY(PMIX_QUERY_REFRESH_CACHE, PMIX_BOOL, flag, true)};
    static pmix_query_t query = {keys, ALL(info)};

    return INFO_CALL(PMIx_Query_info, on_info, &query, 1);
}

static pmix_status_t ask_peers(const struct order *order)
{
    pmix_proc_t *peers = NULL;
    size_t count = 0;
    const pmix_status_t status =
        PMIx_Resolve_peers(PRIVATE_HOSTNAME, target.nspace, &peers, &count);

    (void)order;
    text_add_procs(outcome_text(), "peers", peers, count);
    free(peers);
    return status;
}

static pmix_status_t ask_nodes(const struct order *order)
{
    char *nodes = NULL;
    const pmix_status_t status = PMIx_Resolve_nodes(target.nspace, &nodes);

    (void)order;
    text_add(outcome_text(), nodes ? nodes : "");
    free(nodes);
    return status;
}

static pmix_status_t ask_log(const struct order *order)
{
    static pmix_info_t data[] = {ENTRY(PMIX_LOG_JOB_RECORD, PMIX_STRING, string, "a record")};

    return STATUS_CALL(PMIx_Log, ALL(data), ALL(directives));
}

static pmix_status_t ask_allocate(const struct order *order)
{
    return INFO_CALL(PMIx_Allocation_request, on_info, PMIX_ALLOC_EXTEND, ALL(directives));
}

static pmix_status_t ask_control(const struct order *order)
{
    return INFO_CALL(PMIx_Job_control, on_info, &target, 1, ALL(directives));
}

/* From 6.1, only a request about another node is the host's. */
static pmix_status_t ask_monitor(const struct order *order)
{
    static pmix_info_t monitor = ENTRY("answers.monitor", PMIX_STRING, string, "a gauge");
    static pmix_info_t info[] = {
        DIRECTIVES, ENTRY("pmix.monitor.tgtnode", PMIX_DATA_ARRAY, darray, &node_array)};

    return INFO_CALL(PMIx_Process_monitor, on_info, &monitor, EVENT_CODE, ALL(info));
}

static pmix_status_t ask_credential(const struct order *order)
{
    pmix_byte_object_t credential = {0};

    if (!order->blocks)
        return PMIx_Get_credential_nb(ALL(directives), on_credential, NULL);

    const pmix_status_t status = PMIx_Get_credential(ALL(directives), &credential);

    note_credential(status, &credential);
    free(credential.bytes);
    return status;
}

static pmix_status_t ask_validate(const struct order *order)
{
    static pmix_byte_object_t credential = {TOKEN, sizeof(TOKEN) - 1};

    return INFO_CALL(PMIx_Validate_credential, on_verdict, &credential, ALL(directives));
}

static void on_output(size_t id, pmix_iof_channel_t channel, pmix_proc_t *source,
                      pmix_byte_object_t *output, pmix_info_t info[], size_t count)
{
    (void)id, (void)channel, (void)source, (void)output, (void)info, (void)count;
}

/* Only the callback is sure to give the handler's id. */
static pmix_status_t ask_pull(const struct order *order)
{
    return with_handler(order, PMIx_IOF_pull(&target, 1, ALL(directives), PMIX_FWD_STDOUT_CHANNEL,
                                             on_output, order->blocks ? NULL : on_handler, NULL));
}

static pmix_status_t ask_stop(const struct order *order)
{
    (void)order;
    return PMIx_IOF_deregister(handler, ALL(directives), on_status, NULL);
}

static pmix_status_t ask_push(const struct order *order)
{
    static pmix_byte_object_t input = {"a line", sizeof("a line") - 1};

    (void)order;
    return PMIx_IOF_push(&target, 1, &input, ALL(directives), on_status, NULL);
}

static const char *group_name(const struct order *order)
{
    static pmix_nspace_t name;

    snprintf(name, sizeof(name), GROUP "%u", order->serial);
    return name;
}

static pmix_status_t ask_construct(const struct order *order)
{
    static pmix_info_t info[] = {DIRECTIVES,
                                 ENTRY(PMIX_GROUP_ASSIGN_CONTEXT_ID, PMIX_BOOL, flag, true)};

    if (order->has_time_limit)
        return INFO_CALL(PMIx_Group_construct, on_info, group_name(order), PARTICIPANTS,
                         ALL(time_limit));
    return INFO_CALL(PMIx_Group_construct, on_info, group_name(order), PARTICIPANTS, info,
                     COUNT_OF(info) - !order->is_rich);
}

static pmix_status_t ask_local_construct(const struct order *order)
{
    participant_count--;
    return ask_construct(order);
}

static pmix_status_t ask_destruct(const struct order *order)
{
    return STATUS_CALL(PMIx_Group_destruct, group_name(order), ALL(directives));
}

static pmix_status_t ask_fabric(const struct order *order)
{
    fabric = (pmix_fabric_t){0};
    return STATUS_CALL(PMIx_Fabric_register, &fabric, NULL, 0);
}

static pmix_status_t ask_update(const struct order *order)
{
    return STATUS_CALL(PMIx_Fabric_update, &fabric);
}

static pmix_status_t drop_fabric(const struct order *order)
{
    return STATUS_CALL(PMIx_Fabric_deregister, &fabric);
}

/* A library with the slot has the function too. Without a callback, it blocks. */
static pmix_status_t ask_session(const struct order *order)
{
    typedef pmix_status_t control_fn(uint32_t, const pmix_info_t[], size_t, pmix_info_cbfunc_t,
                                     void *);
    control_fn *control = (control_fn *)dlsym(RTLD_DEFAULT, "PMIx_Session_control");
    const struct visit visit = tracker_enter(API_Session_control);
    const pmix_status_t status =
        control(SESSION, ALL(directives), order->blocks ? NULL : on_info, NULL);

    tracker_leave(visit, true);
    return status;
}

static pmix_status_t ask_block(const struct order *order)
{
    typedef pmix_status_t block_fn(uint8_t, const char *, const struct resource_unit[], size_t,
                                   const pmix_info_t[], size_t, pmix_op_cbfunc_t, void *);
    static struct resource_unit units[] = {{PMIX_DEVTYPE_GPU, 4}, {PMIX_DEVTYPE_NETWORK, 2}};
    block_fn *block = (block_fn *)dlsym(RTLD_DEFAULT, "PMIx_Resource_block_nb");
    const struct visit visit = tracker_enter(API_Resource_block_nb);
    const pmix_status_t status =
        block(BLOCK_DEFINE, "a block", ALL(units), ALL(directives), on_status, NULL);

    (void)order;
    tracker_leave(visit, true);
    return status;
}

#define TARGET "procs=" JOB ":2;"
#define KEYS "key=" FIRST_KEY ";key=" SECOND_KEY ";"
#define RESOLVING \
    (BLOCKS_ONLY | ANONYMOUS | NO_DIRECTIVES | NEEDS_DATA | ANY_STATUS | MAY_STAY_LOCAL)
#define GATHERING (COLLECTIVE | ANONYMOUS)

const struct request requests[] = {
    {"abort", "Abort", CALLBACK_ABORT, ask_abort, BLOCKS_ONLY | NO_DIRECTIVES,
     .arguments = "status=3;message=the reason;" TARGET},
    {"fence", "Fence", CALLBACK_FENCE, ask_fence, .traits = GATHERING},
    {"get", "Get", CALLBACK_DMODEX, ask_get,
     ANONYMOUS | NEEDS_DATA | OWN_STATUS | ONCE_EACH | FILLS_CACHE, .result = RESULT_TEXT},
    {"publish", "Publish", CALLBACK_PUBLISH, ask_publish, .traits = 0},
    {"lookup", "Lookup", CALLBACK_LOOKUP, ask_lookup, RESULTS | NEEDS_DATA, KEYS,
     .result = "publisher=" CHILD_JOB ":0;"},
    {"unpublish", "Unpublish", CALLBACK_UNPUBLISH, ask_unpublish, .arguments = KEYS},
    {"spawn", "Spawn", CALLBACK_SPAWN, ask_spawn, NEEDS_DATA | FILLS_CACHE,
     "command=answers-program;argument=an argument;maxprocs=2;maxprocs=3;answers.app=",
     .result = CHILD_JOB},
    {"connect", "Connect", CALLBACK_CONNECT, ask_connect, .traits = GATHERING},
    {"disconnect", "Disconnect", CALLBACK_DISCONNECT, ask_disconnect, GATHERING,
     .before = ask_connect},
    {"register-events", "Register_event_handler", CALLBACK_REGISTER_EVENTS, ask_register,
     ANONYMOUS | NO_DIRECTIVES | OWN_STATUS | ONCE_EACH, .after = ask_deregister},
    {"notify", "Notify_event", CALLBACK_NOTIFY_EVENT, ask_notify,
     NEVER_BLOCKS | ANY_STATUS | NEVER_INSIDE, .arguments = "code=-3007;range=4;"},
    {"query", "Query_info", CALLBACK_QUERY, ask_query, ANONYMOUS | RESULTS | NEEDS_DATA,
     .arguments = KEYS},
    {"resolve-peers", "Resolve_peers", CALLBACK_QUERY, ask_peers, RESOLVING,
     .result = "peers=" JOB ":0," JOB ":1;"},
    {"resolve-nodes", "Resolve_nodes", CALLBACK_QUERY, ask_nodes, RESOLVING,
     .result = RESULT_NODES},
    {"log", "Log", CALLBACK_LOG, ask_log, OWN_STATUS | NEVER_INSIDE,
     .arguments = PMIX_LOG_JOB_RECORD "="},
    {"log2", "Log", CALLBACK_LOG2, ask_log, OWN_STATUS, .arguments = PMIX_LOG_JOB_RECORD "="},
    {"allocate", "Allocation_request", CALLBACK_ALLOCATE, ask_allocate, RESULTS | EXPLAINS,
     .arguments = "operation=2;"},
    {"job-control", "Job_control", CALLBACK_JOB_CONTROL, ask_control, RESULTS | EXPLAINS,
     .arguments = TARGET},
    {"monitor", "Process_monitor", CALLBACK_MONITOR, ask_monitor, RESULTS | EXPLAINS,
     .arguments = "answers.monitor=;code=-3007;"},
    {"get-credential", "Get_credential", CALLBACK_GET_CREDENTIAL, ask_credential,
     RESULTS | NEEDS_DATA, .result = TOKEN},
    {"validate-credential", "Validate_credential", CALLBACK_VALIDATE_CREDENTIAL, ask_validate,
     RESULTS, .arguments = "credential=" TOKEN ";"},
    {"iof-pull", "IOF_pull", CALLBACK_IOF_PULL, ask_pull, ANONYMOUS | FILLS_CACHE,
     .arguments = TARGET "channels=2;"},
    {"iof-deregister", "IOF_deregister", CALLBACK_IOF_PULL, ask_stop, ANONYMOUS | NEVER_BLOCKS,
     PMIX_IOF_STOP "=", .before = ask_pull},
    {"iof-push", "IOF_push", CALLBACK_PUSH_STDIN, ask_push, NEVER_BLOCKS,
     .arguments = TARGET "input=a line;"},
    {"group-construct", "Group_construct", CALLBACK_GROUP, ask_construct, GATHERING | ONCE_EACH,
     "operation=0;group=" GROUP, PMIX_GROUP_CONTEXT_ID "=PMIX_SIZE 4711;", .after = ask_destruct},
    {"group-destruct", "Group_destruct", CALLBACK_GROUP, ask_destruct, GATHERING | ONCE_EACH,
     "operation=1;group=" GROUP, .before = ask_construct},
    {"local-group-destruct", "Group_destruct", CALLBACK_GROUP, ask_destruct,
     GATHERING | ONCE_EACH | MAY_STAY_LOCAL, "operation=1;group=" GROUP,
     .before = ask_local_construct},
    {"fabric-register", "Fabric_register", CALLBACK_FABRIC, ask_fabric, NO_DIRECTIVES | RESULTS,
     "operation=0;", .after = drop_fabric},
    {"fabric-update", "Fabric_update", CALLBACK_FABRIC, ask_update, NO_DIRECTIVES | RESULTS,
     "operation=1;", .before = ask_fabric, .after = drop_fabric},
    {"session-control", "Session_control", CALLBACK_SESSION_CONTROL, ask_session, RESULTS,
     .arguments = "session=77;"},
    {"resource-block", "Resource_block", CALLBACK_RESOURCE_BLOCK, ask_block, NEVER_BLOCKS,
     .arguments = "operation=1;block=a block;units=4;units=2;"},
};

const size_t request_count = COUNT_OF(requests);

/* A collective takes in one remote rank, so that it needs the host. */
static void gather(const struct order *order, pmix_proc_t self)
{
    participant_count = 0;
    for (pmix_rank_t rank = 0; rank < order->callers; rank++)
        participants[participant_count++] = proc_of(self.nspace, rank);
    participants[participant_count++] = target;
}

pmix_status_t request_make(const struct order *order, pmix_proc_t self)
{
    const struct request *request = &requests[order->request];
    request_fn *const steps[] = {request->before, request->call, request->after};
    request_fn *const call = steps[order->step];

    requester = self;
    gather(order, self);
    outcome_begin(call == ask_fabric || call == ask_update ? &fabric : NULL);

    const pmix_status_t returned = call(order);

    if (returned != PMIX_SUCCESS || order->blocks)
        return outcome_end(settled(returned));
    outcome_expect_callback();
    return order->leaves_pending ? PMIX_SUCCESS : outcome_await();
}

void text_add_expected_arguments(struct text *text, const struct order *order, pmix_proc_t self)
{
    const struct request *request = &requests[order->request];

    if (!(request->traits & ANONYMOUS))
        text_add_procs(text, "requester", &self, 1);
    if (!(request->traits & NO_DIRECTIVES))
        text_add_info(text, ALL(directives));
    gather(order, self);
    if (request->traits & COLLECTIVE && request->call != ask_destruct)
        text_add_procs(text, "procs", PARTICIPANTS);
    if (request->call == ask_get)
        text_printf(text, "owner=" JOB ":%u;", LOCAL_RANKS + order->serial);
    if (request->call == ask_register)
        text_printf(text, "code=%d;", system_code(order));
    text_add(text, request->arguments ? request->arguments : "");
}
