#include "lib/stand_in.h"

#include "calls/tracker.h"
#include "lib/roles.h"
#include "util/process.h"
#include "wire/record.h"

#include <errno.h>
#include <fnmatch.h>
#include <signal.h>
#include <sys/wait.h>

static struct words unattached_environment(void)
{
    struct words env = {0};

    for (char *const *entry = environ; *entry; entry++) {
        if (fnmatch("PMIX_*", *entry, 0) != 0 || fnmatch("PMIX_MCA_*", *entry, 0) == 0 ||
            fnmatch("PMIX_PREFIX=*", *entry, 0) == 0)
            words_add(&env, *entry);
    }
    return env;
}

pid_t stand_in_start(struct client *c, const char *role, int input)
{
    char **argv = role_command(c, STAND_IN_OPTION, role);
    struct words env = unattached_environment();
    const struct child_spec spec = {.path = argv[0],
                                    .argv = argv,
                                    .env = env.items,
                                    .fds = {input, STDOUT_FILENO, STDERR_FILENO, CHANNEL_FD},
                                    .signal_on_parent_death = SIGKILL};
    struct error error;
    pid_t pid = 0;
    const bool started = process_spawn(&spec, &pid, &error) == SPAWN_STARTED;

    words_free(&env);
    if (!started)
        check_stop(c, OUTCOME_ERROR, HERE, error.text, NULL, NULL);
    return pid;
}

void stand_in_await(struct client *c, pid_t pid)
{
    struct text ending = {0};
    int status = 0;

    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    switch (WIFEXITED(status) ? WEXITSTATUS(status) : 0) {
    case STAND_IN_ASSERTED:
        check_count_assertion(c);
        return;
    case STAND_IN_WAS_IDLE:
        return;
    case STAND_IN_ENDED_CHECK:
        check_unwind(c);
    default:
        text_add(&ending, "the process that stood in for the rank ");
        text_add_child_ending(&ending, pid, status);
        check_stop(c, WIFSIGNALED(status) ? OUTCOME_CRASH : OUTCOME_FAIL, HERE,
                   client_adopt(c, text_take(&ending)), NULL, NULL);
    }
}

void run_stand_in(struct client *c, const char *role)
{
    stand_in_await(c, stand_in_start(c, role, -1));
}
