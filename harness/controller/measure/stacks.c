#include "measure/stacks.h"

#include "util/clock.h"
#include "util/files.h"
#include "util/number.h"
#include "util/process.h"
#include "util/words.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIME_LIMIT = 30 * MICROS_PER_SECOND, POLL_MILLIS = 20, MOST_AT_ONCE = 4 };

/* The pid is appended to each command. Neither debugger reads init files or scripts, or asks a
 * debuginfod server. */
static char *const *const commands[] = {
    (char *const[]){"gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", "-iex",
                    "set auto-load off", "-ex", "thread apply all backtrace 64", "-p", NULL},
    (char *const[]){"eu-stack", "-m", "-s", "-n", "64", "-p", NULL},
};

struct tool {
    char *path;
    char *const *command;
};

struct attempt {
    char *file;
    pid_t debugger; /* while it runs */
    bool has_finished;
    char *obstacle; /* why the debugger could not be started */
};

/* 0 if there is no such process. */
static int32_t parent_of(int32_t pid)
{
    char *path = xasprintf("/proc/%d/status", pid);
    FILE *status = fopen(path, "re");
    char line[256];
    int32_t parent = 0;

    while (status && !parent && fgets(line, sizeof(line), status)) {
        if (strncmp(line, "PPid:", strlen("PPid:")) == 0)
            parent = (int32_t)strtol(line + strlen("PPid:"), NULL, 10);
    }
    if (status)
        fclose(status);
    free(path);
    return parent;
}

void stack_list_add(struct stack_list *list, int32_t pid, int32_t parent, char *name)
{
    /* The pid of a process that has ended may have been reused by now. */
    const bool is_ours = parent > 0 && parent_of(pid) == parent;

    if (is_ours && list->count < MOST_STACKS) {
        list->items[list->count].pid = pid;
        list->items[list->count++].name = name;
        return;
    }
    list->left_out += is_ours;
    free(name);
}

void stack_list_add_descendants(struct stack_list *list, uint32_t first)
{
    DIR *processes = opendir("/proc");

    for (uint32_t end; processes && first < (end = list->count); first = end) {
        rewinddir(processes);
        for (const struct dirent *entry; (entry = readdir(processes));) {
            int32_t pid = 0;
            const int32_t parent = parse_i32(entry->d_name, &pid) ? parent_of(pid) : 0;

            for (uint32_t i = first; i < end; i++) {
                if (list->items[i].pid == parent)
                    stack_list_add(list, pid, parent,
                                   xasprintf("%s-child-%d", list->items[i].name, pid));
            }
        }
    }
    if (processes)
        closedir(processes);
}

static struct tool find_tool(void)
{
    const char *path = getenv("PATH");
    struct words folders = words_split(path ? path : "/usr/bin:/bin", ':');
    struct tool tool = {0};

    for (size_t c = 0; c < COUNT_OF(commands); c++) {
        for (size_t f = 0; !tool.path && f < folders.count; f++) {
            char *file = xasprintf("%s/%s", folders.items[f], commands[c][0]);

            if (*folders.items[f] == '/' && is_regular_file(file) && access(file, X_OK) == 0)
                tool = (struct tool){file, commands[c]};
            else
                free(file);
        }
    }
    words_free(&folders);
    return tool;
}

static void start_debugger(struct tool tool, int32_t pid, struct attempt *attempt)
{
    const int out = open(attempt->file, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    char number[16];
    struct words argv = {0};
    struct words env = {0};
    struct error error;

    if (out < 0) {
        attempt->obstacle = xasprintf("cannot create its file: %s", strerror(errno));
        return;
    }
    snprintf(number, sizeof(number), "%d", pid);
    words_add_all(&argv, tool.command);
    words_add(&argv, number);
    /* gdb finds its own files through argv[0]. */
    free(argv.items[0]);
    argv.items[0] = xstrdup(tool.path);
    words_add_all(&env, environ);
    env_set(&env, "DEBUGINFOD_URLS", "");
    env_set(&env, "LC_ALL", "C");

    const struct child_spec spec = {.path = tool.path,
                                    .argv = argv.items,
                                    .env = env.items,
                                    .fds = {-1, out, out, -1},
                                    .isolation = CHILD_OWN_SESSION,
                                    .signal_on_parent_death = SIGKILL};

    if (process_spawn(&spec, &attempt->debugger, &error) != SPAWN_STARTED)
        attempt->obstacle = xstrdup(error.text);
    close(out);
    words_free(&argv);
    words_free(&env);
}

/* The ending signals are blocked for the event loop, so they show as pending. */
static bool is_told_to_end(void)
{
    sigset_t pending;

    sigpending(&pending);
    return sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM) ||
           sigismember(&pending, SIGHUP) || sigismember(&pending, SIGQUIT);
}

