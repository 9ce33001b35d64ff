/* The functions that turn constants into strings. The Standard leaves the words to the library, so
 * the checks ask only that each constant has a string which tells it from the others. */
#include "lib/newer.h"
#include "support.h"

#include <inttypes.h>

struct constants {
    const char *name;
    const char *(*text_of)(struct client *c, int64_t constant);
    const int64_t *values;
    size_t count;
};

/* The library may reuse one buffer for all its answers, so each is copied. */
static const char *copy_of(struct client *c, const char *text)
{
    return text ? client_text(c, "%s", text) : NULL;
}

#define CONVERTER(name, function, type)                         \
    static const char *name(struct client *c, int64_t constant) \
    {                                                           \
        return copy_of(c, function((type)constant));            \
    }

CONVERTER(of_status, PMIx_Error_string, pmix_status_t)
CONVERTER(of_proc_state, PMIx_Proc_state_string, pmix_proc_state_t)
CONVERTER(of_job_state, PMIx_Job_state_string, pmix_job_state_t)
CONVERTER(of_scope, PMIx_Scope_string, pmix_scope_t)
CONVERTER(of_persistence, PMIx_Persistence_string, pmix_persistence_t)
CONVERTER(of_range, PMIx_Data_range_string, pmix_data_range_t)
CONVERTER(of_type, PMIx_Data_type_string, pmix_data_type_t)
CONVERTER(of_allocation, PMIx_Alloc_directive_string, pmix_alloc_directive_t)
CONVERTER(of_channel, PMIx_IOF_channel_string, pmix_iof_channel_t)
CONVERTER(of_link_state, PMIx_Link_state_string, pmix_link_state_t)
CONVERTER(of_device_type, PMIx_Device_type_string, pmix_device_type_t)
CONVERTER(of_comparison, PMIx_Value_comparison_string, pmix_value_cmp_t)
CONVERTER(of_group_operation,
          NEWER(c, PMIx_Group_operation_string, const char *, pmix_group_operation_t),
          pmix_group_operation_t)
CONVERTER(of_block_directive, NEWER(c, PMIx_Resource_block_directive_string, const char *, uint8_t),
          uint8_t)

static const char *of_directives(struct client *c, int64_t constant)
{
    return client_adopt(c, PMIx_Info_directives_string((pmix_info_directives_t)constant));
}

static const char *of_rank(struct client *c, int64_t constant)
{
    const pmix_proc_t proc = proc_of("job", (pmix_rank_t)constant);

    return client_adopt(c, NEWER(c, PMIx_Proc_string, char *, const pmix_proc_t *)(&proc));
}

static const char *of_unit(struct client *c, int64_t constant)
{
    const struct resource_unit unit = {(pmix_device_type_t)constant, 3};

    return client_adopt(
        c, NEWER(c, PMIx_Resource_unit_string, char *, const struct resource_unit *)(&unit));
}

#define CONSTANTS(name, converter, ...)                              \
    {                                                                \
        name, converter, (const int64_t[]){__VA_ARGS__},             \
            sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t) \
    }

