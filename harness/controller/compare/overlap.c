#include "compare/overlap.h"

#include <fnmatch.h>
#include <pmix_common.h>
#include <string.h>

#include "util/alloc.h"

/* The calls that work together, and so break together. Any other belongs with those that share its
 * first word, as PMIx_Group_join does with PMIx_Group_leave. */
static const struct {
    const char *pattern;
    const char *family; /* "" for what tells nothing, since checks or hosts use it in passing */
} families[] = {
    {"PMIx_Init", ""},
    {"PMIx_Finalize", ""},
    {"PMIx_*_credential*", "credential"},
    {"PMIx_Get*", ""},
    {"PMIx_server_*", ""},
    {"PMIx_generate_*", ""},
    {"PMIx_Commit", "Put"},
    {"PMIx_Lookup*", "Publish"},
    {"PMIx_Unpublish*", "Publish"},
    {"PMIx_Disconnect*", "Connect"},
    {"PMIx_*_event*", "event"},
};

/* Checks use these to get at what they are about. */
static const char *const in_passing[] = {
    PMIX_IMMEDIATE,
    PMIX_OPTIONAL,
    PMIX_TIMEOUT,
    PMIX_COLLECT_DATA,
    PMIX_PROCDIR,
    PMIX_EVENT_HDLR_NAME,
    PMIX_EVENT_RETURN_OBJECT,
    PMIX_EVENT_DO_NOT_CACHE,

    "PMIX_STRING",
    "PMIX_UINT32",
    "PMIX_BOOL",
    "PMIX_BYTE_OBJECT",
};

struct family {
    const char *name;
    size_t length;
};

static struct family family_of(const char *call)
{
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (fnmatch(families[i].pattern, call, 0) == 0)
            return (struct family){families[i].family, strlen(families[i].family)};
    }

    const char *word = strchr(call, '_') ? strchr(call, '_') + 1 : call;

    return (struct family){word, strcspn(word, "_")};
}

static bool has_family(const struct words *calls, struct family wanted)
{
    for (size_t i = 0; i < calls->count; i++) {
        const struct family family = family_of(calls->items[i]);

        if (family.length == wanted.length && strncmp(family.name, wanted.name, wanted.length) == 0)
            return true;
    }
    return false;
}

static const char *call_beyond(const struct words *calls, const struct words *site, bool needs_all)
{
    const char *beyond = NULL;

    for (size_t i = 0; i < calls->count; i++) {
        const struct family family = family_of(calls->items[i]);

        if (family.length && !has_family(site, family))
            beyond = calls->items[i];
        else if (family.length && needs_all)
            return NULL;
    }
    return beyond;
}

static bool is_used_in_passing(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(in_passing); i++) {
        if (strcmp(in_passing[i], name) == 0)
            return true;
    }
    return false;
}

/* Nothing says which of several attributes or types the failure is about, so the site must use
 * none. */
static const char *name_beyond(const struct words *names, const struct words *site)
{
    const char *beyond = NULL;

    for (size_t i = 0; i < names->count; i++) {
        if (is_used_in_passing(names->items[i]))
            continue;
        if (words_contain(site, names->items[i]))
            return NULL;
        beyond = names->items[i];
    }
    return beyond;
}

const char *use_beyond_site(const struct uses *of_case, const struct uses *of_site,
                            bool has_several_checks)
{
    const char *beyond =
        call_beyond(&of_case->of[USE_CALL], &of_site->of[USE_CALL], has_several_checks);

    for (enum use_kind kind = USE_ATTRIBUTE;
         !beyond && !has_several_checks && kind < USE_KIND_COUNT; kind++)
        beyond = name_beyond(&of_case->of[kind], &of_site->of[kind]);
    return beyond;
}
