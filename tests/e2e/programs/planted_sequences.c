/* Preloaded into ranks, this plants the bug that PLANTED_BUG names. Each shows only after a
 * sequence or an overlap of calls. tests/e2e/explore.sh has `harness explore` find them. */
#include <dlfcn.h>
#include <pmix.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))
#define REAL(function) (__extension__(__typeof__(function) *) dlsym(RTLD_NEXT, #function))

/* The library makes its blocking calls of the non-blocking ones. */
static _Thread_local bool is_in_fence;
static bool has_fence_pending;
static bool has_looked_up;
static bool has_fenced;

static bool planted(const char *bug)
{
    const char *chosen = getenv("PLANTED_BUG");

    return chosen && strcmp(chosen, bug) == 0;
}

EXPORTED pmix_status_t PMIx_Fence(const pmix_proc_t procs[], size_t nprocs,
                                  const pmix_info_t info[], size_t ninfo)
{
    is_in_fence = has_fenced = true;

    const pmix_status_t status = REAL(PMIx_Fence)(procs, nprocs, info, ninfo);

    is_in_fence = false;
    return status;
}

EXPORTED pmix_status_t PMIx_Fence_nb(const pmix_proc_t procs[], size_t nprocs,
                                     const pmix_info_t info[], size_t ninfo,
                                     pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    has_fence_pending |= !is_in_fence;
    return REAL(PMIx_Fence_nb)(procs, nprocs, info, ninfo, cbfunc, cbdata);
}

EXPORTED pmix_status_t PMIx_Commit(void)
{
    if (planted("commit-during-fence-crashes") && has_fence_pending)
        abort();
    return REAL(PMIx_Commit)();
}

EXPORTED pmix_status_t PMIx_Lookup(pmix_pdata_t data[], size_t ndata, const pmix_info_t info[],
                                   size_t ninfo)
{
    has_looked_up = true;
    return REAL(PMIx_Lookup)(data, ndata, info, ninfo);
}

EXPORTED pmix_status_t PMIx_Unpublish(char **keys, const pmix_info_t info[], size_t ninfo)
{
    return planted("unpublish-after-lookup-is-ignored") && has_looked_up
               ? PMIX_SUCCESS
               : REAL(PMIx_Unpublish)(keys, info, ninfo);
}

EXPORTED pmix_status_t PMIx_Publish_nb(const pmix_info_t info[], size_t ninfo,
                                       pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    return planted("publish-after-fence-is-lost") && has_fenced
               ? PMIX_SUCCESS
               : REAL(PMIx_Publish_nb)(info, ninfo, cbfunc, cbdata);
}