/* Returns how many still run. */
static uint32_t reap_debuggers(struct attempt attempts[], uint32_t count)
{
    uint32_t running = 0;

    for (struct attempt *attempt = attempts; attempt < attempts + count; attempt++) {
        if (attempt->debugger && waitpid(attempt->debugger, NULL, WNOHANG) != 0) {
            attempt->debugger = 0;
            attempt->has_finished = true;
        }
        running += attempt->debugger != 0;
    }
    return running;
}

static void run_debuggers(struct tool tool, const struct stack_list *list,
                          struct attempt attempts[])
{
    const int64_t deadline = clock_micros() + TIME_LIMIT;
    uint32_t started = 0;

    while (clock_micros() < deadline && !is_told_to_end()) {
        const uint32_t running = reap_debuggers(attempts, started);

        if (started < list->count && running < MOST_AT_ONCE) {
            start_debugger(tool, list->items[started].pid, &attempts[started]);
            started++;
        } else if (running) {
            poll(NULL, 0, POLL_MILLIS);
        } else {
            return;
        }
    }
    for (uint32_t i = 0; i < started; i++) {
        if (attempts[i].debugger && kill(-attempts[i].debugger, SIGKILL) == 0)
            waitpid(attempts[i].debugger, NULL, 0);
    }
}

/* Why the attempt gave no stack, or NULL if it gave one. */
static const char *judge_attempt(const struct attempt *attempt)
{
    FILE *file = fopen(attempt->file, "re");
    const char *cause = attempt->obstacle       ? attempt->obstacle
                        : attempt->has_finished ? "it printed none; its words are in " STACKS_FOLDER
                                                  "/"
                                                : "it was not done in time";
    char line[512];

    while (file && cause && fgets(line, sizeof(line), file)) {
        if (strncmp(line, "#0 ", strlen("#0 ")) == 0)
            cause = NULL;
        else if (strstr(line, "Operation not permitted") || strstr(line, "ptrace: "))
            cause = "ptrace was refused (see kernel.yama.ptrace_scope, or a container's limits)";
    }
    if (file)
        fclose(file);
    return cause;
}

/* Adds one line for the stack files, and one for each reason why a stack is missing. */
static void describe_attempts(struct tool tool, const struct stack_list *list,
                              const struct attempt attempts[], struct text *lines)
{
    const char *causes[MOST_STACKS];
    struct words told = {0};
    struct text names = {0};

    for (uint32_t i = 0; i < list->count; i++) {
        causes[i] = judge_attempt(&attempts[i]);
        if (!causes[i])
            text_printf(&names, " " STACKS_FOLDER "/%s", base_name(attempts[i].file));
    }
    if (names.length)
        text_printf(lines, "stacks, in the logs folder:%s\n", text_string(&names));
    for (uint32_t i = 0; i < list->count; i++) {
        if (!causes[i] || words_contain(&told, causes[i]))
            continue;
        words_add(&told, causes[i]);
        text_printf(lines, "no stack from %s for", tool.command[0]);
        for (uint32_t k = i; k < list->count; k++) {
            if (causes[k] && strcmp(causes[k], causes[i]) == 0)
                text_printf(lines, " %s", list->items[k].name);
        }
        text_printf(lines, ": %s\n", causes[i]);
    }
    if (list->left_out)
        text_printf(lines, "no stacks were taken of %u more process%s\n", list->left_out,
                    list->left_out == 1 ? "" : "es");
    words_free(&told);
    text_free(&names);
}

static void take_with(struct tool tool, const struct stack_list *list, const char *folder,
                      struct text *lines)
{
    struct attempt attempts[MOST_STACKS] = {0};

    for (uint32_t i = 0; i < list->count; i++)
        attempts[i].file = xasprintf("%s/%s.txt", folder, list->items[i].name);
    run_debuggers(tool, list, attempts);
    describe_attempts(tool, list, attempts, lines);
    for (uint32_t i = 0; i < list->count; i++) {
        free(attempts[i].file);
        free(attempts[i].obstacle);
    }
}

void stacks_take(struct stack_list *list, const char *logs, struct text *lines)
{
    const struct tool tool = find_tool();
    char *folder = xasprintf("%s/" STACKS_FOLDER, logs);
    struct error error;

    if (!tool.path)
        text_add(lines, "no stacks: neither gdb nor eu-stack is on the PATH\n");
    else if (!make_folders(folder, &error))
        text_printf(lines, "no stacks: %s\n", error.text);
    else
        take_with(tool, list, folder, lines);
    for (uint32_t i = 0; i < list->count; i++)
        free(list->items[i].name);
    *list = (struct stack_list){0};
    free(folder);
    free(tool.path);
}
