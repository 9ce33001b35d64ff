/* Seeks a process's leaks, and keeps the sanitizer from changing how it ends. */
#include "memcheck/sanitizer.h"

#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pid_t own_pid;

/* A report and a search for leaks take the loader's lock and the runtime's in opposite orders, so
 * they deadlock if one thread crashes while another exits. */
static pthread_mutex_t turn = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static void die_of_a_fault(void)
{
    sigset_t fault;

    sigemptyset(&fault);
    sigaddset(&fault, SIGSEGV);
    signal(SIGSEGV, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &fault, NULL);
    raise(SIGSEGV);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer's names */

EXPORTED void harness_check_leaks(void);
EXPORTED int __lsan_is_turned_off(void);
EXPORTED void __asan_on_error(void);

/* A forked child has lost its parent's other threads, and so all that only they point to. */
int __lsan_is_turned_off(void)
{
    return getpid() != own_pid;
}

/* A report begins. It holds the runtime's lock already, so it cannot wait for its turn. */
void __asan_on_error(void)
{
    if (pthread_mutex_trylock(&turn) != 0)
        die_of_a_fault();
}

/* NOLINTEND(bugprone-reserved-identifier) */

/* A server that has not finalized may hold its only pointer to a block in shared memory, where the
 * sanitizer does not look. System V segments are our call boards, which are large and hold none. */
void harness_check_leaks(void)
{
    void (*add_root)(uintptr_t, size_t) = SANITIZER(add_root, "__lsan_register_root_region");
    void (*check)(void) = SANITIZER(check, "__lsan_do_leak_check");
    FILE *maps = fopen("/proc/self/maps", "re");
    char line[PATH_MAX];

    /* `7f00-7f80 rw-s ...` */
    while (maps && fgets(line, sizeof(line), maps)) {
        char *rest = NULL;
        const uintptr_t start = strtoull(line, &rest, 16);

        if (*rest == '-' && strstr(rest, " rw-s ") && !strstr(rest, " /SYSV"))
            add_root(start, strtoull(rest + 1, NULL, 16) - start);
    }
    if (maps)
        fclose(maps);
    pthread_mutex_lock(&turn);
    check();
    pthread_mutex_unlock(&turn);
}

/* The sanitizer would exit after a crash's report, and the crash would lose its signal. */
static void end_report(const char *report)
{
    if (strstr(report, "AddressSanitizer: SEGV") ||
        strstr(report, "AddressSanitizer: stack-overflow"))
        die_of_a_fault();
    pthread_mutex_unlock(&turn);
}

__attribute__((constructor)) static void follow_reports(void)
{
    void (*follow)(void (*)(const char *)) = SANITIZER(follow, "__asan_set_error_report_callback");

    own_pid = getpid();
    if (follow)
        follow(end_report);
}

/* The sanitizer's own search follows the destructors. */
__attribute__((destructor)) static void await_turn(void)
{
    if (getpid() == own_pid)
        pthread_mutex_lock(&turn);
}
