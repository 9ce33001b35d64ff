/* Preloaded into nodes, this leaks memory, two descriptors, a thread and a scratch file for each
 * job of which the node hosts two ranks. With LEAK_AT=N, it does so for the Nth such job alone. */
#include <dlfcn.h>
#include <pmix_server.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))
#define REAL(function) (__extension__(__typeof__(function) *) dlsym(RTLD_NEXT, #function))

enum { LEAKED_BYTES = 8 << 20, LEAKY_RANK_COUNT = 2 };

static char scratch[4096];

static void *idle(void *unused)
{
    for (;;)
        pause();
    return unused;
}

static void leave_file(const char *nspace)
{
    char path[2 * sizeof(scratch)];

    snprintf(path, sizeof(path), "%s/%s.left", scratch, nspace);

    FILE *file = fopen(path, "we");

    if (!file || fclose(file) != 0)
        abort();
}

static void leak(void)
{
    int ends[2];
    pthread_t thread;

    if (mmap(NULL, LEAKED_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE,
             -1, 0) == MAP_FAILED ||
        pipe(ends) != 0 || pthread_create(&thread, NULL, idle, NULL) != 0)
        abort();
}

EXPORTED pmix_status_t PMIx_server_init(pmix_server_module_t *module, pmix_info_t info[],
                                        size_t ninfo)
{
    for (size_t i = 0; i < ninfo; i++) {
        if (strcmp(info[i].key, PMIX_SERVER_TMPDIR) == 0)
            snprintf(scratch, sizeof(scratch), "%s", info[i].value.data.string);
    }
    return REAL(PMIx_server_init)(module, info, ninfo);
}

EXPORTED pmix_status_t PMIx_server_register_nspace(const pmix_nspace_t nspace, int nlocalprocs,
                                                   pmix_info_t info[], size_t ninfo,
                                                   pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    static long jobs;
    const char *only = getenv("LEAK_AT");

    if (nlocalprocs == LEAKY_RANK_COUNT && (!only || ++jobs == strtol(only, NULL, 10))) {
        leak();
        leave_file(nspace);
    }
    return REAL(PMIx_server_register_nspace)(nspace, nlocalprocs, info, ninfo, cbfunc, cbdata);
}
