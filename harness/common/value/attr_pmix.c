#include "value/attr_pmix.h"

/* An "item" is a datum as it lies in a pmix_data_array_t. */

/* 0 for a type that stays packed. */
static size_t item_size(uint32_t type)
{
    const struct integer_type *integer = integer_type(type);

    switch (type) {
    case PMIX_STRING:
        return sizeof(char *);
    case PMIX_BYTE_OBJECT:
        return sizeof(pmix_byte_object_t);
    case PMIX_PROC:
        return sizeof(pmix_proc_t);
    case PMIX_ENVAR:
        return sizeof(pmix_envar_t);
    case PMIX_PROC_INFO:
        return sizeof(pmix_proc_info_t);
    case PMIX_INFO:
        return sizeof(pmix_info_t);
    default:
        return integer ? integer->size : 0;
    }
}

/* Whether a pmix_value_t holds a pointer to an item of this type, and not the item itself. */
static bool value_points_to_item(uint32_t type)
{
    return type == PMIX_PROC || type == PMIX_PROC_INFO;
}

static int64_t read_integer(const struct integer_type *type, const void *item)
{
    switch (type->size) {
    case sizeof(uint8_t):
        return type->is_signed ? (int64_t) * (const int8_t *)item : *(const uint8_t *)item;
    case sizeof(uint16_t):
        return type->is_signed ? (int64_t) * (const int16_t *)item : *(const uint16_t *)item;
    case sizeof(uint32_t):
        return type->is_signed ? (int64_t) * (const int32_t *)item : *(const uint32_t *)item;
    default:
        return *(const int64_t *)item;
    }
}

static void write_integer(const struct integer_type *type, int64_t number, void *item)
{
    switch (type->size) {
    case sizeof(uint8_t):
        *(uint8_t *)item = (uint8_t)number;
        break;
    case sizeof(uint16_t):
        *(uint16_t *)item = (uint16_t)number;
        break;
    case sizeof(uint32_t):
        *(uint32_t *)item = (uint32_t)number;
        break;
    default:
        *(int64_t *)item = number;
    }
}

static void read_envar(struct attrs *members, const pmix_envar_t *envar)
{
    attrs_add_string(members, MEMBER_NAME, envar->envar);
    attrs_add_string(members, MEMBER_VALUE, envar->value);
    attrs_add_number(members, MEMBER_SEPARATOR, PMIX_BYTE, (uint8_t)envar->separator);
}

static void read_proc_info(struct attrs *members, const pmix_proc_info_t *info)
{
    attrs_add_proc(members, MEMBER_PROC, info->proc.nspace, info->proc.rank);
    attrs_add_string(members, MEMBER_HOST, info->hostname);
    attrs_add_string(members, MEMBER_PROGRAM, info->executable_name);
    attrs_add_number(members, MEMBER_PID, PMIX_PID, info->pid);
    attrs_add_number(members, MEMBER_EXIT_CODE, PMIX_INT, info->exit_code);
    attrs_add_number(members, MEMBER_STATE, PMIX_PROC_STATE, info->state);
}

static void read_item(struct attrs *attrs, const char *key, uint32_t type, const void *item)
{
    const pmix_byte_object_t *bytes = item;
    const pmix_proc_t *proc = item;

    switch (type) {
    case PMIX_STRING:
        attrs_add_string(attrs, key, *(char *const *)item);
        break;
    case PMIX_BYTE_OBJECT:
        attrs_add_bytes(attrs, key, (struct bytes){bytes->bytes, bytes->size});
        break;
    case PMIX_PROC:
        attrs_add_proc(attrs, key, proc->nspace, proc->rank);
        break;
    case PMIX_ENVAR:
        read_envar(&attrs_add(attrs, key, type)->items, item);
        break;
    case PMIX_PROC_INFO:
        read_proc_info(&attrs_add(attrs, key, type)->items, item);
        break;
    case PMIX_INFO:
        attrs_add_all_info(attrs, item, 1);
        break;
    default:
        attrs_add_number(attrs, key, type, read_integer(integer_type(type), item));
    }
}

static void read_array(struct attrs *attrs, const char *key, const pmix_data_array_t *array)
{
    struct attrs *items = attrs_add_array(attrs, key, array->type);

    for (size_t i = 0; array->array && i < array->size; i++)
        read_item(items, "", array->type, (const char *)array->array + i * item_size(array->type));
}

/* A value that the library cannot pack is left empty, and fails when it is unpacked. */
static void pack(struct attr *attr, const pmix_value_t *value)
{
    pmix_data_buffer_t buffer = {0};

    attr->is_packed = true;
    if (PMIx_Data_pack(NULL, &buffer, (void *)value, 1, PMIX_VALUE) == PMIX_SUCCESS)
        attr_set_text(attr, buffer.base_ptr, buffer.bytes_used);
    free(buffer.base_ptr);
}

void attrs_add_value(struct attrs *attrs, const char *key, const pmix_value_t *value)
{
    const void *item = value_points_to_item(value->type) ? value->data.ptr : &value->data;

    if (value->type == PMIX_DATA_ARRAY && value->data.darray && item_size(value->data.darray->type))
        read_array(attrs, key, value->data.darray);
    else if (value->type == PMIX_UNDEF || value->type == PMIX_INFO || !item ||
             ((value->type == PMIX_DATA_ARRAY || value->type == PMIX_POINTER) && !value->data.ptr))
        attrs_add(attrs, key, PMIX_UNDEF);
    else if (item_size(value->type))
        read_item(attrs, key, value->type, item);
    else
        pack(attrs_add(attrs, key, value->type), value);
}

