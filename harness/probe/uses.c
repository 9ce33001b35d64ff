#include "probe/uses.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "util/alloc.h"
#include "wire/record.h"

/* A table of hashes needs no lock, which a fork could leave taken. Once it is full, nothing more
 * is reported. */
static bool is_new(const char *name)
{
    static _Atomic uint64_t seen[1024];
    uint64_t hash = 1;

    for (; *name; name++)
        hash = hash * 1099511628211U + (unsigned char)*name;
    for (size_t i = 0; i < COUNT_OF(seen); i++) {
        uint64_t held = 0;

        if (atomic_compare_exchange_strong(&seen[(hash + i) % COUNT_OF(seen)], &held, hash))
            return true;
        if (held == hash)
            return false;
    }
    return false;
}

static void note(const char *kind, const char *name)
{
    const int saved = errno;
    const int channel = name && is_new(name) ? channel_find() : -1;

    if (channel >= 0)
        channel_send(channel, (const char *const[]){RECORD_USES, kind, name, NULL});
    errno = saved;
}

bool use_call(struct forward forward)
{
    note(USED_CALLS, crossing_function(forward.own_call));
    return forward.own_call != NO_CROSSING;
}

static void note_type(pmix_data_type_t type)
{
    static atomic_bool is_noted[PMIX_DATA_TYPE_MAX];

    if (type >= COUNT_OF(is_noted) || atomic_exchange(&is_noted[type], true))
        return;

    const char *(*name_of)(pmix_data_type_t) =
        (const char *(*)(pmix_data_type_t))forward_find("PMIx_Data_type_string", NULL);

    note(USED_TYPES, name_of ? name_of(type) : NULL);
}

void use_value(size_t count, const pmix_value_t *value)
{
    (void)count;
    if (value)
        note_type(value->type);
    if (value && value->type == PMIX_DATA_ARRAY && value->data.darray)
        note_type(value->data.darray->type);
}

static bool is_attribute(const char *key)
{
    return key && strncmp(key, "pmix.", strlen("pmix.")) == 0;
}

/* A program's own keys are its own business. */
void use_key(size_t count, const char *key)
{
    pmix_key_t bounded;

    (void)count;
    if (!is_attribute(key))
        return;
    snprintf(bounded, sizeof(bounded), "%.*s", PMIX_MAX_KEYLEN, key);
    note(USED_ATTRIBUTES, bounded);
}

void use_info(size_t count, const pmix_info_t info[])
{
    for (size_t i = 0; info && i < count; i++) {
        if (is_attribute(info[i].key))
            use_key(1, info[i].key);
        else
            use_value(1, &info[i].value);
    }
}

void use_queries(size_t count, const pmix_query_t queries[])
{
    for (size_t i = 0; queries && i < count; i++) {
        for (char *const *key = queries[i].keys; key && *key; key++)
            use_key(1, *key);
        use_info(queries[i].nqual, queries[i].qualifiers);
    }
}

void use_applications(size_t count, const pmix_app_t apps[])
{
    for (size_t i = 0; apps && i < count; i++)
        use_info(apps[i].ninfo, apps[i].info);
}

void use_nothing(size_t count, ...)
{
    (void)count;
}