static const struct constants statuses = CONSTANTS(
    "status", of_status, PMIX_SUCCESS, PMIX_ERROR, PMIX_ERR_PROC_RESTART, PMIX_ERR_PROC_CHECKPOINT,
    PMIX_ERR_PROC_MIGRATE, PMIX_ERR_EXISTS, PMIX_ERR_INVALID_CRED, PMIX_ERR_WOULD_BLOCK,
    PMIX_ERR_UNKNOWN_DATA_TYPE, PMIX_ERR_TYPE_MISMATCH, PMIX_ERR_UNPACK_INADEQUATE_SPACE,
    PMIX_ERR_UNPACK_FAILURE, PMIX_ERR_PACK_FAILURE, PMIX_ERR_NO_PERMISSIONS, PMIX_ERR_TIMEOUT,
    PMIX_ERR_UNREACH, PMIX_ERR_BAD_PARAM, PMIX_ERR_RESOURCE_BUSY, PMIX_ERR_OUT_OF_RESOURCE,
    PMIX_ERR_INIT, PMIX_ERR_NOMEM, PMIX_ERR_NOT_FOUND, PMIX_ERR_NOT_SUPPORTED,
    PMIX_ERR_PARAM_VALUE_NOT_SUPPORTED, PMIX_ERR_COMM_FAILURE,
    PMIX_ERR_UNPACK_READ_PAST_END_OF_BUFFER, PMIX_ERR_CONFLICTING_CLEANUP_DIRECTIVES,
    PMIX_ERR_PARTIAL_SUCCESS, PMIX_ERR_DUPLICATE_KEY, PMIX_ERR_EMPTY, PMIX_ERR_LOST_CONNECTION,
    PMIX_ERR_EXISTS_OUTSIDE_SCOPE, PMIX_PROCESS_SET_DEFINE, PMIX_PROCESS_SET_DELETE,
    PMIX_DEBUGGER_RELEASE, PMIX_READY_FOR_DEBUG, PMIX_QUERY_PARTIAL_SUCCESS, PMIX_JCTRL_CHECKPOINT,
    PMIX_JCTRL_CHECKPOINT_COMPLETE, PMIX_JCTRL_PREEMPT_ALERT, PMIX_MONITOR_HEARTBEAT_ALERT,
    PMIX_MONITOR_FILE_ALERT, PMIX_ERR_EVENT_REGISTRATION, PMIX_MODEL_DECLARED, PMIX_MODEL_RESOURCES,
    PMIX_OPENMP_PARALLEL_ENTERED, PMIX_OPENMP_PARALLEL_EXITED, PMIX_LAUNCHER_READY,
    PMIX_OPERATION_IN_PROGRESS, PMIX_OPERATION_SUCCEEDED, PMIX_ERR_INVALID_OPERATION,
    PMIX_GROUP_INVITED, PMIX_GROUP_LEFT, PMIX_GROUP_INVITE_ACCEPTED, PMIX_GROUP_INVITE_DECLINED,
    PMIX_GROUP_INVITE_FAILED, PMIX_GROUP_MEMBERSHIP_UPDATE, PMIX_GROUP_CONSTRUCT_ABORT,
    PMIX_GROUP_CONSTRUCT_COMPLETE, PMIX_GROUP_LEADER_SELECTED, PMIX_GROUP_LEADER_FAILED,
    PMIX_GROUP_CONTEXT_ID_ASSIGNED, PMIX_GROUP_MEMBER_FAILED, PMIX_ERR_REPEAT_ATTR_REGISTRATION,
    PMIX_ERR_IOF_FAILURE, PMIX_ERR_IOF_COMPLETE, PMIX_LAUNCH_COMPLETE, PMIX_FABRIC_UPDATED,
    PMIX_FABRIC_UPDATE_PENDING, PMIX_FABRIC_UPDATE_ENDPOINTS, PMIX_ERR_JOB_APP_NOT_EXECUTABLE,
    PMIX_ERR_JOB_NO_EXE_SPECIFIED, PMIX_ERR_JOB_FAILED_TO_MAP, PMIX_ERR_JOB_CANCELED,
    PMIX_ERR_JOB_FAILED_TO_LAUNCH, PMIX_ERR_JOB_ABORTED, PMIX_ERR_JOB_KILLED_BY_CMD,
    PMIX_ERR_JOB_ABORTED_BY_SIG, PMIX_ERR_JOB_TERM_WO_SYNC, PMIX_ERR_JOB_SENSOR_BOUND_EXCEEDED,
    PMIX_ERR_JOB_NON_ZERO_TERM, PMIX_ERR_JOB_ALLOC_FAILED, PMIX_ERR_JOB_ABORTED_BY_SYS_EVENT,
    PMIX_ERR_JOB_EXE_NOT_FOUND, PMIX_ERR_JOB_WDIR_NOT_FOUND, PMIX_ERR_JOB_INSUFFICIENT_RESOURCES,
    PMIX_ERR_JOB_SYS_OP_FAILED, PMIX_EVENT_JOB_START, PMIX_EVENT_JOB_END, PMIX_EVENT_SESSION_START,
    PMIX_EVENT_SESSION_END, PMIX_ERR_PROC_TERM_WO_SYNC, PMIX_EVENT_PROC_TERMINATED,
    PMIX_EVENT_SYS_BASE, PMIX_EVENT_NODE_DOWN, PMIX_EVENT_NODE_OFFLINE, PMIX_EVENT_SYS_OTHER,
    PMIX_EVENT_NO_ACTION_TAKEN, PMIX_EVENT_PARTIAL_ACTION_TAKEN, PMIX_EVENT_ACTION_DEFERRED,
    PMIX_EVENT_ACTION_COMPLETE);

