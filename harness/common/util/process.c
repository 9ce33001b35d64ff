#include "util/process.h"

#include "util/files.h"
#include "util/number.h"
#include "util/rank_set.h"
#include "util/words.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXEC_FAILED_STATUS = 127, REPORT_FD = CHILD_DESCRIPTORS };

enum { SILENCE_LIMIT_MILLIS = 30000, MOST_CAPTURED = 1 << 20 };

static struct rank_set inherited_children;

void process_close_from(int first)
{
#ifdef SYS_close_range
    if (syscall(SYS_close_range, first, ~0U, 0) == 0)
        return;
#endif
    /* Linux before 5.9. This runs between fork and exec, where opendir is not safe. */
    const int folder = open("/proc/self/fd", O_RDONLY | O_DIRECTORY);
    _Alignas(struct dirent64) char entries[4096];

    for (long size; (size = syscall(SYS_getdents64, folder, entries, sizeof(entries))) > 0;) {
        for (long at = 0; at < size; at += ((struct dirent64 *)(entries + at))->d_reclen) {
            const long fd = strtol(((struct dirent64 *)(entries + at))->d_name, NULL, 10);

            if (fd >= first && fd != folder)
                close((int)fd);
        }
    }
    close(folder);
}

/* Moves the child's descriptors to 0 to 3, and `*report` to REPORT_FD. */
static bool arrange_descriptors(const int fds[CHILD_DESCRIPTORS], int *report)
{
    int lifted[CHILD_DESCRIPTORS + 1];

    /* Duplicate all above REPORT_FD first: a source may have the number of another's
     * destination. */
    for (int i = 0; i <= REPORT_FD; i++) {
        const int source = i == REPORT_FD ? *report : fds[i];

        lifted[i] = fcntl(source < 0 ? open("/dev/null", O_RDWR) : source, F_DUPFD, REPORT_FD + 1);
        if (lifted[i] < 0)
            return false;
    }
    for (int i = 0; i <= REPORT_FD; i++)
        dup2(lifted[i], i);
    *report = REPORT_FD;
    fcntl(REPORT_FD, F_SETFD, FD_CLOEXEC);
    /* libpmix opens its sockets without close-on-exec. */
    process_close_from(REPORT_FD + 1);
    return true;
}

/* Runs in the parent's memory, after vfork: only system calls, and no writes but to its own
 * stack. */
static _Noreturn void become_child(const struct child_spec *spec, pid_t parent, int report)
{
    static const int maybe_ignored[] = {SIGPIPE, SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGXFSZ};
    sigset_t none;

    if (spec->isolation == CHILD_OWN_SESSION)
        setsid();
    else
        setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, spec->signal_on_parent_death);
    if (spec->tracer)
        prctl(PR_SET_PTRACER, (unsigned long)spec->tracer);
    if (getppid() != parent)
        _exit(EXEC_FAILED_STATUS);
    for (size_t i = 0; i < COUNT_OF(maybe_ignored); i++)
        signal(maybe_ignored[i], SIG_DFL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (arrange_descriptors(spec->fds, &report) &&
        (!spec->folder || !*spec->folder || chdir(spec->folder) == 0))
        execve(spec->path, spec->argv, spec->env);

    const int cause = errno;

    write_all(report, &cause, sizeof(cause));
    _exit(EXEC_FAILED_STATUS);
}

/* Uses vfork: fork would be slow to copy a server's memory map for each rank, and posix_spawn
 * cannot tie a child's life to its parent's. */
static pid_t start_child(const struct child_spec *spec, int report)
{
    const pid_t parent = getpid();
    const pid_t child = vfork(); /* NOLINT(clang-analyzer-security.insecureAPI.vfork) */

    if (child == 0)
        become_child(spec, parent, report); /* NOLINT(clang-analyzer-unix.Vfork) */
    return child;
}

static enum spawn_result spawn_failure(const char *path, int cause, struct error *error)
{
    const bool resources = cause == EAGAIN || cause == ENOMEM || cause == EMFILE || cause == ENFILE;
    const bool no_interpreter = cause == ENOENT && path_exists(path);

    error_format(error, "cannot run %s: %s", path,
                 no_interpreter ? "its interpreter does not exist" : strerror(cause));
    return resources ? SPAWN_NO_RESOURCES : SPAWN_NOT_RUNNABLE;
}

enum spawn_result process_spawn(const struct child_spec *spec, pid_t *pid, struct error *error)
{
    int report[2];

    if (pipe2(report, O_CLOEXEC) != 0)
        return spawn_failure(spec->path, errno, error);

    const pid_t child = start_child(spec, report[1]);
    int cause = child < 0 ? errno : 0;

    close(report[1]);
    if (child > 0 && TEMP_FAILURE_RETRY(read(report[0], &cause, sizeof(cause))) > 0)
        waitpid(child, NULL, 0);
    close(report[0]);
    if (cause)
        return spawn_failure(spec->path, cause, error);
    *pid = child;
    return SPAWN_STARTED;
}

static void read_until_end(int fd, struct text *output)
{
    struct pollfd pipe_end = {.fd = fd, .events = POLLIN};
    char bytes[4096];
    ssize_t size = 0;

    while (output->length < MOST_CAPTURED && poll(&pipe_end, 1, SILENCE_LIMIT_MILLIS) > 0 &&
           (size = read(fd, bytes, sizeof(bytes))) > 0)
        text_add_bytes(output, bytes, (size_t)size);
}

bool process_capture(char *const argv[], char *const env[], struct text *output, int *wait_status,
                     struct error *error)
{
    int ends[2];
    pid_t pid = 0;

