#include "kv_samples.h"

#include "util/alloc.h"

#include <float.h>
#include <limits.h>
#include <math.h>

/* These macros make constant initializers; the compound literals of lib/value.h are not
 * constant. */
#define V(kind, member, ...)                       \
    {                                              \
        .type = (kind), .data.member = __VA_ARGS__ \
    }
#define LIST(item_type, ...) ((item_type[]){__VA_ARGS__})
#define LENGTH(item_type, ...) (sizeof(LIST(item_type, __VA_ARGS__)) / sizeof(item_type))
#define SAMPLES(name, ...)                                                       \
    {                                                                            \
        name, LIST(pmix_value_t, __VA_ARGS__), LENGTH(pmix_value_t, __VA_ARGS__) \
    }
#define ARRAY_OF(kind, item_type, ...)                                     \
    {                                                                      \
        kind, LENGTH(item_type, __VA_ARGS__), LIST(item_type, __VA_ARGS__) \
    }
#define ARRAY(...) V(PMIX_DATA_ARRAY, darray, &(pmix_data_array_t)ARRAY_OF(__VA_ARGS__))
#define EMPTY_ARRAY(kind) V(PMIX_DATA_ARRAY, darray, &(pmix_data_array_t){kind, 0, NULL})

/* Four values of a type, each alone and all in one array. */
#define NUMBERS(name, kind, member, item_type, a, b, c, d)                                         \
    SAMPLES(name, V(kind, member, a), V(kind, member, b), V(kind, member, c), V(kind, member, d)), \
        SAMPLES(name "-array", ARRAY(kind, item_type, a, b, c, d))
#define SIGNED(name, kind, member, item_type, min, max) \
    NUMBERS(name, kind, member, item_type, min, -1, 0, max)
#define UNSIGNED(name, kind, member, item_type, max) \
    NUMBERS(name, kind, member, item_type, 0, 1, (max) / 2 + 1, max)

/* As NUMBERS, for two values of a type that a pmix_value_t points to. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `a` and `b` are initializers in braces */
#define STRUCTS(name, kind, member, item_type, a, b)                               \
    SAMPLES(name, V(kind, member, &(item_type)a), V(kind, member, &(item_type)b)), \
        SAMPLES(name "-array", ARRAY(kind, item_type, a, b))
/* NOLINTEND(bugprone-macro-parentheses) */

#define TIMES_15(text) text text text text text text text text text text text text text text text
#define LONGEST_NSPACE TIMES_15("seventeen-letters")
#define TIME_MAX ((time_t)(sizeof(time_t) == 8 ? INT64_MAX : INT32_MAX))

#define PROC_A \
    {          \
        "", 0  \
    }
#define PROC_B                          \
    {                                   \
        LONGEST_NSPACE, PMIX_RANK_VALID \
    }
#define PROC_INFO_A                                                \
    {                                                              \
        {"job", 0}, "host", "program", 0, 0, PMIX_PROC_STATE_UNDEF \
    }
#define PROC_INFO_B                                               \
    {                                                             \
        PROC_B, "h", "p", INT_MAX, INT_MIN, PMIX_PROC_STATE_ERROR \
    }
#define COORD_A                                       \
    {                                                 \
        PMIX_COORD_LOGICAL_VIEW, LIST(uint32_t, 0), 1 \
    }
#define COORD_B                                                       \
    {                                                                 \
        PMIX_COORD_PHYSICAL_VIEW, LIST(uint32_t, UINT32_MAX, 0, 7), 3 \
    }
#define GEOMETRY_A                                        \
    {                                                     \
        0, "uuid", "eth0", LIST(pmix_coord_t, COORD_A), 1 \
    }
#define GEOMETRY_B                                                  \
    {                                                               \
        SIZE_MAX, "u", "o", LIST(pmix_coord_t, COORD_A, COORD_B), 2 \
    }
#define DISTANCE_A                             \
    {                                          \
        "uuid", "gpu0", PMIX_DEVTYPE_GPU, 0, 1 \
    }
#define DISTANCE_B                                   \
    {                                                \
        "u", "o", UINT64_MAX, UINT16_MAX, UINT16_MAX \
    }
#define ENDPOINT_A      \
    {                   \
        "uuid", "ib0",  \
        {               \
            "\0\xff", 2 \
        }               \
    }
#define ENDPOINT_B  \
    {               \
        "u", "o",   \
        {           \
            NULL, 0 \
        }           \
    }
#define REGATTR_A                                                        \
    {                                                                    \
        "NAME", "name.string", PMIX_BOOL, LIST(char *, "one line", NULL) \
    }
#define REGATTR_B                                                     \
    {                                                                 \
        "N", "n", PMIX_DATA_ARRAY, LIST(char *, "two", "lines", NULL) \
    }
#define ENVAR_A              \
    {                        \
        "PATH", "/a:/b", ':' \
    }
#define ENVAR_B       \
    {                 \
        "E", "", '\0' \
    }
#define BYTES_A \
    {           \
        "\0", 1 \
    }
#define BYTES_B           \
    {                     \
        "\xff\0\x80\n", 4 \
    }
