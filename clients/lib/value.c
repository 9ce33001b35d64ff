#include "lib/value.h"

#include <inttypes.h>
#include <pmix_server.h>

enum { SHOWN_BYTES = 48, SHOWN_ITEMS = 16 };

enum storage { IN_UNION, BY_POINTER };

/* `item` is one element, as it lies in a data array. */
typedef void describe_fn(struct text *text, const void *item, size_t size);

struct type {
    const char *name;
    size_t size;
    describe_fn *describe;
    enum storage storage;
};

static const struct type *type_of(pmix_data_type_t number);

static uint64_t hash(const void *bytes, size_t size)
{
    uint64_t fnv = UINT64_C(0xcbf29ce484222325);

    for (size_t i = 0; i < size; i++)
        fnv = (fnv ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return fnv;
}

static void add_blob(struct text *text, const char *bytes, size_t size)
{
    if (size && !bytes) {
        text_printf(text, "%zu bytes at NULL", size);
        return;
    }
    text_add(text, "\"");
    for (size_t i = 0; i < size && i < SHOWN_BYTES; i++) {
        const bool plain = bytes[i] >= ' ' && bytes[i] <= '~' && !strchr("\\\"", bytes[i]);

        text_printf(text, plain ? "%c" : "\\x%02x", (uint8_t)bytes[i]);
    }
    text_add(text, "\"");
    if (size > SHOWN_BYTES)
        text_printf(text, "... (%zu bytes, hash %016" PRIx64 ")", size, hash(bytes, size));
}

static void add_string(struct text *text, const char *string)
{
    if (string)
        add_blob(text, string, strlen(string));
    else
        text_add(text, "NULL");
}

static void add_strings(struct text *text, const char *label, char *const *list)
{
    text_printf(text, " %s [", label);
    for (; list && *list; list++)
        add_string(text, *list);
    text_add(text, "]");
}

static void add_items(struct text *text, pmix_data_type_t number, const void *items, size_t count)
{
    const struct type *type = type_of(number);
    struct text rest = {0};

    text_printf(text, "%zu of %s [", count, type ? type->name : "an unknown type");
    for (size_t i = 0; type && items && i < count; i++) {
        struct text *into = i < SHOWN_ITEMS ? text : &rest;

        text_add(into, i ? ", " : "");
        type->describe(into, (const char *)items + i * type->size, type->size);
    }
    if (rest.length)
        text_printf(text, ", ... hash %016" PRIx64, hash(rest.data, rest.length));
    text_add(text, "]");
    text_free(&rest);
}

static uint64_t read_unsigned(const void *item, size_t size)
{
    switch (size) {
    case sizeof(uint8_t):
        return *(const uint8_t *)item;
    case sizeof(uint16_t):
        return *(const uint16_t *)item;
    case sizeof(uint32_t):
        return *(const uint32_t *)item;
    default:
        return *(const uint64_t *)item;
    }
}

static void as_unsigned(struct text *text, const void *item, size_t size)
{
    text_printf(text, "%" PRIu64, read_unsigned(item, size));
}

static void as_signed(struct text *text, const void *item, size_t size)
{
    const uint64_t sign = UINT64_C(1) << (size * 8 - 1);

    text_printf(text, "%" PRId64, (int64_t)((read_unsigned(item, size) ^ sign) - sign));
}

/* With enough digits to tell any two numbers of the type apart. */
static void as_real(struct text *text, const void *item, size_t size)
{
    if (size == sizeof(float))
        text_printf(text, "%.9g", (double)*(const float *)item);
    else
        text_printf(text, "%.17g", *(const double *)item);
}

/* Defines a describe_fn whose body sees the element as `it`. */
#define DESCRIBER(function, item_type)                                     \
    static void function##_of(struct text *text, item_type const *it);     \
    static void function(struct text *text, const void *item, size_t size) \
    {                                                                      \
        (void)size;                                                        \
        function##_of(text, item);                                         \
    }                                                                      \
    static void function##_of(struct text *text, item_type const *it)

DESCRIBER(as_string, char *)
{
    add_string(text, *it);
}

DESCRIBER(as_nspace, char)
{
    add_blob(text, it, strnlen(it, PMIX_MAX_NSLEN + 1));
}

DESCRIBER(as_timeval, struct timeval)
{
    text_printf(text, "%lld s %lld us", (long long)it->tv_sec, (long long)it->tv_usec);
}

DESCRIBER(as_bytes, pmix_byte_object_t)
{
    add_blob(text, it->bytes, it->size);
}

DESCRIBER(as_proc, pmix_proc_t)
{
    as_nspace_of(text, it->nspace);
    text_printf(text, ":%u", it->rank);
}

DESCRIBER(as_proc_info, pmix_proc_info_t)
{
    as_proc_of(text, &it->proc);
    text_add(text, " on ");
    add_string(text, it->hostname);
    text_add(text, " runs ");
    add_string(text, it->executable_name);
    text_printf(text, " pid %d exit %d state %u", it->pid, it->exit_code, it->state);
}

DESCRIBER(as_array, pmix_data_array_t)
{
    add_items(text, it->type, it->array, it->size);
}

DESCRIBER(as_value, pmix_value_t)
{
    text_add_value(text, it);
}

DESCRIBER(as_info, pmix_info_t)
{
    add_string(text, it->key);
    text_add(text, it->flags & PMIX_INFO_REQD ? " (required) = " : " = ");
    text_add_value(text, &it->value);
}

DESCRIBER(as_pdata, pmix_pdata_t)
{
    as_proc_of(text, &it->proc);
    add_string(text, it->key);
    text_add_value(text, &it->value);
}

DESCRIBER(as_app, pmix_app_t)
{
    add_string(text, it->cmd);
    add_strings(text, "argv", it->argv);
    add_strings(text, "env", it->env);
    add_string(text, it->cwd);
    text_printf(text, " %d procs, ", it->maxprocs);
    add_items(text, PMIX_INFO, it->info, it->ninfo);
}

DESCRIBER(as_query, pmix_query_t)
{
    add_strings(text, "keys", it->keys);
    add_items(text, PMIX_INFO, it->qualifiers, it->nqual);
}

DESCRIBER(as_regattr, pmix_regattr_t)
{
    add_string(text, it->name);
    text_add(text, " ");
    add_string(text, it->string);
    text_printf(text, " type %u", it->type);
    add_strings(text, "description", it->description);
}

DESCRIBER(as_envar, pmix_envar_t)
{
    add_string(text, it->envar);
    text_add(text, "=");
    add_string(text, it->value);
    text_printf(text, " separator %d", it->separator);
}

DESCRIBER(as_coord, pmix_coord_t)
{
    text_printf(text, "view %u, ", it->view);
    add_items(text, PMIX_UINT32, it->coord, it->dims);
}

DESCRIBER(as_geometry, pmix_geometry_t)
{
    text_printf(text, "fabric %zu ", it->fabric);
    add_string(text, it->uuid);
    add_string(text, it->osname);
    add_items(text, PMIX_COORD, it->coordinates, it->ncoords);
}

DESCRIBER(as_distance, pmix_device_distance_t)
{
    add_string(text, it->uuid);
    add_string(text, it->osname);
    text_printf(text, " type %" PRIu64 " from %u to %u", it->type, it->mindist, it->maxdist);
}

DESCRIBER(as_endpoint, pmix_endpoint_t)
{
    add_string(text, it->uuid);
    add_string(text, it->osname);
    as_bytes_of(text, &it->endpt);
}

/* The bitmap is hwloc's, so only the library can read it. */
DESCRIBER(as_cpuset, pmix_cpuset_t)
{
    char *list = NULL;

    if (it->bitmap)
        PMIx_server_generate_cpuset_string(it, &list);
    add_string(text, list);
    free(list);
}

/* A topology is hwloc's too. The library's printout of it names every object. */
DESCRIBER(as_topology, pmix_topology_t)
{
    char *print = NULL;

    if (it->topology)
        PMIx_Data_print(&print, NULL, (void *)it, PMIX_TOPO);
    add_string(text, print);
    free(print);
}

#define TYPE(number, c_type, describe, storage) \
    [number] = {#number, sizeof(c_type), describe, storage}

static const struct type types[] = {
    TYPE(PMIX_BOOL, bool, as_unsigned, IN_UNION),
    TYPE(PMIX_BYTE, uint8_t, as_unsigned, IN_UNION),
    TYPE(PMIX_STRING, char *, as_string, IN_UNION),
    TYPE(PMIX_SIZE, size_t, as_unsigned, IN_UNION),
    TYPE(PMIX_PID, pid_t, as_signed, IN_UNION),
    TYPE(PMIX_INT, int, as_signed, IN_UNION),
    TYPE(PMIX_INT8, int8_t, as_signed, IN_UNION),
    TYPE(PMIX_INT16, int16_t, as_signed, IN_UNION),
    TYPE(PMIX_INT32, int32_t, as_signed, IN_UNION),
    TYPE(PMIX_INT64, int64_t, as_signed, IN_UNION),
    TYPE(PMIX_UINT, unsigned int, as_unsigned, IN_UNION),
    TYPE(PMIX_UINT8, uint8_t, as_unsigned, IN_UNION),
    TYPE(PMIX_UINT16, uint16_t, as_unsigned, IN_UNION),
    TYPE(PMIX_UINT32, uint32_t, as_unsigned, IN_UNION),
    TYPE(PMIX_UINT64, uint64_t, as_unsigned, IN_UNION),
    TYPE(PMIX_FLOAT, float, as_real, IN_UNION),
    TYPE(PMIX_DOUBLE, double, as_real, IN_UNION),
    TYPE(PMIX_TIMEVAL, struct timeval, as_timeval, IN_UNION),
    TYPE(PMIX_TIME, time_t, as_signed, IN_UNION),
    TYPE(PMIX_STATUS, pmix_status_t, as_signed, IN_UNION),
    TYPE(PMIX_VALUE, pmix_value_t, as_value, BY_POINTER),
    TYPE(PMIX_PROC, pmix_proc_t, as_proc, BY_POINTER),
    TYPE(PMIX_APP, pmix_app_t, as_app, BY_POINTER),
    TYPE(PMIX_INFO, pmix_info_t, as_info, BY_POINTER),
    TYPE(PMIX_PDATA, pmix_pdata_t, as_pdata, BY_POINTER),
    TYPE(PMIX_BYTE_OBJECT, pmix_byte_object_t, as_bytes, IN_UNION),
    TYPE(PMIX_PERSIST, pmix_persistence_t, as_unsigned, IN_UNION),
    TYPE(PMIX_POINTER, void *, as_unsigned, IN_UNION),
    TYPE(PMIX_SCOPE, pmix_scope_t, as_unsigned, IN_UNION),
    TYPE(PMIX_DATA_RANGE, pmix_data_range_t, as_unsigned, IN_UNION),
    TYPE(PMIX_COMMAND, uint8_t, as_unsigned, IN_UNION),
    TYPE(PMIX_INFO_DIRECTIVES, pmix_info_directives_t, as_unsigned, IN_UNION),
    TYPE(PMIX_DATA_TYPE, pmix_data_type_t, as_unsigned, IN_UNION),
    TYPE(PMIX_PROC_STATE, pmix_proc_state_t, as_unsigned, IN_UNION),
    TYPE(PMIX_PROC_INFO, pmix_proc_info_t, as_proc_info, BY_POINTER),
    TYPE(PMIX_DATA_ARRAY, pmix_data_array_t, as_array, BY_POINTER),
    TYPE(PMIX_PROC_RANK, pmix_rank_t, as_unsigned, IN_UNION),
    TYPE(PMIX_QUERY, pmix_query_t, as_query, BY_POINTER),
    TYPE(PMIX_COMPRESSED_STRING, pmix_byte_object_t, as_bytes, IN_UNION),
    TYPE(PMIX_ALLOC_DIRECTIVE, pmix_alloc_directive_t, as_unsigned, IN_UNION),
    TYPE(PMIX_IOF_CHANNEL, pmix_iof_channel_t, as_unsigned, IN_UNION),
    TYPE(PMIX_ENVAR, pmix_envar_t, as_envar, IN_UNION),
    TYPE(PMIX_COORD, pmix_coord_t, as_coord, BY_POINTER),
    TYPE(PMIX_REGATTR, pmix_regattr_t, as_regattr, BY_POINTER),
    TYPE(PMIX_REGEX, pmix_byte_object_t, as_bytes, IN_UNION),
    TYPE(PMIX_JOB_STATE, pmix_job_state_t, as_unsigned, IN_UNION),
    TYPE(PMIX_LINK_STATE, pmix_link_state_t, as_unsigned, IN_UNION),
    TYPE(PMIX_PROC_CPUSET, pmix_cpuset_t, as_cpuset, BY_POINTER),
    TYPE(PMIX_GEOMETRY, pmix_geometry_t, as_geometry, BY_POINTER),
    TYPE(PMIX_DEVICE_DIST, pmix_device_distance_t, as_distance, BY_POINTER),
    TYPE(PMIX_ENDPOINT, pmix_endpoint_t, as_endpoint, BY_POINTER),
    TYPE(PMIX_TOPO, pmix_topology_t, as_topology, BY_POINTER),
    TYPE(PMIX_DEVTYPE, pmix_device_type_t, as_unsigned, IN_UNION),
    TYPE(PMIX_LOCTYPE, pmix_locality_t, as_unsigned, IN_UNION),
    TYPE(PMIX_COMPRESSED_BYTE_OBJECT, pmix_byte_object_t, as_bytes, IN_UNION),
    TYPE(PMIX_PROC_NSPACE, pmix_nspace_t, as_nspace, BY_POINTER),
    TYPE(PMIX_STOR_MEDIUM, pmix_storage_medium_t, as_unsigned, IN_UNION),
    TYPE(PMIX_STOR_ACCESS, pmix_storage_accessibility_t, as_unsigned, IN_UNION),
    TYPE(PMIX_STOR_PERSIST, pmix_storage_persistence_t, as_unsigned, IN_UNION),
    TYPE(PMIX_STOR_ACCESS_TYPE, pmix_storage_access_type_t, as_unsigned, IN_UNION),
};

static const struct type *type_of(pmix_data_type_t number)
{
    return number < COUNT_OF(types) && types[number].name ? &types[number] : NULL;
}

void text_add_value(struct text *text, const pmix_value_t *value)
{
    const struct type *type = type_of(value->type);

    if (!type) {
        text_printf(text, value->type == PMIX_UNDEF ? "PMIX_UNDEF" : "type %u", value->type);
        return;
    }

    const void *item = type->storage == IN_UNION ? (const void *)&value->data : value->data.ptr;

    text_printf(text, "%s ", type->name);
    if (item)
        type->describe(text, item, type->size);
    else
        text_add(text, "NULL");
}
