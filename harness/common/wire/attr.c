#include "wire/attr.h"

#include <stdlib.h>
#include <string.h>

#define INTEGER(type, c_type)                            \
    {                                                    \
        type, sizeof(c_type), (c_type)-1 < (c_type) true \
    }

const struct integer_type *integer_type(uint32_t type)
{
    static const struct integer_type types[] = {
        {PMIX_BOOL, sizeof(bool), false},
        INTEGER(PMIX_BYTE, uint8_t),
        INTEGER(PMIX_SIZE, size_t),
        INTEGER(PMIX_PID, pid_t),
        INTEGER(PMIX_INT, int),
        INTEGER(PMIX_INT8, int8_t),
        INTEGER(PMIX_INT16, int16_t),
        INTEGER(PMIX_INT32, int32_t),
        INTEGER(PMIX_INT64, int64_t),
        INTEGER(PMIX_UINT, unsigned),
        INTEGER(PMIX_UINT8, uint8_t),
        INTEGER(PMIX_UINT16, uint16_t),
        INTEGER(PMIX_UINT32, uint32_t),
        INTEGER(PMIX_UINT64, uint64_t),
        INTEGER(PMIX_TIME, time_t),
        INTEGER(PMIX_STATUS, pmix_status_t),
        INTEGER(PMIX_PROC_RANK, pmix_rank_t),
        INTEGER(PMIX_PERSIST, pmix_persistence_t),
        INTEGER(PMIX_SCOPE, pmix_scope_t),
        INTEGER(PMIX_DATA_RANGE, pmix_data_range_t),
        INTEGER(PMIX_PROC_STATE, pmix_proc_state_t),
        INTEGER(PMIX_JOB_STATE, pmix_job_state_t),
        INTEGER(PMIX_LINK_STATE, pmix_link_state_t),
        INTEGER(PMIX_ALLOC_DIRECTIVE, pmix_alloc_directive_t),
    };

    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (types[i].type == type)
            return &types[i];
    }
    return NULL;
}

struct attr *attrs_add(struct attrs *attrs, const char *key, uint32_t type)
{
    /* The capacity doubles whenever the count reaches a power of two. */
    if ((attrs->count & (attrs->count - 1)) == 0)
        attrs->items =
            xreallocarray(attrs->items, attrs->count ? 2 * attrs->count : 1, sizeof(*attrs->items));
    attrs->items[attrs->count] = (struct attr){.key = xstrdup(key), .type = type};
    return &attrs->items[attrs->count++];
}

void attr_set_text(struct attr *attr, const char *bytes, size_t size)
{
    char *copy = xcalloc(size + 1, 1);

    if (size)
        memcpy(copy, bytes, size);
    free(attr->text);
    attr->text = copy;
    attr->size = size;
}

void attrs_add_all(struct attrs *attrs, const struct attrs *more)
{
    for (size_t i = 0; i < more->count; i++)
        attrs_add_copy(attrs, &more->items[i]);
}

struct attr *attrs_add_copy(struct attrs *attrs, const struct attr *attr)
{
    const struct attr original = *attr; /* `attr` may be in the list that is reallocated */
    struct attr *copy = attrs_add(attrs, original.key, original.type);

    copy->flags = original.flags;
    copy->item_type = original.item_type;
    copy->is_packed = original.is_packed;
    copy->number = original.number;
    if (original.text)
        attr_set_text(copy, original.text, original.size);
    copy->items = attrs_copy(&original.items);
    return copy;
}

struct attrs *attrs_add_array(struct attrs *attrs, const char *key, uint32_t item_type)
{
    struct attr *array = attrs_add(attrs, key, PMIX_DATA_ARRAY);

    array->item_type = item_type;
    return &array->items;
}

void attrs_add_number(struct attrs *attrs, const char *key, uint32_t type, int64_t number)
{
    attrs_add(attrs, key, type)->number = number;
}

