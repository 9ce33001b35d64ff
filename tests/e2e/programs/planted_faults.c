/* Preloaded into servers or ranks, this makes one PMIx function crash, hang or decline.
 *
 *   FAULT=FUNCTION:ACTION   the action is crash, hang, unsupported or crash-server
 *   FAULT_IN=TEXT           only if the path of the loaded libpmix holds the text
 *   FAULT_FROM=N            only from a process's Nth call on
 *   FAULT_EVERY=N           only in every Nth call, counted over all processes
 *   FAULT_COUNT=FILE        the file whose size is that count
 *
 * The function `check` stands for the moment at which a bundled client begins a check. */
#include "calls/api_table.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <pmix_server.h>
#include <pmix_tool.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

static long number_in(const char *variable)
{
    const char *text = getenv(variable);

    return text ? strtol(text, NULL, 10) : 1;
}

static long count_everywhere(void)
{
    const char *path = getenv("FAULT_COUNT");
    const int fd = path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666) : -1;
    const long count = fd >= 0 && write(fd, ".", 1) == 1 ? lseek(fd, 0, SEEK_CUR) : 0;

    if (fd >= 0)
        close(fd);
    return count;
}

static bool is_due(const void *real)
{
    static long calls;
    const char *place = getenv("FAULT_IN");
    Dl_info library;

    if (place && !(dladdr(real, &library) && strstr(library.dli_fname, place)))
        return false;
    return ++calls >= number_in("FAULT_FROM") && count_everywhere() % number_in("FAULT_EVERY") == 0;
}

/* Returns only for `unsupported`, and then true, or if there is no fault here. */
static bool strike(const char *function, const void *real)
{
    const char *fault = getenv("FAULT");
    const size_t length = strlen(function);

    if (!fault || strncmp(fault, function, length) != 0 || fault[length] != ':' || !is_due(real))
        return false;

    const char *action = fault + length + 1;

    if (strcmp(action, "crash") == 0)
        raise(SIGSEGV);
    if (strcmp(action, "crash-server") == 0)
        kill(getppid(), SIGSEGV);
    while (strcmp(action, "unsupported") != 0)
        pause();
    return true;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `parameters` and `arguments` bring their own. */
#define PLANT(name, upcall, parameters, arguments)                                \
    EXPORTED pmix_status_t planted_##name parameters __asm__("PMIx_" #name);      \
    pmix_status_t planted_##name parameters                                       \
    {                                                                             \
        void *real = dlsym(RTLD_NEXT, "PMIx_" #name);                             \
                                                                                  \
        return strike("PMIx_" #name, real)                                        \
                   ? PMIX_ERR_NOT_SUPPORTED                                       \
                   : (__extension__(__typeof__(planted_##name) *) real)arguments; \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

PROBED_FUNCTIONS(PLANT)
STATUS_FUNCTIONS(PLANT)

EXPORTED ssize_t send(int fd, const void *buf, size_t n, int flags)
{
    static const char begin[] = "begin\t";
    const ssize_t sent =
        (__extension__(__typeof__(send) *) dlsym(RTLD_NEXT, "send"))(fd, buf, n, flags);

    if (n > strlen(begin) && memcmp(buf, begin, strlen(begin)) == 0) {
        /* The harness answers once it has opened the check. */
        poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1);
        strike("check", NULL);
    }
    return sent;
}
