#include "plan/installation.h"

#include "plan/library_choice.h"
#include "plan/memcheck.h"
#include "util/files.h"
#include "wire/memcheck.h"
#include "wire/recording.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BUILT_PROGRAMS "harness" /* the programs' folder in a build tree */

/* The path that is relative to `folder` as `installed` is to BINDIR. */
static char *relocate(const char *installed, const char *folder)
{
    struct words from = words_split(BINDIR, '/');
    struct words to = words_split(installed, '/');
    struct text path = {0};
    size_t shared = 0;

    while (shared < from.count && shared < to.count &&
           strcmp(from.items[shared], to.items[shared]) == 0)
        shared++;
    text_add(&path, folder);
    for (size_t i = shared; i < from.count; i++)
        text_add(&path, *from.items[i] ? "/.." : "");
    for (size_t i = shared; i < to.count; i++)
        text_printf(&path, "/%s", to.items[i]);

    char *resolved = real_path(text_string(&path));

    text_free(&path);
    words_free(&to);
    words_free(&from);
    return resolved;
}

static bool has_node_program(const char *folder)
{
    char *path = xasprintf("%s/" NODE_PROGRAM, folder);
    const bool found = path_exists(path);

    free(path);
    return found;
}

/* An installation is sought around the running program first, so that one that was moved, or staged
 * under DESTDIR, uses its own files. A bindir that is a symbolic link needs the configured path. */
static char *own_path(const char *in_tree, const char *installed)
{
    char *self = real_path("/proc/self/exe");
    char *folder = parent_folder(self);
    char *tree = parent_folder(folder);
    char *programs = relocate(PKGLIBEXECDIR, folder);
    const bool is_build_tree =
        strcmp(base_name(folder), BUILT_PROGRAMS) == 0 && has_node_program(folder);
    char *found = is_build_tree           ? xasprintf("%s/%s", tree, in_tree)
                  : path_exists(programs) ? relocate(installed, folder)
                                          : xstrdup(installed);

    free(programs);
    free(tree);
    free(folder);
    free(self);
    return found;
}

/* An out-of-tree build has a link to the defects file alone, so the suites are found beside that
 * link's target. */
char *installation_suites(void)
{
    char *link = own_path("suites/" DEFECTS_FILE, PKGDATADIR "/suites/" DEFECTS_FILE);
    char *file = real_path(link);
    char *folder = parent_folder(file);

    free(file);
    free(link);
    return folder;
}

static int is_yaml_file(const struct dirent *entry)
{
    return fnmatch("*.yaml", entry->d_name, FNM_PERIOD) == 0 &&
           strcmp(entry->d_name, DEFECTS_FILE) != 0 &&
           strcmp(entry->d_name, MEMORY_DEFECTS_FILE) != 0 &&
           strcmp(entry->d_name, LAUNCHER_DEFECTS_FILE) != 0;
}

struct words installation_list_data(const char *folder)
{
    char *suites = installation_suites();
    char *path = xasprintf("%s/%s", suites, folder);
    struct dirent **entries = NULL;
    struct words names = {0};
    const int count = scandir(path, &entries, is_yaml_file, alphasort);