    if (pipe2(ends, O_CLOEXEC) != 0)
        return FAIL(error, "cannot create a pipe: %s", strerror(errno));

    /* The child's copy on descriptor 3 keeps the pipe open if it closes its output before it
     * exits. */
    const struct child_spec spec = {.path = argv[0],
                                    .argv = argv,
                                    .env = env,
                                    .fds = {-1, ends[1], ends[1], ends[1]},
                                    .signal_on_parent_death = SIGKILL};
    const bool started = process_spawn(&spec, &pid, error) == SPAWN_STARTED;

    close(ends[1]);
    if (started) {
        read_until_end(ends[0], output);
        /* A child that is already exiting keeps its own exit status. */
        kill(-pid, SIGKILL);
        waitpid(pid, wait_status, 0);
    }
    close(ends[0]);
    return started;
}

static bool is_our_child(uint32_t pid)
{
    siginfo_t info;

    return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static struct rank_set list_children(void)
{
    struct rank_set children = {0};
    siginfo_t info;

    if (waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0)
        return children;

    DIR *processes = opendir("/proc");

    if (!processes)
        return children;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        uint32_t pid = 0;

        if (parse_u32(entry->d_name, INT32_MAX, &pid) && is_our_child(pid))
            rank_set_add(&children, pid);
    }
    closedir(processes);
    return children;
}

void process_lift_descriptor_limit(void)
{
    struct rlimit descriptors;

    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        setrlimit(RLIMIT_NOFILE, &descriptors);
    }
}

void process_become_supervisor(void)
{
    rank_set_free(&inherited_children);
    inherited_children = list_children();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    process_lift_descriptor_limit();
}

/* Our children lead POSIX sessions of their own, so an orphan in our session came from an inherited
 * child. */
static bool descends_from_us(pid_t child)
{
    return !rank_set_has(&inherited_children, (uint32_t)child) &&
           (getsid(0) == getpid() || getsid(child) != getsid(0));
}

void process_end_descendants(void)
{
    /* The orphans of the processes killed in one round become our children in the next. */
    for (bool again = true; again;) {
        struct rank_set children = list_children();
        struct rank_set killed = {0};

        for (uint32_t i = 0; i < children.count; i++) {
            const pid_t child = (pid_t)children.ranks[i];

            if (descends_from_us(child) && kill(child, SIGKILL) == 0)
                rank_set_add(&killed, children.ranks[i]);
        }
        for (uint32_t i = 0; i < killed.count; i++)
            waitpid((pid_t)killed.ranks[i], NULL, 0);
        again = killed.count > 0;
        rank_set_free(&children);
        rank_set_free(&killed);
    }
}

void text_add_signal(struct text *text, int number)
{
    static const char *const names[] = {
        [SIGHUP] = "SIGHUP",   [SIGINT] = "SIGINT",   [SIGQUIT] = "SIGQUIT", [SIGILL] = "SIGILL",
        [SIGTRAP] = "SIGTRAP", [SIGABRT] = "SIGABRT", [SIGBUS] = "SIGBUS",   [SIGFPE] = "SIGFPE",
        [SIGKILL] = "SIGKILL", [SIGUSR1] = "SIGUSR1", [SIGSEGV] = "SIGSEGV", [SIGUSR2] = "SIGUSR2",
        [SIGPIPE] = "SIGPIPE", [SIGALRM] = "SIGALRM", [SIGTERM] = "SIGTERM", [SIGXCPU] = "SIGXCPU",
        [SIGXFSZ] = "SIGXFSZ", [SIGSYS] = "SIGSYS",
    };
    const bool named = number > 0 && (size_t)number < COUNT_OF(names) && names[number];

    text_printf(text, "signal %d (%s)", number, named ? names[number] : strsignal(number));
}

void text_add_wait_status(struct text *text, int status)
{
    if (WIFSIGNALED(status)) {
        text_add(text, "was killed by ");
        text_add_signal(text, WTERMSIG(status));
    } else {
        text_printf(text, "exited with status %d", WEXITSTATUS(status));
    }
}

bool process_is_exiting(int32_t pid)
{
    enum { PF_EXITING = 4, FLAGS_AFTER_NAME = 7 };
    char *path = xasprintf("/proc/%d/task/%d/stat", pid, pid);
    FILE *file = fopen(path, "re");
    char line[256];
    const char *rest = file && fgets(line, sizeof(line), file) ? strrchr(line, ')') : NULL;
    struct words fields = words_split(rest ? rest : "", ' ');
    const bool is_exiting = fields.count <= FLAGS_AFTER_NAME ||
                            strtoul(fields.items[FLAGS_AFTER_NAME], NULL, 10) & PF_EXITING;

    words_free(&fields);
    if (file)
        fclose(file);
    free(path);
    return is_exiting;
}

bool process_memory(int32_t pid, uint64_t *kibibytes)
{
    static const char *const fields[] = {"RssAnon:", "RssShmem:", "VmSwap:"};
    char *path = xasprintf("/proc/%d/status", pid);
    FILE *status = fopen(path, "re");
    char line[256];

    *kibibytes = 0;
    while (status && fgets(line, sizeof(line), status)) {
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            if (strncmp(line, fields[i], strlen(fields[i])) == 0)
                *kibibytes += strtoull(line + strlen(fields[i]), NULL, 10);
        }
    }
    if (status)
        fclose(status);
    free(path);
    return *kibibytes > 0;
}

void process_leave(int status)
{
    static const char *const hooks[] = {"harness_check_leaks", "__gcov_dump"};

    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        void (*hook)(void) = __extension__(__typeof__(hook)) dlsym(RTLD_DEFAULT, hooks[i]);

        if (hook)
            hook();
    }
    _exit(status);
}
