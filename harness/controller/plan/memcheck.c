#include "plan/memcheck.h"

#include "measure/sanitizer_log.h"
#include "plan/environment.h"
#include "util/process.h"
#include "wire/message.h"

#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>

/* GCC 8 has libasan.so.5, and GCC 12 to 15 have libasan.so.8. */
enum { OLDEST_RUNTIME = 5, NEWEST_RUNTIME = 10 };

/* A process goes on after an error and keeps its exit status, so that its checks are judged as
 * usual. libpmix is not instrumented, so only the filling of memory shows that it reads what is
 * freed or unset. It has no frame pointers either, hence the slow unwinder. The runtime
 * misjudges where a loaded library keeps the variables of a thread, and then dies in its search. */
#define OPTIONS                                                                        \
    "verify_asan_link_order=0:halt_on_error=0:exitcode=0:allocator_may_return_null=1:" \
    "handle_sigbus=0:handle_sigfpe=0:detect_odr_violation=0:max_free_fill_size=65536:" \
    "free_fill_byte=165:fast_unwind_on_malloc=0:quarantine_size_mb=32:print_legend=0:" \
    "intercept_tls_get_addr=0:malloc_context_size=%d:"

/* The probe stays first, so that it sees each call as the program makes it. */
static void preload(struct words *env, const struct shared_plan *shared, const char *runtime)
{
    char *hooks = environment_plain_path(shared->memcheck_hooks);
    const char *earlier = env_get(env, "LD_PRELOAD");
    char *list = xasprintf("%s%s%s:%s", earlier ? earlier : "", earlier ? ":" : "", hooks, runtime);

    env_set(env, "LD_PRELOAD", list);
    /* It could turn the search for leaks off. */
    env_unset(env, "LSAN_OPTIONS");
    free(list);
    free(hooks);
}

/* Without globals as roots, a sanitizer that works finds leaks in any process. */
static bool reports_leaks(const struct shared_plan *shared, const char *runtime, char **complaint)
{
    struct words env = environment_for_node(&(struct library_choice){0});
    char *options = xasprintf(OPTIONS "symbolize=0:max_leaks=1", 2);
    struct text output = {0};
    struct error error;
    int status = 0;

    preload(&env, shared, runtime);
    env_set(&env, "ASAN_OPTIONS", options);
    env_set(&env, "LSAN_OPTIONS", "use_globals=0:use_tls=0");
    process_capture((char *const[]){shared->node_program, IDENTIFY_OPTION, NULL}, env.items,
                    &output, &status, &error);

    const char *printed = text_string(&output);
    const char *own = strstr(printed, "Sanitizer");
    const bool works = strstr(printed, "LeakSanitizer: detected memory leaks") != NULL;

    if (!works && own && !*complaint)
        *complaint = xasprintf("%s says: %.*s", runtime, (int)strcspn(printed, "\n"), printed);
    text_free(&output);
    free(options);
    words_free(&env);
    return works;
}

bool memcheck_prepare(struct shared_plan *shared, struct error *error)
{
    const char *chosen = getenv(ENV_SANITIZER);
    char *complaint = NULL;

    if (!symbols_can_be_read())
        return FAIL(error, "--memcheck needs nm; install the package binutils");
    /* The runtime needs fixed ranges of addresses, where more than 28 random bits may put a
     * library. Our descendants inherit this. */
    personality((unsigned long)personality(0xffffffff) | ADDR_NO_RANDOMIZE);
    for (int number = NEWEST_RUNTIME; !shared->sanitizer && number >= OLDEST_RUNTIME; number--) {
        char *runtime = chosen ? xstrdup(chosen) : xasprintf("libasan.so.%d", number);

        if (reports_leaks(shared, runtime, &complaint))
            shared->sanitizer = runtime;
        else
            free(runtime);
        if (chosen)
            break;
    }
    if (!shared->sanitizer && complaint)
        error_format(error,
                     "--memcheck cannot work here, perhaps because ptrace is forbidden or the "
                     "address space is limited; %s",
                     complaint);
    else if (!shared->sanitizer)
        error_format(error,
                     "--memcheck needs GCC's AddressSanitizer runtime%s%s%s; install the package "
                     "libasan8 (Debian, Ubuntu) or libasan (Fedora, RHEL), or set " ENV_SANITIZER
                     " to its file",
                     chosen ? ", and " : "", chosen ? chosen : "", chosen ? " is none" : "");
    free(complaint);
    return shared->sanitizer != NULL;
}

void memcheck_read_symbols(const struct shared_plan *shared, const char *program)
{
    const char *const files[] = {program,
                                 shared->node_program,
                                 shared->memcheck_hooks,
                                 shared->server_library.path,
                                 shared->client_library.path,
                                 shared->server_library.path ? NULL : SYSTEM_LIBRARY};

    for (size_t i = 0; shared->checks_memory && i < COUNT_OF(files); i++) {
        if (files[i])
            symbols_of(files[i]);
    }
}

void memcheck_equip(struct words *env, const struct plan *plan, const char *scratch)
{
    if (!plan->shared.checks_memory)
        return;

    char *folder = environment_plain_path(scratch);
    char *options = xasprintf(OPTIONS SANITIZER_LOG_OPTIONS, MOST_FRAMES, folder);

    preload(env, &plan->shared, plan->shared.sanitizer);
    env_set(env, "ASAN_OPTIONS", options);
    env_set(env, ENV_MEMCHECK,
            plan->job.case_name && plan->host.takes_shortcuts ? MEMCHECK_FEW_STACKS
                                                              : MEMCHECK_ALL_STACKS);
    free(options);
    free(folder);
}
