/* Preloaded under a name that starts with `libpmix`, this adds the memory fault that PLANTED_BUG
 * names to the client library. With PLANTED_IN, it does so only if LD_LIBRARY_PATH holds that. */
#include <dlfcn.h>
#include <pmix.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))
#define REAL(function) (__extension__(__typeof__(function) *) dlsym(RTLD_NEXT, #function))

/* Keeps the compiler from dropping an allocation. */
static void *volatile latest;

static bool planted(const char *bug)
{
    const char *chosen = getenv("PLANTED_BUG");
    const char *library = getenv("PLANTED_IN");
    const char *path = getenv("LD_LIBRARY_PATH");

    return chosen && strcmp(chosen, bug) == 0 && (!library || (path && strstr(path, library)));
}

/* Several, since a stale pointer on the stack may hide the last one. */
__attribute__((noinline)) static void lose_blocks(void)
{
    for (int i = 0; i < 4; i++)
        latest = malloc(1234);
    latest = NULL;
}

EXPORTED pmix_status_t PMIx_Commit(void)
{
    const pmix_status_t status = REAL(PMIx_Commit)();

    if (planted("leak"))
        lose_blocks();
    if (planted("double-free")) {
        latest = malloc(1);
        free(latest);
        free(latest); // NOLINT(clang-analyzer-unix.Malloc): the planted fault
    }
    return status;
}

static atomic_bool is_crashing;

static void *crash(void *nowhere)
{
    is_crashing = true;
    *(volatile char *)nowhere = 0;
    return NULL;
}

/* The crash is reported while the exit seeks leaks. */
__attribute__((destructor)) static void crash_beside_exit(void)
{
    pthread_t thread;

    if (planted("crash-at-exit") && pthread_create(&thread, NULL, crash, NULL) == 0) {
        while (!is_crashing)
            continue;
    }
}
