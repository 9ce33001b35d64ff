#include "abi/host_keys.h"

#include <pmix_common.h>
#include <string.h>

#include "util/alloc.h"

#define HOST_KEY_ROW(name, type, value) {"PMIX_" #name, PMIX_##name, PMIX_##type, value},
const struct host_key_facts host_keys[HOST_KEY_COUNT] = {HOST_KEYS(HOST_KEY_ROW)};

static const struct {
    const char *name;
    uint32_t type;
} types[] = {
    {"PMIX_STRING", PMIX_STRING},       {"PMIX_REGEX", PMIX_REGEX},
    {"PMIX_BOOL", PMIX_BOOL},           {"PMIX_INT", PMIX_INT},
    {"PMIX_UINT", PMIX_UINT},           {"PMIX_SIZE", PMIX_SIZE},
    {"PMIX_INT32", PMIX_INT32},         {"PMIX_INT64", PMIX_INT64},
    {"PMIX_UINT8", PMIX_UINT8},         {"PMIX_UINT16", PMIX_UINT16},
    {"PMIX_UINT32", PMIX_UINT32},       {"PMIX_UINT64", PMIX_UINT64},
    {"PMIX_PROC_RANK", PMIX_PROC_RANK},
};

enum host_key host_key_find(const char *text)
{
    enum host_key found = 0;

    while (found < HOST_KEY_COUNT && strcmp(host_keys[found].name, text) != 0 &&
           strcmp(host_keys[found].key, text) != 0)
        found++;
    return found;
}

bool host_type_from_name(const char *name, uint32_t *type)
{
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(types[i].name, name) == 0) {
            *type = types[i].type;
            return true;
        }
    }
    return false;
}

const char *host_key_name_at(size_t index)
{
    return index < HOST_KEY_COUNT ? host_keys[index].name : NULL;
}

const char *host_type_name_at(size_t index)
{
    return index < COUNT_OF(types) ? types[index].name : NULL;
}

const char *host_type_name(uint32_t type)
{
    uint32_t named = 0;

    for (size_t i = 0; host_type_name_at(i); i++) {
        if (host_type_from_name(host_type_name_at(i), &named) && named == type)
            return host_type_name_at(i);
    }
    return NULL;
}
