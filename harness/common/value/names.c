#include "value/names.h"

#include <string.h>

static void load(char *field, size_t longest, const char *name)
{
    memset(field, 0, longest + 1);
    if (name)
        memcpy(field, name, strnlen(name, longest));
}

void key_load(pmix_key_t key, const char *name)
{
    load(key, PMIX_MAX_KEYLEN, name);
}

void nspace_load(pmix_nspace_t nspace, const char *name)
{
    load(nspace, PMIX_MAX_NSLEN, name);
}

pmix_proc_t proc_of(const char *nspace, pmix_rank_t rank)
{
    pmix_proc_t proc = {.rank = rank};

    nspace_load(proc.nspace, nspace);
    return proc;
}

bool key_is_reserved(const char *key)
{
    return strncmp(key, "pmix", strlen("pmix")) == 0;
}