static const struct constants families[] = {
    CONSTANTS("proc-state", of_proc_state, PMIX_PROC_STATE_UNDEF, PMIX_PROC_STATE_PREPPED,
              PMIX_PROC_STATE_LAUNCH_UNDERWAY, PMIX_PROC_STATE_RESTART, PMIX_PROC_STATE_TERMINATE,
              PMIX_PROC_STATE_RUNNING, PMIX_PROC_STATE_CONNECTED, PMIX_PROC_STATE_UNTERMINATED,
              PMIX_PROC_STATE_TERMINATED, PMIX_PROC_STATE_ERROR, PMIX_PROC_STATE_KILLED_BY_CMD,
              PMIX_PROC_STATE_ABORTED, PMIX_PROC_STATE_FAILED_TO_START,
              PMIX_PROC_STATE_ABORTED_BY_SIG, PMIX_PROC_STATE_TERM_WO_SYNC,
              PMIX_PROC_STATE_COMM_FAILED, PMIX_PROC_STATE_SENSOR_BOUND_EXCEEDED,
              PMIX_PROC_STATE_CALLED_ABORT, PMIX_PROC_STATE_HEARTBEAT_FAILED,
              PMIX_PROC_STATE_MIGRATING, PMIX_PROC_STATE_CANNOT_RESTART,
              PMIX_PROC_STATE_TERM_NON_ZERO, PMIX_PROC_STATE_FAILED_TO_LAUNCH),
    CONSTANTS("job-state", of_job_state, PMIX_JOB_STATE_UNDEF, PMIX_JOB_STATE_AWAITING_ALLOC,
              PMIX_JOB_STATE_LAUNCH_UNDERWAY, PMIX_JOB_STATE_RUNNING, PMIX_JOB_STATE_SUSPENDED,
              PMIX_JOB_STATE_CONNECTED, PMIX_JOB_STATE_UNTERMINATED, PMIX_JOB_STATE_TERMINATED,
              PMIX_JOB_STATE_TERMINATED_WITH_ERROR),
    CONSTANTS("scope", of_scope, PMIX_SCOPE_UNDEF, PMIX_LOCAL, PMIX_REMOTE, PMIX_GLOBAL,
              PMIX_INTERNAL),
    CONSTANTS("persistence", of_persistence, PMIX_PERSIST_INDEF, PMIX_PERSIST_FIRST_READ,
              PMIX_PERSIST_PROC, PMIX_PERSIST_APP, PMIX_PERSIST_SESSION, PMIX_PERSIST_INVALID),
    CONSTANTS("range", of_range, PMIX_RANGE_UNDEF, PMIX_RANGE_RM, PMIX_RANGE_LOCAL,
              PMIX_RANGE_NAMESPACE, PMIX_RANGE_SESSION, PMIX_RANGE_GLOBAL, PMIX_RANGE_CUSTOM,
              PMIX_RANGE_PROC_LOCAL, PMIX_RANGE_INVALID),
    CONSTANTS("data-type", of_type, PMIX_BOOL, PMIX_BYTE, PMIX_STRING, PMIX_SIZE, PMIX_PID,
              PMIX_INT, PMIX_INT8, PMIX_INT16, PMIX_INT32, PMIX_INT64, PMIX_UINT, PMIX_UINT8,
              PMIX_UINT16, PMIX_UINT32, PMIX_UINT64, PMIX_FLOAT, PMIX_DOUBLE, PMIX_TIMEVAL,
              PMIX_TIME, PMIX_STATUS, PMIX_VALUE, PMIX_PROC, PMIX_APP, PMIX_INFO, PMIX_PDATA,
              PMIX_BYTE_OBJECT, PMIX_PERSIST, PMIX_POINTER, PMIX_SCOPE, PMIX_DATA_RANGE,
              PMIX_COMMAND, PMIX_INFO_DIRECTIVES, PMIX_DATA_TYPE, PMIX_PROC_STATE, PMIX_PROC_INFO,
              PMIX_DATA_ARRAY, PMIX_PROC_RANK, PMIX_QUERY, PMIX_COMPRESSED_STRING,
              PMIX_ALLOC_DIRECTIVE, PMIX_IOF_CHANNEL, PMIX_ENVAR, PMIX_COORD, PMIX_REGATTR,
              PMIX_REGEX, PMIX_JOB_STATE, PMIX_LINK_STATE, PMIX_PROC_CPUSET, PMIX_GEOMETRY,
              PMIX_DEVICE_DIST, PMIX_ENDPOINT, PMIX_TOPO, PMIX_DEVTYPE, PMIX_LOCTYPE,
              PMIX_COMPRESSED_BYTE_OBJECT, PMIX_PROC_NSPACE, PMIX_STOR_MEDIUM, PMIX_STOR_ACCESS,
              PMIX_STOR_PERSIST, PMIX_STOR_ACCESS_TYPE, PMIX_DATA_BUFFER),
    CONSTANTS("alloc-directive", of_allocation, PMIX_ALLOC_NEW, PMIX_ALLOC_EXTEND,
              PMIX_ALLOC_RELEASE, PMIX_ALLOC_REAQUIRE),
    CONSTANTS("channel", of_channel, PMIX_FWD_NO_CHANNELS, PMIX_FWD_STDIN_CHANNEL,
              PMIX_FWD_STDOUT_CHANNEL, PMIX_FWD_STDERR_CHANNEL, PMIX_FWD_STDDIAG_CHANNEL,
              PMIX_FWD_STDOUT_CHANNEL | PMIX_FWD_STDERR_CHANNEL, PMIX_FWD_ALL_CHANNELS),
    CONSTANTS("link-state", of_link_state, PMIX_LINK_DOWN, PMIX_LINK_UP),
    CONSTANTS("device-type", of_device_type, PMIX_DEVTYPE_BLOCK, PMIX_DEVTYPE_GPU,
              PMIX_DEVTYPE_NETWORK, PMIX_DEVTYPE_OPENFABRICS, PMIX_DEVTYPE_DMA,
              PMIX_DEVTYPE_COPROC),
    CONSTANTS("directives", of_directives, 0, PMIX_INFO_REQD, PMIX_INFO_ARRAY_END,
              PMIX_INFO_REQD | PMIX_INFO_REQD_PROCESSED, PMIX_INFO_QUALIFIER),
    CONSTANTS("comparison", of_comparison, PMIX_EQUAL, PMIX_VALUE1_GREATER, PMIX_VALUE2_GREATER,
              PMIX_VALUE_TYPE_DIFFERENT, PMIX_VALUE_INCOMPATIBLE_OBJECTS,
              PMIX_VALUE_COMPARISON_NOT_AVAIL),
    CONSTANTS("group-operation", of_group_operation, PMIX_GROUP_CONSTRUCT, PMIX_GROUP_DESTRUCT),
    CONSTANTS("block-directive", of_block_directive, 1, 2, 3, 4),
    CONSTANTS("proc", of_rank, 0, 1, PMIX_RANK_VALID - 1, PMIX_RANK_WILDCARD, PMIX_RANK_UNDEF),
    CONSTANTS("resource-unit", of_unit, PMIX_DEVTYPE_GPU, PMIX_DEVTYPE_NETWORK),
};

