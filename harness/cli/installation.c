#include "cli/installation.h"

#include "control/library_choice.h"
#include "util/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct installation {
    char *programs; /* harness-node and the probe */
    char *clients;
    char *suites;
};

static struct installation locate(void)
{
    char *self = real_path("/proc/self/exe");
    char *folder = parent_folder(self);
    char *neighbour = xasprintf("%s/harness-node", folder);
    char *tree = parent_folder(folder);
    const struct installation found =
        path_exists(neighbour)
            ? (struct installation){xstrdup(folder), xasprintf("%s/clients", tree),
                                    xasprintf("%s/suites", tree)}
            : (struct installation){xstrdup(PKGLIBEXECDIR), xstrdup(PKGLIBEXECDIR "/clients"),
                                    xstrdup(PKGDATADIR "/suites")};

    free(tree);
    free(neighbour);
    free(folder);
    free(self);
    return found;
}

/* Why the file cannot be run, or NULL if it can. */
static const char *obstacle(const char *path)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? "it is a directory" : "it is not a regular file";
    return access(path, X_OK) == 0 ? NULL : "it is not executable (permission denied)";
}

/* Bundled clients come first: `-e init` must not find the system's. */
static char *search(const char *name, const char *clients)
{
    const char *path = getenv("PATH");
    struct words folders = {0};
    struct words from_path = words_split(path ? path : "/usr/bin:/bin", ':');
    char *found = NULL;

    words_add(&folders, clients);
    words_add_all(&folders, from_path.items);
    words_add(&folders, ".");
    for (size_t i = 0; !found && i < folders.count; i++) {
        found = xasprintf("%s/%s", *folders.items[i] ? folders.items[i] : ".", name);
        if (obstacle(found)) {
            free(found);
            found = NULL;
        }
    }
    words_free(&from_path);
    words_free(&folders);
    return found;
}

static bool find_program(struct plan *plan, const char *name, const char *clients,
                         struct error *error)
{
    plan->program = strchr(name, '/') ? xstrdup(name) : search(name, clients);
    if (!plan->program)
        return FAIL(error, "cannot run %s: not found among the bundled clients or on the PATH",
                    name);

    const char *cause = obstacle(plan->program);

    return !cause || FAIL(error, "cannot run %s: %s", name, cause);
}

static bool find_own_file(const char *folder, const char *name, char **path, struct error *error)
{
    *path = xasprintf("%s/%s", folder, name);
    return access(*path, R_OK) == 0 ||
           FAIL(error, "the installation is incomplete: %s: %s", *path, strerror(errno));
}

static bool settle_libraries(struct plan *plan, struct error *error)
{
    return library_choice_settle(&plan->server_library, plan->node_program, error) &&
           library_choice_settle(&plan->client_library, plan->node_program, error);
}

enum exit_code installation_complete_plan(struct options *options, struct error *error)
{
    struct installation own = locate();
    struct plan *plan = &options->plan;
    char *defects = NULL;
    enum exit_code code = EXIT_AS_EXPECTED;

    if (!find_own_file(own.programs, "harness-node", &plan->node_program, error) ||
        (options->wants_probe &&
         !find_own_file(own.programs, "harness-probe.so", &plan->probe, error)) ||
        !find_own_file(own.suites, "known-defects.yaml", &defects, error))
        code = EXIT_HARNESS;
    else if (!find_program(plan, options->program, own.clients, error) ||
             !defects_load(&plan->defects, defects, error) || !settle_libraries(plan, error))
        code = EXIT_USAGE;
    free(defects);
    free(own.programs);
    free(own.clients);
    free(own.suites);
    return code;
}
