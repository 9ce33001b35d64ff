#include "launcher/job_command.h"

#include "plan/environment.h"
#include "plan/installation.h"
#include "util/number.h"
#include "wire/record.h"
#include "wire/stdout_channel.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SPARE_SECONDS = 20 };

/* Our environment without an enclosing job's rank variables, which would lead a singleton to that
 * job's server. */
static struct words launcher_environment(void)
{
    static const char *const refused[] = {"PMIX_NAMESPACE=*",  "PMIX_RANK=*",   "PMIX_SERVER_URI*",
                                          ENV_CHANNEL_FD "=*", ENV_NSPACE "=*", ENV_NET_TEST "=*"};
    struct words env = {0};

    for (char *const *entry = environ; *entry; entry++) {
        bool is_kept = true;

        for (size_t i = 0; i < COUNT_OF(refused); i++)
            is_kept &= fnmatch(refused[i], *entry, 0) != 0;
        if (is_kept)
            words_add(&env, *entry);
    }
    return env;
}

/* The variables that a rank of our own host has, and the launcher's environment lacks. */
static struct words rank_settings(const struct plan *plan, const struct words *inherited)
{
    struct words all = environment_for_ranks(plan);
    struct words settings = {0};

    for (size_t i = 0; i < all.count; i++) {
        if (!words_contain(inherited, all.items[i]) ||
            words_contain(&plan->job.exports, all.items[i]))
            words_add(&settings, all.items[i]);
    }
    /* PRRTE's remote daemons pass on a path to their own libraries, which would give the ranks
     * there another libpmix. A user's program gets what it would get without us. */
    if (installation_has_client(plan->job.program)) {
        const char *path = env_get(&all, "LD_LIBRARY_PATH");

        env_set(&settings, "LD_LIBRARY_PATH", path ? path : "");
    }
    words_free(&all);
    return settings;
}

/* Some launchers search the PATH, or change directory. Symbolic links are not resolved, so that the
 * program keeps its name. */
static char *absolute(const char *program)
{
    char *folder = *program == '/' ? NULL : getcwd(NULL, 0);
    char *path = folder ? xasprintf("%s/%s", folder, program) : xstrdup(program);

    free(folder);
    return path;
}

static void add_launcher_settings(struct words *env, const struct plan *plan)
{
    const struct launcher *launcher = &plan->shared.launcher;

    if (launcher->needs_fence_cure)
        env_assign(env, launcher->fence_cure);
    if (plan->shared.watch) {
        char *watch = environment_plain_path(plan->shared.watch);

        env_prepend(env, "LD_PRELOAD", watch);
        free(watch);
    }
}

struct job_command job_command_make(const struct plan *plan, const char *nonce, uint32_t cycle,
                                    const char *omitted)
{
    struct job_command command = {launcher_words(&plan->shared.launcher, &plan->job.placement),
                                  launcher_environment()};
    struct words settings = rank_settings(plan, &command.env);
    char *program = absolute(plan->job.program);

    add_launcher_settings(&command.env, plan);
    env_set(&settings, ENV_STDOUT_CHANNEL, nonce);
    env_set_number(&settings, ENV_CYCLE, cycle);
    env_set(&settings, ENV_OMIT, omitted);
    /* A job has one timeout to start in, and another to run in. */
    env_set_number(&settings, ENV_RANK_LIFETIME,
                   (uint64_t)((2 * plan->job.timeout + plan->job.grace) / MICROS_PER_SECOND) +
                       SPARE_SECONDS);
    words_add(&command.argv, "/usr/bin/env");
    words_add_all(&command.argv, settings.items);
    /* `env` would take a path that contains '=' for one more variable. */
    if (strchr(program, '='))
        words_add_all(&command.argv, (char *const[]){"/bin/sh", "-c", "exec \"$0\" \"$@\"", NULL});
    words_add(&command.argv, program);
    words_add_all(&command.argv, plan->job.argv.items + 1);
    words_free(&settings);
    free(program);
    return command;
}

void job_command_free(struct job_command *command)
{
    words_free(&command->argv);
    words_free(&command->env);
}
