/* Preloaded into a real host. It records how that host uses libpmix, and changes nothing. */
#include "abi/library.h"
#include "calls/forward.h"
#include "util/files.h"
#include "util/words.h"
#include "watch/journal.h"
#include "watch/keys.h"
#include "watch/slots.h"
#include "wire/recording.h"

#include <stdlib.h>

#define WRAPPER_VISIBILITY "default"

/* The library's function of that name, with the type of our wrapper */
#define REAL(name) \
    ((__typeof__(wrap_##name) *)forward_find("PMIx_" #name, __builtin_return_address(0)))

DECLARE_WRAPPER(pmix_status_t, server_init, (void *module, pmix_info_t info[], size_t count));
DECLARE_WRAPPER(pmix_status_t, server_finalize, (void));
DECLARE_WRAPPER(pmix_status_t, server_register_nspace,
                (const char *nspace, int local_size, pmix_info_t info[], size_t count,
                 pmix_op_cbfunc_t done, void *context));
DECLARE_WRAPPER(pmix_status_t, server_setup_application,
                (const char *nspace, pmix_info_t info[], size_t count,
                 pmix_setup_application_cbfunc_t done, void *context));

static void *watch_server(void *module, const void *caller)
{
    struct library library =
        library_identify((get_version_fn *)forward_find("PMIx_Get_version", caller));
    char *fields = layout_learn(library.path);
    const struct layout layout = layout_parse(fields);
    struct words slots = words_split(fields, ' ');

    /* A daemon may have written its title over its arguments. */
    char *program = real_path("/proc/self/exe");

    JOURNAL(RECORDED_SERVER, base_name(program), library.version);
    free(program);
    if (module)
        module = slots_watch(module, &layout,
                             layout.is_known && slots.count <= MOST_SLOTS ? slots.count : 0);
    words_free(&slots);
    free(fields);
    library_free(&library);
    return module;
}

pmix_status_t wrap_server_init(void *module, pmix_info_t info[], size_t count)
{
    if (journal_open()) {
        module = watch_server(module, __builtin_return_address(0));
        keys_record(REALM_SERVER, info, count);
    }
    return REAL(server_init)(module, info, count);
}

pmix_status_t wrap_server_finalize(void)
{
    JOURNAL(RECORDED_FINALIZE);
    return REAL(server_finalize)();
}

pmix_status_t wrap_server_register_nspace(const char *nspace, int local_size, pmix_info_t info[],
                                          size_t count, pmix_op_cbfunc_t done, void *context)
{
    /* A namespace without processes here may be a tool's or the daemons' own, with few keys. */
    if (journal_is_open() && local_size > 0) {
        JOURNAL(RECORDED_JOB, nspace);
        keys_record(REALM_JOB, info, count);
    }
    return REAL(server_register_nspace)(nspace, local_size, info, count, done, context);
}

pmix_status_t wrap_server_setup_application(const char *nspace, pmix_info_t info[], size_t count,
                                            pmix_setup_application_cbfunc_t done, void *context)
{
    JOURNAL(RECORDED_HABIT, "sets-up-application");
    return REAL(server_setup_application)(nspace, info, count, done, context);
}
