#include "lib/laws/resources.h"

#include "lib/laws/breach.h"
#include "util/files.h"
#include "util/process.h"
#include "util/words.h"
#include "wire/memcheck.h"

#include <dirent.h>
#include <fnmatch.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* `7 socket:[1234]` or `8 /dev/null` for a descriptor, and the id for a thread. */
struct holdings {
    struct words descriptors;
    struct words threads;
};

static struct {
    uint32_t inits;
    struct holdings before;
    struct holdings taken;
} state;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void add_descriptor(struct words *list, DIR *folder, const char *name)
{
    char target[PATH_MAX] = "";

    if (strtol(name, NULL, 10) == dirfd(folder) ||
        readlinkat(dirfd(folder), name, target, sizeof(target) - 1) < 0)
        return;

    /* The sanitizer opens its log at its first report. */
    if (getenv(ENV_MEMCHECK) && fnmatch("log.*.[0-9]*", base_name(target), 0) == 0)
        return;

    char *entry = xasprintf("%s %s", name, target);

    words_add(list, entry);
    free(entry);
}

/* A thread that has been joined may still be listed for a moment. */
static void add_thread(struct words *list, DIR *folder, const char *name)
{
    (void)folder;
    if (!process_is_exiting((int32_t)strtol(name, NULL, 10)))
        words_add(list, name);
}

static struct words list_of(const char *path, void (*add)(struct words *, DIR *, const char *))
{
    struct words list = {0};
    DIR *folder = opendir(path);

    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (entry->d_name[0] != '.')
            add(&list, folder, entry->d_name);
    }
    if (folder)
        closedir(folder);
    return list;
}

static struct holdings holdings_now(void)
{
    return (struct holdings){list_of("/proc/self/fd", add_descriptor),
                             list_of("/proc/self/task", add_thread)};
}

static void holdings_free(struct holdings *holdings)
{
    words_free(&holdings->descriptors);
    words_free(&holdings->threads);
}

static void add_new(struct words *to, const struct words *now, const struct words *before)
{
    for (size_t i = 0; i < now->count; i++) {
        if (!words_contain(before, now->items[i]))
            words_add(to, now->items[i]);
    }
}

/* `socket`, `anon_inode:[eventpoll]` or a file's name: without what differs from run to run. */
static char *describe_descriptor(const char *entry)
{
    const char *name = base_name(strchr(entry, ' ') + 1);
    const bool has_inode = fnmatch("*:\\[[0-9]*]", name, 0) == 0;

    return xasprintf("leaves a descriptor open: %.*s", (int)strcspn(name, has_inode ? ":" : ""),
                     name);
}

static void report_kept(enum crossing function, const struct holdings *now)
{
    for (size_t i = 0; i < state.taken.descriptors.count; i++) {
        char *what = describe_descriptor(state.taken.descriptors.items[i]);

        if (words_contain(&now->descriptors, state.taken.descriptors.items[i]))
            breach_report(LAW_DESCRIPTORS_RETURNED, function, what);
        free(what);
    }
    for (size_t i = 0; i < state.taken.threads.count; i++) {
        if (words_contain(&now->threads, state.taken.threads.items[i]))
            breach_report(LAW_THREADS_RETURNED, function, "leaves a thread running");
    }
}

static bool is_init(enum crossing function)
{
    return function == API_Init || function == API_tool_init || function == API_server_init;
}

static bool is_finalize(enum crossing function)
{
    return function == API_Finalize || function == API_tool_finalize ||
           function == API_server_finalize;
}

void resources_note_call(enum crossing function)
{
    if (!is_init(function))
        return;
    pthread_mutex_lock(&lock);
    if (!state.inits) {
        holdings_free(&state.before);
        state.before = holdings_now();
    }
    pthread_mutex_unlock(&lock);
}

void resources_note_return(enum crossing function, bool has_succeeded)
{
    if (!has_succeeded || (!is_init(function) && !is_finalize(function)))
        return;
    pthread_mutex_lock(&lock);

    const bool is_first = is_init(function) && state.inits++ == 0;
    const bool is_last = is_finalize(function) && state.inits && --state.inits == 0;
    struct holdings now = is_first || is_last ? holdings_now() : (struct holdings){0};

    if (is_first) {
        add_new(&state.taken.descriptors, &now.descriptors, &state.before.descriptors);
        add_new(&state.taken.threads, &now.threads, &state.before.threads);
    }
    if (is_last) {
        report_kept(function, &now);
        holdings_free(&state.taken);
    }
    holdings_free(&now);
    pthread_mutex_unlock(&lock);
}
