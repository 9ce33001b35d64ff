#include "node/info.h"

#include "util/alloc.h"

static void keep_first_error(struct info_list *list, pmix_status_t status)
{
    if (list->status == PMIX_SUCCESS)
        list->status = status;
}

void info_add(struct info_list *list, const char *key, const void *value, pmix_data_type_t type)
{
    list->items = xreallocarray(list->items, list->count + 1, sizeof(*list->items));

    pmix_info_t *item = &list->items[list->count++];

    memset(item, 0, sizeof(*item));
    keep_first_error(list, PMIx_Info_load(item, key, value, type));
}

void info_add_bool(struct info_list *list, const char *key, bool value)
{
    info_add(list, key, &value, PMIX_BOOL);
}

void info_add_u16(struct info_list *list, const char *key, uint32_t value)
{
    const uint16_t narrow = (uint16_t)value;

    info_add(list, key, &narrow, PMIX_UINT16);
}

void info_add_u32(struct info_list *list, const char *key, uint32_t value)
{
    info_add(list, key, &value, PMIX_UINT32);
}

void info_add_rank(struct info_list *list, const char *key, pmix_rank_t value)
{
    info_add(list, key, &value, PMIX_PROC_RANK);
}

void info_add_string(struct info_list *list, const char *key, const char *value)
{
    info_add(list, key, value, PMIX_STRING);
}

void info_add_list(struct info_list *list, const char *key, struct info_list *nested)
{
    const pmix_data_array_t array = {
        .type = PMIX_INFO, .size = nested->count, .array = nested->items};

    keep_first_error(list, nested->status);
    info_add(list, key, &array, PMIX_DATA_ARRAY);
    info_list_free(nested);
}

void info_array_free(pmix_info_t *items, size_t count)
{
    for (size_t i = 0; i < count; i++)
        PMIx_Value_destruct(&items[i].value);
    free(items);
}

void info_list_free(struct info_list *list)
{
    info_array_free(list->items, list->count);
    *list = (struct info_list){0};
}

void value_free(pmix_value_t *value)
{
    if (value)
        PMIx_Value_destruct(value);
    free(value);
}

bool value_as_integer(const pmix_value_t *value, int64_t *number)
{
    switch (value->type) {
    case PMIX_INT8:
        *number = (int64_t)value->data.int8;
        return true;
    case PMIX_INT16:
        *number = value->data.int16;
        return true;
    case PMIX_INT:
    case PMIX_INT32:
    case PMIX_PID:
        *number = value->data.int32;
        return true;
    case PMIX_INT64:
        *number = value->data.int64;
        return true;
    case PMIX_UINT8:
        *number = value->data.uint8;
        return true;
    case PMIX_UINT16:
        *number = value->data.uint16;
        return true;
    case PMIX_UINT:
    case PMIX_UINT32:
    case PMIX_PROC_RANK:
        *number = value->data.uint32;
        return true;
    case PMIX_SIZE:
        *number = (int64_t)value->data.size;
        return *number >= 0;
    case PMIX_UINT64:
        *number = (int64_t)value->data.uint64;
        return *number >= 0;
    default:
        return false;
    }
}