void attrs_add_string(struct attrs *attrs, const char *key, const char *string)
{
    struct attr *attr = attrs_add(attrs, key, PMIX_STRING);

    if (string)
        attr_set_text(attr, string, strlen(string));
}

void attrs_add_bytes(struct attrs *attrs, const char *key, struct bytes bytes)
{
    attr_set_text(attrs_add(attrs, key, PMIX_BYTE_OBJECT), bytes.data, bytes.data ? bytes.size : 0);
}

void attrs_add_proc(struct attrs *attrs, const char *key, const char *nspace, uint32_t rank)
{
    struct attr *attr = attrs_add(attrs, key, PMIX_PROC);

    attr_set_text(attr, nspace, strnlen(nspace, PMIX_MAX_NSLEN));
    attr->number = rank;
}

void attrs_add_procs(struct attrs *attrs, const char *key, const pmix_proc_t procs[], size_t count)
{
    struct attrs *array = attrs_add_array(attrs, key, PMIX_PROC);

    for (size_t i = 0; procs && i < count; i++)
        attrs_add_proc(array, "", procs[i].nspace, procs[i].rank);
}

void attrs_add_strings(struct attrs *attrs, const char *key, char *const strings[])
{
    struct attrs *array = attrs_add_array(attrs, key, PMIX_STRING);

    for (; strings && *strings; strings++)
        attrs_add_string(array, "", *strings);
}

struct attrs attrs_copy(const struct attrs *attrs)
{
    struct attrs copy = {0};

    for (size_t i = 0; i < attrs->count; i++)
        attrs_add_copy(&copy, &attrs->items[i]);
    return copy;
}

void attr_free(struct attr *attr)
{
    free(attr->key);
    free(attr->text);
    attrs_free(&attr->items);
}

void attrs_free(struct attrs *attrs)
{
    for (size_t i = 0; i < attrs->count; i++)
        attr_free(&attrs->items[i]);
    free(attrs->items);
    *attrs = (struct attrs){0};
}

const struct attr *attrs_find(const struct attrs *attrs, const char *key)
{
    for (size_t i = 0; i < attrs->count; i++) {
        if (strcmp(attrs->items[i].key, key) == 0)
            return &attrs->items[i];
    }
    return NULL;
}

int64_t attrs_number(const struct attrs *attrs, const char *key, int64_t otherwise)
{
    const struct attr *attr = attrs_find(attrs, key);

    return attr && integer_type(attr->type) ? attr->number : otherwise;
}

const char *attrs_string(const struct attrs *attrs, const char *key)
{
    const struct attr *attr = attrs_find(attrs, key);

    return attr && attr->type == PMIX_STRING ? attr->text : NULL;
}

struct bytes attrs_bytes(const struct attrs *attrs, const char *key)
{
    const struct attr *attr = attrs_find(attrs, key);

    return attr && attr->type == PMIX_BYTE_OBJECT ? (struct bytes){attr->text, attr->size}
                                                  : (struct bytes){0};
}

const struct attrs *attrs_items(const struct attrs *attrs, const char *key)
{
    static const struct attrs none;
    const struct attr *attr = attrs_find(attrs, key);

    return attr ? &attr->items : &none;
}

bool attrs_flag(const struct attrs *attrs, const char *key)
{
    const struct attr *attr = attrs_find(attrs, key);

    return attr && (attr->type == PMIX_UNDEF || (attr->type == PMIX_BOOL && attr->number));
}

static bool is_listed(const char *key, const char *const list[])
{
    for (; list && *list; list++) {
        if (strcmp(*list, key) == 0)
            return true;
    }
    return false;
}

const struct attr *attrs_unmet(const struct attrs *attrs, const char *const honoured[])
{
    for (size_t i = 0; i < attrs->count; i++) {
        const struct attr *attr = &attrs->items[i];

        if ((attr->flags & (PMIX_INFO_REQD | PMIX_INFO_REQD_PROCESSED)) == PMIX_INFO_REQD &&
            !is_listed(attr->key, honoured))
            return attr;
    }
    return NULL;
}