/* No family has this constant. */
enum { UNDEFINED = 119 };

static void strings_differ(struct client *c)
{
    const struct constants *family = c->check->data;
    const char **texts = client_keep(c, family->count * sizeof(*texts));
    const char *unknown = family->text_of(c, UNDEFINED);
    const bool is_bit_set = family->text_of == of_channel || family->text_of == of_directives;
    struct text nameless = {0};

    EXPECT_TRUE(c, "an undefined constant has a string", unknown != NULL);
    for (size_t i = 0; i < family->count; i++) {
        texts[i] = family->text_of(c, family->values[i]);

        bool is_distinct =
            texts[i] && *texts[i] && (is_bit_set || !unknown || strcmp(texts[i], unknown) != 0);

        for (size_t j = 0; is_distinct && j < i; j++)
            is_distinct = family->values[j] == family->values[i] || !texts[j] ||
                          strcmp(texts[j], texts[i]) != 0;
        if (!is_distinct) {
            text_separate(&nameless, " ");
            text_printf(&nameless, "%" PRId64, family->values[i]);
        }
    }
    EXPECT_STRING(c, "the constants without a string of their own",
                  nameless.length ? client_adopt(c, text_take(&nameless)) : "none", "none");
}

static void status_from_string(struct client *c)
{
    pmix_status_t (*const code_of)(const char *) =
        NEWER(c, PMIx_Error_code, pmix_status_t, const char *);
    const char *unknown = of_status(c, UNDEFINED);

    for (size_t i = 0; i < statuses.count; i++) {
        const char *text = of_status(c, statuses.values[i]);

        if (strcmp(text, unknown) != 0)
            EXPECT_NUMBER(c, client_text(c, "the code of %s", text), code_of(text),
                          statuses.values[i]);
    }
}