    for (int i = 0; i < count; i++) {
        *strrchr(entries[i]->d_name, '.') = '\0';
        words_add(&names, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    free(path);
    free(suites);
    return names;
}

char *installation_find_data(const char *folder, const char *name, const char *noun,
                             struct error *error)
{
    struct words names = installation_list_data(folder);
    struct text list = {0};
    char *suites = installation_suites();
    char *path =
        words_contain(&names, name) ? xasprintf("%s/%s/%s.yaml", suites, folder, name) : NULL;

    for (size_t i = 0; i < names.count; i++)
        text_printf(&list, "%s%s", i ? ", " : "", names.items[i]);
    if (!path) {
        error_format(error, "there is no %s '%s' among %s (a file of yours must end in .yaml)",
                     noun, name, text_string(&list));
        error_suggest_word(error, name, &names);
    }
    free(suites);
    text_free(&list);
    words_free(&names);
    return path;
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

static void suggest_client(const char *name, const char *clients, struct error *error)
{
    DIR *folder = opendir(clients);
    struct words names = {0};

    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (!strchr(entry->d_name, '.') && entry->d_type != DT_DIR)
            words_add(&names, entry->d_name);
    }
    if (folder)
        closedir(folder);
    error_suggest_word(error, name, &names);
    words_free(&names);
}

char *installation_find_program(const char *name, struct error *error)
{
    char *clients = own_path("clients", PKGLIBEXECDIR "/clients");
    char *path = strchr(name, '/') ? xstrdup(name) : search(name, clients);
    const char *cause =
        path ? obstacle(path) : "not found among the bundled clients or on the PATH";

    if (cause) {
        error_format(error, "cannot run %s: %s", name, cause);
        if (!path)
            suggest_client(name, clients, error);
        free(path);
    }
    free(clients);
    return cause ? NULL : path;
}

bool installation_has_client(const char *program)
{
    char *clients = own_path("clients", PKGLIBEXECDIR "/clients");
    char *file = real_path(program);
    char *folder = parent_folder(file);
    const bool is_bundled = strcmp(folder, clients) == 0;

    free(folder);
    free(file);
    free(clients);
    return is_bundled;
}

static bool find_own_file(const char *folder, const char *name, char **path, struct error *error)
{
    *path = xasprintf("%s/%s", folder, name);
    return access(*path, R_OK) == 0 ||
           FAIL(error, "the installation is incomplete: %s: %s", *path, strerror(errno));
}

bool installation_find_memcheck(struct shared_plan *shared, struct error *error)
{
    char *programs = own_path(BUILT_PROGRAMS, PKGLIBEXECDIR);
    const bool is_found = find_own_file(programs, MEMCHECK_HOOKS, &shared->memcheck_hooks, error) &&
                          memcheck_prepare(shared, error);

    free(programs);
    return is_found;
}

static bool find_programs(struct job_plan *job, struct error *error)
{
    bool found = (job->program = installation_find_program(job->argv.items[0], error)) != NULL;

    for (struct later_program *later = job->later; found && later < job->later + job->later_count;
         later++)
        found = (later->path = installation_find_program(later->argv.items[0], error)) != NULL;
    return found;
}

static bool settle_libraries(struct plan *plan, struct error *error)
{
    struct library_choice *server = &plan->shared.server_library;
    struct library_choice *client = &plan->shared.client_library;

    if (!library_choice_settle(server, plan->shared.node_program, error))
        return false;
    /* One trial of a library is enough. */
    if (server->name && client->name && strcmp(server->name, client->name) == 0)
        client->version = xstrdup(server->version);
    return library_choice_settle(client, plan->shared.node_program, error) &&
           ((!plan->host.imitation.file && !plan->job.is_simptest) || !plan->job.program ||
            library_choice_identify(server, plan->shared.node_program, error));
}

enum exit_code installation_complete_plan(struct plan *plan, struct error *error)
{
    char *programs = own_path(BUILT_PROGRAMS, PKGLIBEXECDIR);
    char *suites = installation_suites();
    char *defects = NULL;
    char *launcher_defects = NULL;
    char *memory_defects = NULL;
    char *requirements = NULL;
    enum exit_code code = EXIT_AS_EXPECTED;

    if (!find_own_file(programs, NODE_PROGRAM, &plan->shared.node_program, error) ||
        (plan->job.uses_probe &&
         !find_own_file(programs, "harness-probe.so", &plan->shared.probe, error)) ||
        !find_own_file(suites, DEFECTS_FILE, &defects, error) ||
        !find_own_file(suites, "requirements.tsv", &requirements, error) ||
        ((plan->shared.launcher.command || plan->host.imitation.file || !plan->job.argv.count) &&
         !find_own_file(suites, LAUNCHER_DEFECTS_FILE, &launcher_defects, error)) ||
        ((plan->shared.checks_memory || !plan->job.argv.count) &&
         !find_own_file(suites, MEMORY_DEFECTS_FILE, &memory_defects, error)) ||
        (plan->shared.checks_memory && !installation_find_memcheck(&plan->shared, error)) ||
        (plan->shared.launcher.command && plan->shared.trace &&
         !find_own_file(programs, WATCH_LIBRARY, &plan->shared.watch, error)) ||
        (plan->shared.launcher.command && !launcher_identify(&plan->shared.launcher, error)))
        code = EXIT_HARNESS;
    else if ((plan->job.argv.count && !find_programs(&plan->job, error)) ||
             !defects_load_bundled(&plan->shared.defects, defects, error) ||
             (launcher_defects &&
              !defects_load_bundled(&plan->shared.defects, launcher_defects, error)) ||
             (memory_defects &&
              !defects_load_bundled(&plan->shared.defects, memory_defects, error)) ||
             !requirements_load(&plan->shared.requirements, requirements, error) ||
             (plan->shared.own_requirements &&
              !requirements_load(&plan->shared.requirements, plan->shared.own_requirements,
                                 error)) ||
             !settle_libraries(plan, error))
        code = EXIT_USAGE;

    if (plan->shared.excuses_nothing)
        defects_drop_excuses(&plan->shared.defects);
    plan->shared.defects.checks_memory = plan->shared.checks_memory;
    /* With -e there is no trial, and the bundled checks need fences that wait. */
    plan->shared.launcher.needs_fence_cure =
        code == EXIT_AS_EXPECTED && plan->shared.launcher.fence_cure && plan->job.program &&
        installation_has_client(plan->job.program) && !words_contain(&plan->job.argv, FENCE_PROOF);
    plan->shared.defects.launcher = plan->shared.launcher.name;
    plan->shared.defects.launcher_version = plan->shared.launcher.version;
    if (code == EXIT_AS_EXPECTED && plan->job.program)
        plan_settle_host(plan);
    free(requirements);
    free(memory_defects);
    free(launcher_defects);
    free(defects);
    free(suites);
    free(programs);
    return code;
}