#define INFO_A                                                    \
    {                                                             \
        .key = "number", .value = V(PMIX_INT64, int64, INT64_MIN) \
    }
#define INFO_B                                                                       \
    {                                                                                \
        .key = "text", .flags = PMIX_INFO_REQD, .value = V(PMIX_STRING, string, "s") \
    }

const struct samples kv_samples[] = {
    SAMPLES("undefined", {.type = PMIX_UNDEF}),
    NUMBERS("bool", PMIX_BOOL, flag, bool, false, true, true, false),
    UNSIGNED("byte", PMIX_BYTE, byte, uint8_t, UINT8_MAX),
    UNSIGNED("size", PMIX_SIZE, size, size_t, SIZE_MAX),
    SIGNED("pid", PMIX_PID, pid, pid_t, INT_MIN, INT_MAX),
    SIGNED("int", PMIX_INT, integer, int, INT_MIN, INT_MAX),
    SIGNED("int8", PMIX_INT8, int8, int8_t, INT8_MIN, INT8_MAX),
    SIGNED("int16", PMIX_INT16, int16, int16_t, INT16_MIN, INT16_MAX),
    SIGNED("int32", PMIX_INT32, int32, int32_t, INT32_MIN, INT32_MAX),
    SIGNED("int64", PMIX_INT64, int64, int64_t, INT64_MIN, INT64_MAX),
    UNSIGNED("uint", PMIX_UINT, uint, unsigned int, UINT_MAX),
    UNSIGNED("uint8", PMIX_UINT8, uint8, uint8_t, UINT8_MAX),
    UNSIGNED("uint16", PMIX_UINT16, uint16, uint16_t, UINT16_MAX),
    UNSIGNED("uint32", PMIX_UINT32, uint32, uint32_t, UINT32_MAX),
    UNSIGNED("uint64", PMIX_UINT64, uint64, uint64_t, UINT64_MAX),
    NUMBERS("float", PMIX_FLOAT, fval, float, -FLT_MAX, -0.0F, FLT_MAX, INFINITY),
    SAMPLES("float-precision", V(PMIX_FLOAT, fval, 1 + FLT_EPSILON), V(PMIX_FLOAT, fval, FLT_MIN),
            V(PMIX_FLOAT, fval, FLT_TRUE_MIN)),
    NUMBERS("double", PMIX_DOUBLE, dval, double, -DBL_MAX, -0.0, DBL_MAX, (double)NAN),
    SAMPLES("double-precision", V(PMIX_DOUBLE, dval, 1 + DBL_EPSILON),
            V(PMIX_DOUBLE, dval, DBL_MIN), V(PMIX_DOUBLE, dval, DBL_TRUE_MIN)),
    SAMPLES("timeval", V(PMIX_TIMEVAL, tv, {0, 0}), V(PMIX_TIMEVAL, tv, {TIME_MAX, 999999}),
            V(PMIX_TIMEVAL, tv, {-TIME_MAX - 1, 1})),
    SAMPLES("timeval-array", ARRAY(PMIX_TIMEVAL, struct timeval, {0, 0}, {TIME_MAX, 999999})),
    SIGNED("time", PMIX_TIME, time, time_t, -TIME_MAX - 1, TIME_MAX),
    SIGNED("status", PMIX_STATUS, status, pmix_status_t, INT_MIN, INT_MAX),
    NUMBERS("rank", PMIX_PROC_RANK, rank, pmix_rank_t, 0, PMIX_RANK_VALID, PMIX_RANK_WILDCARD,
            PMIX_RANK_UNDEF),
    UNSIGNED("persistence", PMIX_PERSIST, persist, pmix_persistence_t, UINT8_MAX),
    UNSIGNED("scope", PMIX_SCOPE, scope, pmix_scope_t, UINT8_MAX),
    UNSIGNED("range", PMIX_DATA_RANGE, range, pmix_data_range_t, UINT8_MAX),
    UNSIGNED("proc-state", PMIX_PROC_STATE, state, pmix_proc_state_t, UINT8_MAX),
    UNSIGNED("job-state", PMIX_JOB_STATE, jstate, pmix_job_state_t, UINT8_MAX),
    UNSIGNED("link-state", PMIX_LINK_STATE, linkstate, pmix_link_state_t, UINT8_MAX),
    UNSIGNED("alloc-directive", PMIX_ALLOC_DIRECTIVE, adir, pmix_alloc_directive_t, UINT8_MAX),
    UNSIGNED("locality", PMIX_LOCTYPE, locality, pmix_locality_t, UINT16_MAX),
    UNSIGNED("device-type", PMIX_DEVTYPE, devtype, pmix_device_type_t, UINT64_MAX),
    UNSIGNED("storage-medium", PMIX_STOR_MEDIUM, uint64, pmix_storage_medium_t, UINT64_MAX),
    UNSIGNED("storage-access", PMIX_STOR_ACCESS, uint64, pmix_storage_accessibility_t, UINT64_MAX),
    UNSIGNED("storage-persistence", PMIX_STOR_PERSIST, uint64, pmix_storage_persistence_t,
             UINT64_MAX),
    UNSIGNED("storage-access-type", PMIX_STOR_ACCESS_TYPE, uint16, pmix_storage_access_type_t,
             UINT16_MAX),
    NUMBERS("string", PMIX_STRING, string, char *, "", "a", "\t\n\x01\x7f\xff",
            "gr\xc3\xbc\xc3\x9f %s %n"),
    SAMPLES("string-null", V(PMIX_STRING, string, NULL)),
    SAMPLES("bytes", V(PMIX_BYTE_OBJECT, bo, {NULL, 0}), V(PMIX_BYTE_OBJECT, bo, BYTES_A),
            V(PMIX_BYTE_OBJECT, bo, BYTES_B)),
    SAMPLES("bytes-array",
            ARRAY(PMIX_BYTE_OBJECT, pmix_byte_object_t, BYTES_A, {NULL, 0}, BYTES_B)),
    SAMPLES("regex", V(PMIX_REGEX, bo, {"pmix[node[1:0-3]]", sizeof("pmix[node[1:0-3]]")})),
    SAMPLES("nspace", V(PMIX_PROC_NSPACE, nspace, &(pmix_nspace_t){""}),
            V(PMIX_PROC_NSPACE, nspace, &(pmix_nspace_t){LONGEST_NSPACE})),
    SAMPLES("nspace-array", ARRAY(PMIX_PROC_NSPACE, pmix_nspace_t, "a", LONGEST_NSPACE)),
    SAMPLES("envar", V(PMIX_ENVAR, envar, ENVAR_A), V(PMIX_ENVAR, envar, ENVAR_B)),
    SAMPLES("envar-array", ARRAY(PMIX_ENVAR, pmix_envar_t, ENVAR_A, ENVAR_B)),
    STRUCTS("proc", PMIX_PROC, proc, pmix_proc_t, PROC_A, PROC_B),
    STRUCTS("proc-info", PMIX_PROC_INFO, pinfo, pmix_proc_info_t, PROC_INFO_A, PROC_INFO_B),
    STRUCTS("coord", PMIX_COORD, coord, pmix_coord_t, COORD_A, COORD_B),
    STRUCTS("geometry", PMIX_GEOMETRY, geometry, pmix_geometry_t, GEOMETRY_A, GEOMETRY_B),
    STRUCTS("device-distance", PMIX_DEVICE_DIST, devdist, pmix_device_distance_t, DISTANCE_A,
            DISTANCE_B),
    STRUCTS("endpoint", PMIX_ENDPOINT, endpoint, pmix_endpoint_t, ENDPOINT_A, ENDPOINT_B),
    STRUCTS("regattr", PMIX_REGATTR, ptr, pmix_regattr_t, REGATTR_A, REGATTR_B),

    /* A pmix_value_t has no member for these, so they travel in arrays only. */
    SAMPLES("command-array", ARRAY(PMIX_COMMAND, uint8_t, 0, UINT8_MAX)),
    SAMPLES("directives-array", ARRAY(PMIX_INFO_DIRECTIVES, pmix_info_directives_t, 0, UINT32_MAX)),
    SAMPLES("data-type-array", ARRAY(PMIX_DATA_TYPE, pmix_data_type_t, 0, UINT16_MAX)),
    SAMPLES("iof-channel-array", ARRAY(PMIX_IOF_CHANNEL, pmix_iof_channel_t, 0, UINT16_MAX)),
    SAMPLES("info-array", ARRAY(PMIX_INFO, pmix_info_t, INFO_A, INFO_B)),
    SAMPLES("value-array", ARRAY(PMIX_VALUE, pmix_value_t, V(PMIX_UINT8, uint8, UINT8_MAX),
                                 V(PMIX_STRING, string, "s"))),
    SAMPLES("pdata-array",
            ARRAY(PMIX_PDATA, pmix_pdata_t, {PROC_B, "key", V(PMIX_INT, integer, INT_MIN)})),
    SAMPLES("app-array", ARRAY(PMIX_APP, pmix_app_t,
                               {"cmd", LIST(char *, "cmd", "arg", NULL), LIST(char *, "A=1", NULL),
                                "/", INT_MAX, LIST(pmix_info_t, INFO_A), 1})),
    SAMPLES("query-array", ARRAY(PMIX_QUERY, pmix_query_t,
                                 {LIST(char *, "a", "b", NULL), LIST(pmix_info_t, INFO_A), 1})),
    SAMPLES("nested-array",
            ARRAY(PMIX_INFO, pmix_info_t,
                  {.key = "inner", .value = ARRAY(PMIX_INFO, pmix_info_t, INFO_A, INFO_B)})),
    SAMPLES("array-of-arrays",
            ARRAY(PMIX_DATA_ARRAY, pmix_data_array_t, ARRAY_OF(PMIX_UINT32, uint32_t, 1, 2),
                  ARRAY_OF(PMIX_STRING, char *, "s"))),
    SAMPLES("empty-array", EMPTY_ARRAY(PMIX_UINT32), EMPTY_ARRAY(PMIX_STRING),
            EMPTY_ARRAY(PMIX_INFO)),
};

const size_t kv_sample_count = COUNT_OF(kv_samples);