void attrs_add_all_info(struct attrs *attrs, const pmix_info_t info[], size_t count)
{
    /* Other flags describe the sender's memory. */
    const uint32_t kept_flags = PMIX_INFO_REQD | PMIX_INFO_REQD_PROCESSED;

    for (size_t i = 0; info && i < count; i++) {
        attrs_add_value(attrs, info[i].key, &info[i].value);
        attrs->items[attrs->count - 1].flags = info[i].flags & kept_flags;
    }
}

void attrs_add_info(struct attrs *attrs, const char *key, const pmix_info_t info[], size_t count)
{
    attrs_add_all_info(attrs_add_array(attrs, key, PMIX_INFO), info, count);
}

pmix_proc_t attr_to_proc(const struct attr *attr)
{
    pmix_proc_t proc = {.rank = attr ? (pmix_rank_t)attr->number : PMIX_RANK_UNDEF};

    snprintf(proc.nspace, sizeof(proc.nspace), "%s", attr && attr->text ? attr->text : "");
    return proc;
}

static char *copy_or_null(const char *string)
{
    return string ? xstrdup(string) : NULL;
}

static pmix_envar_t to_envar(const struct attrs *members)
{
    return (pmix_envar_t){.envar = copy_or_null(attrs_string(members, MEMBER_NAME)),
                          .value = copy_or_null(attrs_string(members, MEMBER_VALUE)),
                          .separator = (char)attrs_number(members, MEMBER_SEPARATOR, 0)};
}

static pmix_proc_info_t to_proc_info(const struct attrs *members)
{
    return (pmix_proc_info_t){
        .proc = attr_to_proc(attrs_find(members, MEMBER_PROC)),
        .hostname = copy_or_null(attrs_string(members, MEMBER_HOST)),
        .executable_name = copy_or_null(attrs_string(members, MEMBER_PROGRAM)),
        .pid = (pid_t)attrs_number(members, MEMBER_PID, 0),
        .exit_code = (int)attrs_number(members, MEMBER_EXIT_CODE, 0),
        .state = (pmix_proc_state_t)attrs_number(members, MEMBER_STATE, PMIX_PROC_STATE_UNDEF)};
}

static pmix_status_t write_info(const struct attr *attr, pmix_info_t *info)
{
    snprintf(info->key, sizeof(info->key), "%s", attr->key);
    info->flags = attr->flags;
    return attr_to_value(attr, &info->value);
}

static pmix_status_t write_item(const struct attr *attr, void *item)
{
    switch (attr->type) {
    case PMIX_STRING:
        *(char **)item = copy_or_null(attr->text);
        break;
    case PMIX_BYTE_OBJECT:
        *(pmix_byte_object_t *)item =
            (pmix_byte_object_t){attr->size ? xmemdup(attr->text, attr->size) : NULL, attr->size};
        break;
    case PMIX_PROC:
        *(pmix_proc_t *)item = attr_to_proc(attr);
        break;
    case PMIX_ENVAR:
        *(pmix_envar_t *)item = to_envar(&attr->items);
        break;
    case PMIX_PROC_INFO:
        *(pmix_proc_info_t *)item = to_proc_info(&attr->items);
        break;
    default:
        if (!integer_type(attr->type))
            return PMIX_ERR_UNKNOWN_DATA_TYPE;
        write_integer(integer_type(attr->type), attr->number, item);
    }
    return PMIX_SUCCESS;
}

static pmix_status_t write_array(const struct attr *attr, pmix_data_array_t *array)
{
    const size_t size = item_size(attr->item_type);
    pmix_status_t status = PMIX_SUCCESS;

    *array =
        (pmix_data_array_t){.type = (pmix_data_type_t)attr->item_type,
                            .size = attr->items.count,
                            .array = attr->items.count ? xcalloc(attr->items.count, size) : NULL};
    for (size_t i = 0; status == PMIX_SUCCESS && i < array->size; i++) {
        const struct attr *element = &attr->items.items[i];
        void *item = (char *)array->array + i * size;

        if (array->type == PMIX_INFO)
            status = write_info(element, item);
        else
            status =
                element->type == array->type ? write_item(element, item) : PMIX_ERR_TYPE_MISMATCH;
    }
    return status;
}

static pmix_status_t unpack(const struct attr *attr, pmix_value_t *value)
{
    char *copy = xmemdup(attr->text, attr->size);
    pmix_data_buffer_t buffer = {copy, copy + attr->size, copy, attr->size, attr->size};
    int32_t count = 1;
    const pmix_status_t status = PMIx_Data_unpack(NULL, &buffer, value, &count, PMIX_VALUE);

    if (status != PMIX_SUCCESS)
        value->type = PMIX_UNDEF;
    free(copy);
    return status;
}

pmix_status_t attr_to_value(const struct attr *attr, pmix_value_t *value)
{
    memset(value, 0, sizeof(*value));
    if (attr->is_packed)
        return unpack(attr, value);
    value->type = (pmix_data_type_t)attr->type;
    if (attr->type == PMIX_UNDEF)
        return PMIX_SUCCESS;
    if (attr->type == PMIX_DATA_ARRAY) {
        value->data.darray = xcalloc(1, sizeof(*value->data.darray));
        return write_array(attr, value->data.darray);
    }
    if (!value_points_to_item(attr->type))
        return write_item(attr, &value->data);
    value->data.ptr = xcalloc(1, item_size(attr->type));
    return write_item(attr, value->data.ptr);
}

void info_add_attrs(struct info_list *list, const struct attrs *attrs)
{
    for (size_t i = 0; i < attrs->count; i++)
        info_keep_error(list, write_info(&attrs->items[i], info_append(list)));
}
