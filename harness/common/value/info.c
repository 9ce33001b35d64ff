#include "value/info.h"

#include "util/alloc.h"

void info_keep_error(struct info_list *list, pmix_status_t status)
{
    if (list->status == PMIX_SUCCESS)
        list->status = status;
}

pmix_info_t *info_append(struct info_list *list)
{
    list->items = xreallocarray(list->items, list->count + 1, sizeof(*list->items));
    return memset(&list->items[list->count++], 0, sizeof(*list->items));
}

void info_add(struct info_list *list, const char *key, const void *value, pmix_data_type_t type)
{
    info_keep_error(list, PMIx_Info_load(info_append(list), key, value, type));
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

    info_keep_error(list, nested->status);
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
