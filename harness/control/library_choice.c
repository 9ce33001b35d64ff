#include "control/library_choice.h"

#include "control/environment.h"
#include "util/files.h"
#include "util/number.h"
#include "util/process.h"
#include "wire/message.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include <sys/wait.h>
#include <unistd.h>

#define SONAME "libpmix.so.2"

enum { TRIAL_LIMIT_MILLIS = 30000, MOST_TRIAL_OUTPUT = 64 * 1024 };

static bool try_folder(struct library_choice *choice, const char *folder)
{
    char *file = xasprintf("%s/" SONAME, folder);
    const bool found = is_regular_file(file);

    if (found) {
        choice->folder = real_path(folder);
        choice->path = real_path(file);
    }
    free(file);
    return found;
}

static bool search_prefix(struct library_choice *choice)
{
    static const char *const folders[] = {"lib", "lib64", "lib/" MULTIARCH, "."};
    bool found = false;

    for (size_t i = 0; !found && i < COUNT_OF(folders); i++) {
        char *folder = xasprintf("%s/%s", choice->prefix, folders[i]);

        found = try_folder(choice, folder);
        free(folder);
    }
    return found;
}

static bool locate(struct library_choice *choice, struct error *error)
{
    if (strcmp(choice->name, "system") == 0)
        return try_folder(choice, PMIX_LIBDIR_AT_BUILD) ||
               FAIL(error, "the build's " PMIX_LIBDIR_AT_BUILD "/" SONAME " is gone");
    choice->prefix = realpath(choice->name, NULL);
    if (!choice->prefix)
        return FAIL(error, "%s", strerror(errno));
    if (!search_prefix(choice))
        return FAIL(error, "there is no " SONAME " in its lib or lib64 folder");
    if (strpbrk(choice->folder, ":;"))
        return FAIL(error, "LD_LIBRARY_PATH cannot hold a path with ':' or ';'");
    return true;
}

static void read_until_end(int fd, struct text *output)
{
    struct pollfd pipe_end = {.fd = fd, .events = POLLIN};
    char bytes[1024];
    ssize_t size = 0;

    while (output->length < MOST_TRIAL_OUTPUT && poll(&pipe_end, 1, TRIAL_LIMIT_MILLIS) > 0 &&
           (size = read(fd, bytes, sizeof(bytes))) > 0)
        text_add_bytes(output, bytes, (size_t)size);
}

/* All that `harness-node --identify` prints, the loader's complaints included. */
static bool run_trial(const struct library_choice *choice, const char *node_program,
                      struct text *output, struct error *error)
{
    int ends[2];
    pid_t pid = 0;

    if (pipe2(ends, O_CLOEXEC) != 0)
        return FAIL(error, "cannot create a pipe: %s", strerror(errno));

    struct words env = environment_for_node(choice);
    const struct child_spec spec = {.path = node_program,
                                    .argv = (char *const[]){"harness-node", IDENTIFY_OPTION, NULL},
                                    .env = env.items,
                                    .fds = {-1, ends[1], ends[1], -1},
                                    .signal_on_parent_death = SIGKILL};
    const bool started = process_spawn(&spec, &pid, error) == SPAWN_STARTED;

    close(ends[1]);
    if (started) {
        read_until_end(ends[0], output);
        kill(pid, SIGKILL);
        waitpid(pid, NULL, 0);
    }
    close(ends[0]);
    words_free(&env);
    return started;
}

static bool judge_trial(const struct library_choice *choice, char *output, struct error *error)
{
    char *identity = strstr(output, IDENTITY_MARK);
    char *line = identity ? identity + strlen(IDENTITY_MARK) : output;

    line[strcspn(line, "\n")] = '\0';

    char *space = strchr(line, ' ');

    if (!identity || !space)
        return FAIL(error, "%s does not load: %s", choice->path,
                    *line ? line : "the process crashed or hung");
    *space = '\0';
    return library_choice_is_met(choice, line, space + 1, error);
}

bool library_choice_settle(struct library_choice *choice, const char *node_program,
                           struct error *error)
{
    struct text output = {0};

    if (!choice->name)
        return true;

    const bool tried = locate(choice, error) && run_trial(choice, node_program, &output, error);
    char *printed = text_take(&output);
    const bool usable = tried && judge_trial(choice, printed, error);

    free(printed);
    return usable ||
           FAIL(error, "%s %s: no usable libpmix: %s", choice->option, choice->name, error->text);
}

bool library_choice_is_met(const struct library_choice *choice, const char *version,
                           const char *path, struct error *error)
{
    if (choice->path && strcmp(choice->path, path) != 0)
        return FAIL(error, "the loader took %s instead of %s", path, choice->path);
    if (scan_version(version, NULL) < VERSION_NUMBER(4, 2, 0))
        return FAIL(error, "%s is PMIx %s; the harness needs 4.2 or newer", path, version);
    return true;
}