#define ATTRIBUTE(name) \
    {                   \
#name, name     \
    }

static void attribute_names(struct client *c)
{
    static const struct {
        const char *name;
        const char *string;
    } attributes[] = {
        ATTRIBUTE(PMIX_EVENT_BASE),
        ATTRIBUTE(PMIX_SERVER_TOOL_SUPPORT),
        ATTRIBUTE(PMIX_RANK),
        ATTRIBUTE(PMIX_JOB_SIZE),
        ATTRIBUTE(PMIX_HOST),
        ATTRIBUTE(PMIX_HOSTNAME),
        ATTRIBUTE(PMIX_HOSTFILE),
        ATTRIBUTE(PMIX_TIMEOUT),
        ATTRIBUTE(PMIX_COLLECT_DATA),
        ATTRIBUTE(PMIX_EVENT_HDLR_FIRST),
        ATTRIBUTE(PMIX_EVENT_HDLR_FIRST_IN_CATEGORY),
        ATTRIBUTE(PMIX_SET_ENVAR),
        ATTRIBUTE(PMIX_QUERY_NAMESPACES),
        ATTRIBUTE(PMIX_LOG_STDERR),
        ATTRIBUTE(PMIX_ALLOC_NUM_NODES),
        ATTRIBUTE(PMIX_IOF_TAG_OUTPUT),
        ATTRIBUTE(PMIX_GROUP_ID),
        ATTRIBUTE(PMIX_FABRIC_VENDOR),
        ATTRIBUTE(PMIX_DEVICE_DISTANCES),
        ATTRIBUTE(PMIX_STORAGE_ID),
    };

    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        EXPECT_STRING(c, client_text(c, "the string of %s", attributes[i].name),
                      PMIx_Get_attribute_string(attributes[i].name), attributes[i].string);
        EXPECT_STRING(c, client_text(c, "the name of %s", attributes[i].string),
                      PMIx_Get_attribute_name(attributes[i].string), attributes[i].name);
    }
    for (size_t i = 0; i < 2; i++) {
        const char *found = (i ? PMIx_Get_attribute_name : PMIx_Get_attribute_string)("nothing");

        EXPECT_TRUE(c, "an unknown attribute is taken for no other",
                    !found || strncasecmp(found, "pmix", strlen("pmix")) != 0);
    }
}

static void app_string(struct client *c)
{
    const pmix_app_t app = {"program",
                            (char *[]){"program", "argument", NULL},
                            (char *[]){"NAME=value", NULL},
                            "/folder",
                            3,
                            flag(c, "key")->items,
                            1};

    EXPECT_CONTAINS(c, "an application's string",
                    client_adopt(c, NEWER(c, PMIx_App_string, char *, const pmix_app_t *)(&app)),
                    app.cmd);
}

void add_string_checks(void)
{
    static const struct client_check checks[] = {
        {.name = "string-of-status", .req = "SUP-01", .run = strings_differ, .data = &statuses},
        {.name = "string-to-status", .req = "SUP-13", .run = status_from_string},
        {.name = "string-of-attribute", .req = "SUP-02", .run = attribute_names},
        {.name = "string-of-app", .req = "SUP-13", .run = app_string},
    };

    add_checks(checks, COUNT_OF(checks));
    for (size_t i = 0; i < COUNT_OF(families); i++)
        add_check((struct client_check){.name = joined_name("string-of", families[i].name),
                                        .req = "SUP-01",
                                        .run = strings_differ,
                                        .data = &families[i]});
}
