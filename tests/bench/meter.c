/* meter COMMAND...: runs it, and prints its wall seconds, its own processor seconds and its own
 * peak memory in KiB. time(1) would mix in its children's, so this stops it as it exits and reads
 * /proc. The command's output goes to stderr. */
#include "util/clock.h"

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { EXIT_STOP = SIGTRAP | PTRACE_EVENT_EXIT << 8, NANOS_PER_SECOND = 1000000000 };

static unsigned long long peak_memory(pid_t pid)
{
    static const char field[] = "VmHWM:";
    unsigned long long kibibytes = 0;
    char line[256];

    snprintf(line, sizeof(line), "/proc/%d/status", pid);

    FILE *status = fopen(line, "re");

    while (status && fgets(line, sizeof(line), status)) {
        if (strncmp(line, field, strlen(field)) == 0)
            kibibytes = strtoull(line + strlen(field), NULL, 10);
    }
    if (status)
        fclose(status);
    return kibibytes;
}

static double processor_seconds(pid_t pid)
{
    struct timespec used = {0};
    clockid_t clock = 0;

    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / NANOS_PER_SECOND;
}

static void trace(long request, pid_t pid, long data)
{
    if (syscall(SYS_ptrace, request, (long)pid, 0L, data) == 0)
        return;
    perror("meter: ptrace");
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    const int64_t start = clock_micros();
    const pid_t child = argc > 1 ? fork() : -1;
    int status = 0;

    if (child == 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        trace(PTRACE_TRACEME, 0, 0);
        execvp(argv[1], argv + 1);
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    if (child < 0 || waitpid(child, &status, 0) != child || !WIFSTOPPED(status))
        return EXIT_FAILURE;
    trace(PTRACE_SETOPTIONS, child, PTRACE_O_TRACEEXIT | PTRACE_O_EXITKILL);
    trace(PTRACE_CONT, child, 0);
    while (waitpid(child, &status, 0) == child && WIFSTOPPED(status)) {
        const bool is_exiting = status >> 8 == EXIT_STOP;

        if (is_exiting)
            printf("%f %f %llu\n", to_seconds(clock_micros() - start), processor_seconds(child),
                   peak_memory(child));
        trace(PTRACE_CONT, child, is_exiting ? 0 : WSTOPSIG(status));
    }
    return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
