/* publish, lookup and unpublish: the controller keeps the data. */
#include "wire/publish.h"
#include "node/families.h"
#include "node/module.h"

#define COMMON_DIRECTIVES PMIX_RANGE, PMIX_EVENT_CUSTOM_RANGE, PMIX_TIMEOUT, PMIX_USERID, PMIX_GRPID

/* A publish has one array for both its data and its directives. */
static bool is_directive(const pmix_info_t *info)
{
    static const char prefix[] = "pmix.";

    return strncmp(info->key, prefix, strlen(prefix)) == 0;
}

static pmix_status_t on_publish(const pmix_proc_t *proc, const pmix_info_t info[], size_t ninfo,
                                pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static const char *const directives[] = {COMMON_DIRECTIVES,       PMIX_PERSISTENCE,
                                             PMIX_ACCESS_PERMISSIONS, PMIX_ACCESS_USERIDS,
                                             PMIX_ACCESS_GRPIDS,      NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_PUBLISH, .directives = directives};
    struct upcall *upcall = upcall_create(&kind, proc, complete_with_status(cbfunc, cbdata));
    struct attrs *data = attrs_add_array(&upcall->arguments, ARG_DATA, PMIX_INFO);

    for (size_t i = 0; info && i < ninfo; i++) {
        if (is_directive(&info[i]))
            upcall_copy_directives(upcall, &info[i], 1);
        else
            attrs_add_value(data, info[i].key, &info[i].value);
    }
    return upcall_post(upcall);
}

static void deliver_found(struct upcall *upcall)
{
    const size_t count = upcall->results.count;
    pmix_pdata_t *found = count ? xcalloc(count, sizeof(*found)) : NULL;
    pmix_status_t status = PMIX_SUCCESS;

    for (size_t i = 0; status == PMIX_SUCCESS && i < count; i++) {
        const struct attr *entry = &upcall->results.items[i];

        snprintf(found[i].key, sizeof(found[i].key), "%s", entry->key);
        found[i].proc = attr_to_proc(attrs_find(&entry->items, FOUND_PUBLISHER));
        status = attr_to_value(attrs_find(&entry->items, FOUND_VALUE), &found[i].value);
    }
    ((pmix_lookup_cbfunc_t)upcall->completion.function)(
        status == PMIX_SUCCESS ? upcall->status : status, found, count, upcall->completion.context);
    for (size_t i = 0; i < count; i++)
        PMIx_Value_destruct(&found[i].value);
    free(found);
}

static pmix_status_t post_with_keys(struct upcall *upcall, char **keys, const pmix_info_t info[],
                                    size_t ninfo)
{
    if (keys)
        attrs_add_strings(&upcall->arguments, ARG_KEYS, keys);
    upcall_copy_directives(upcall, info, ninfo);
    return upcall_post(upcall);
}

static pmix_status_t on_lookup(const pmix_proc_t *proc, char **keys, const pmix_info_t info[],
                               size_t ninfo, pmix_lookup_cbfunc_t cbfunc, void *cbdata)
{
    static const char *const directives[] = {COMMON_DIRECTIVES, PMIX_WAIT, NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_LOOKUP, .directives = directives};
    const struct completion completion = {deliver_found, (any_fn *)cbfunc, cbdata};

    return post_with_keys(upcall_create(&kind, proc, completion), keys, info, ninfo);
}

static pmix_status_t on_unpublish(const pmix_proc_t *proc, char **keys, const pmix_info_t info[],
                                  size_t ninfo, pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static const char *const directives[] = {COMMON_DIRECTIVES, NULL};
    static const struct upcall_kind kind = {.callback = CALLBACK_UNPUBLISH,
                                            .directives = directives};

    return post_with_keys(upcall_create(&kind, proc, complete_with_status(cbfunc, cbdata)), keys,
                          info, ninfo);
}

void publish_install(void)
{
    OFFER(publish, CALLBACK_PUBLISH, on_publish);
    OFFER(lookup, CALLBACK_LOOKUP, on_lookup);
    OFFER(unpublish, CALLBACK_UNPUBLISH, on_unpublish);
}
