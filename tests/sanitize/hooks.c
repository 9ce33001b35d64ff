/* What scripts/sanitize links into every program of its AddressSanitizer build. */
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <string.h>

/* The linker's names for _exit, under --wrap. */
_Noreturn void __real__exit(int status);
_Noreturn void __wrap__exit(int status);

/* A case's controller ends with _exit, which would skip the search for leaks. */
void __wrap__exit(int status)
{
    int (*find_leaks)(void) = dlsym(RTLD_DEFAULT, "__lsan_do_recoverable_leak_check");

    if (strcmp(program_invocation_short_name, "harness") == 0)
        find_leaks();
    __real__exit(status);
}

/* Known defects name the signal, so a reported fault must not turn into an abort. */
static void die_of_the_fault(const char *report)
{
    sigset_t fault;

    if (!strstr(report, "AddressSanitizer: SEGV") && !strstr(report, "stack-overflow"))
        return;
    sigemptyset(&fault);
    sigaddset(&fault, SIGSEGV);
    signal(SIGSEGV, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &fault, NULL);
    raise(SIGSEGV);
}

__attribute__((constructor)) static void follow_reports(void)
{
    void (*set_callback)(void (*)(const char *)) =
        dlsym(RTLD_DEFAULT, "__asan_set_error_report_callback");

    set_callback(die_of_the_fault);
}
