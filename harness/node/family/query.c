/* query: the controller answers from the job tree's state. */
#include "wire/query.h"
#include "node/families.h"
#include "node/module.h"
#include "node/node_command.h"

static pmix_status_t on_query(pmix_proc_t *proc, pmix_query_t *queries, size_t nqueries,
                              pmix_info_cbfunc_t cbfunc, void *cbdata)
{
    static const struct upcall_kind kind = {.callback = CALLBACK_QUERY};
    struct upcall *upcall = upcall_create(&kind, proc, complete_with_results(cbfunc, cbdata));
    struct attrs *copies = attrs_add_array(&upcall->arguments, ARG_QUERIES, PMIX_DATA_ARRAY);

    for (size_t i = 0; queries && i < nqueries; i++) {
        struct attrs *copy = attrs_add_array(copies, "", PMIX_INFO);

        attrs_add_strings(copy, ARG_KEYS, queries[i].keys);
        attrs_add_info(copy, ARG_QUALIFIERS, queries[i].qualifiers, queries[i].nqual);
        upcall_limit_time(upcall, attrs_items(copy, ARG_QUALIFIERS), PMIX_TIMEOUT);
    }
    return upcall_post(upcall);
}

/* For PMIX_QUERY_ATTRIBUTE_SUPPORT. The library takes attributes by their C names. */
static void register_attributes(uint64_t command, const struct attrs *arguments)
{
    static struct {
        char *callback;
        char *attributes[8];
    } support[] = {
        {"publish", {"PMIX_RANGE", "PMIX_PERSISTENCE", "PMIX_ACCESS_PERMISSIONS", "PMIX_TIMEOUT"}},
        {"lookup", {"PMIX_RANGE", "PMIX_WAIT", "PMIX_TIMEOUT"}},
        {"unpublish", {"PMIX_RANGE", "PMIX_TIMEOUT"}},
    };
    static size_t registered;

    (void)arguments;
    for (; registered < COUNT_OF(support); registered++)
        library_accepted(
            "PMIx_Register_attributes",
            PMIx_Register_attributes(support[registered].callback, support[registered].attributes));
    node_command_done(command, (struct answer){.status = PMIX_SUCCESS});
}

void query_install(void)
{
    OFFER(query, CALLBACK_QUERY, on_query);
    node_command_offer(COMMAND_REGISTER_ATTRIBUTES, register_attributes);
}
