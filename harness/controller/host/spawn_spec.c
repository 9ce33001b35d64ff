#include "host/spawn_spec.h"

#include "host/debug_launch.h"
#include "host/proc_lookup.h"
#include "util/files.h"
#include "wire/spawn_directives.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* One application of a request. */
struct source {
    const struct request *request;
    const struct attrs *app;
    const struct attrs *directives; /* its own, which outrank the job's */
};

static const char *directive(const struct source *source, const char *key)
{
    const char *own = attrs_string(source->directives, key);

    return own ? own : attrs_string(&source->request->directives, key);
}

/* Either part may be NULL or empty. */
static void set_joined(struct words *env, const char *name, const char *first, char separator,
                       const char *second)
{
    struct text joined = {0};

    text_add(&joined, first ? first : "");
    if (joined.length && second && *second && separator)
        text_add_bytes(&joined, &separator, 1);
    text_add(&joined, second ? second : "");
    env_set(env, name, text_string(&joined));
    text_free(&joined);
}

static void move_to_front(struct words *env, const char *name, const char *value, char separator)
{
    const char *old = env_get(env, name);
    struct words items = old && separator ? words_split(old, separator) : (struct words){0};

    env_set(env, name, value);
    for (size_t i = 0; i < items.count; i++) {
        if (strcmp(items.items[i], value) != 0)
            set_joined(env, name, env_get(env, name), separator, items.items[i]);
    }
    words_free(&items);
}

static void apply_env_directive(struct words *env, const struct attr *attr)
{
    const char *name =
        attr->type == PMIX_STRING ? attr->text : attrs_string(&attr->items, MEMBER_NAME);
    const char *given = attrs_string(&attr->items, MEMBER_VALUE);
    const char *value = given ? given : "";
    const char separator = (char)attrs_number(&attr->items, MEMBER_SEPARATOR, ':');

    if (!name)
        return;
    if (strcmp(attr->key, PMIX_UNSET_ENVAR) == 0)
        env_unset(env, name);
    else if (strcmp(attr->key, PMIX_PREPEND_ENVAR) == 0)
        set_joined(env, name, value, separator, env_get(env, name));
    else if (strcmp(attr->key, PMIX_APPEND_ENVAR) == 0)
        set_joined(env, name, env_get(env, name), separator, value);
    else if (strcmp(attr->key, PMIX_FIRST_ENVAR) == 0)
        move_to_front(env, name, value, separator);
    else if (strcmp(attr->key, PMIX_SET_ENVAR) == 0 ||
             (strcmp(attr->key, PMIX_ADD_ENVAR) == 0 && !env_get(env, name)))
        env_set(env, name, value);
}

static void read_env(const struct source *source, struct words *env)
{
    const struct attrs *own = attrs_items(source->app, ARG_ENV);
    const struct attrs *job_directives = &source->request->directives;

    words_add_all(env, source->request->tree->context.rank_env->items);
    for (size_t i = 0; i < own->count; i++)
        env_assign(env, own->items[i].text);
    for (size_t i = 0; i < job_directives->count; i++)
        apply_env_directive(env, &job_directives->items[i]);
    for (size_t i = 0; i < source->directives->count; i++)
        apply_env_directive(env, &source->directives->items[i]);
}

static bool is_accessible(const char *path, mode_t type)
{
    struct stat status;

    return stat(path, &status) == 0 && (status.st_mode & S_IFMT) == type && access(path, X_OK) == 0;
}

/* The places to look for a program, in order. Relative ones start at its working directory. */
static struct words search_path(const struct source *source, const struct app_spec *app,
                                const char *command)
{
    const char *prefix = directive(source, PMIX_PREFIX);
    const char *path = env_get(&app->env, "PATH");
    struct words folders = {0};

    if (prefix) {
        char *bin = xasprintf("%s/bin", prefix);

        words_add(&folders, prefix);
        words_add(&folders, bin);
        free(bin);
    }
    if (path && !strchr(command, '/')) {
        struct words from_path = words_split(path, ':');

        words_add_all(&folders, from_path.items);
        words_free(&from_path);
    }
    words_add(&folders, ".");
    return folders;
}

/* An absolute path, or NULL. */
static char *find_program(const struct source *source, const struct app_spec *app,
                          const char *command)
{
    if (*command == '/')
        return is_accessible(command, S_IFREG) ? xstrdup(command) : NULL;

    struct words folders = search_path(source, app, command);
    char *found = NULL;

    for (size_t i = 0; !found && i < folders.count; i++) {
        const char *folder = folders.items[i];

        found = xasprintf("%s/%s/%s", *folder == '/' ? "" : app->folder, folder + (*folder == '/'),
                          command);
        if (!is_accessible(found, S_IFREG)) {
            free(found);
            found = NULL;
        }
    }
    words_free(&folders);
    return found;
}

/* The working directory that a job's or an application's directives ask for, or NULL.
 * PMIX_SET_SESSION_CWD means the harness's own. */
static char *requested_folder(const struct attrs *directives, const char *base)
{
    const char *folder = attrs_string(directives, PMIX_WDIR);

    if (folder && *folder)
        return *folder == '/' ? xstrdup(folder) : xasprintf("%s/%s", base, folder);
    return attrs_flag(directives, PMIX_SET_SESSION_CWD) ? xstrdup(".") : NULL;
}

/* The library fills in an application's `cwd` with the caller's, so a directive outranks `cwd`. */
static char *working_directory(const struct source *source)
{
    const char *given = attrs_string(source->app, ARG_FOLDER);
    const char *base = given && *given ? given : ".";
    char *requested = requested_folder(source->directives, base);

    if (!requested)
        requested = requested_folder(&source->request->directives, base);

    char *folder = real_path(requested ? requested : base);

    free(requested);
    return folder;
}

static int32_t read_app(const struct source *source, struct app_spec *app)
{
    static const char *const honoured[] = {SPAWN_APP_DIRECTIVES, NULL};
    const struct attrs *argv = attrs_items(source->app, ARG_ARGV);
    const char *command = attrs_string(source->app, ARG_COMMAND);
    const char *pset = directive(source, PMIX_PSET_NAME);
    const int64_t size = attrs_number(source->app, ARG_COUNT, 0);

    if (attrs_unmet(source->directives, honoured))
        return PMIX_ERR_NOT_SUPPORTED;
    if (!command && argv->count)
        command = argv->items[0].text;
    if (!command || !*command)
        return PMIX_ERR_JOB_NO_EXE_SPECIFIED;
    if (size < 0)
        return PMIX_ERR_BAD_PARAM;
    if (size > MAX_RANKS)
        return PMIX_ERR_OUT_OF_RESOURCE;
    /* A `maxprocs` of 0 asks for as many ranks as there are nodes. */
    app->size = size ? (uint32_t)size : source->request->tree->context.plan->job.placement.nodes;
    app->pset = xstrdup(pset ? pset : "");
    for (size_t i = 0; i < argv->count; i++)
        words_add(&app->argv, argv->items[i].text);
    if (!argv->count)
        words_add(&app->argv, command);
    read_env(source, &app->env);
    app->folder = working_directory(source);
    if (!is_accessible(app->folder, S_IFDIR))
        return PMIX_ERR_JOB_WDIR_NOT_FOUND;
    app->path = find_program(source, app, command);
    return app->path ? PMIX_SUCCESS : PMIX_ERR_JOB_EXE_NOT_FOUND;
}

/* The first word of each line that is no comment. */
static bool read_host_file(const char *path, struct words *names)
{
    FILE *file = is_regular_file(path) ? fopen(path, "re") : NULL;
    char *line = NULL;
    size_t room = 0;

    if (!file)
        return false;
    while (getline(&line, &room, file) >= 0) {
        char *name = line + strspn(line, " \t");

        name[strcspn(name, " \t\r\n#")] = '\0';
        if (*name)
            words_add(names, name);
    }
    free(line);
    fclose(file);
    return true;
}

/* A program that asks the system for its host's name gets the real one, on every node. */
static bool names_this_machine(const char *name)
{
    char own[HOST_NAME_MAX + 1] = "";

    gethostname(own, sizeof(own) - 1);
    if (strcmp(name, "localhost") == 0 || strcmp(name, own) == 0)
        return true;
    *strchrnul(own, '.') = '\0';
    return strcmp(name, own) == 0;
}

/* The nodes that the application names; none if it leaves the choice to us. */
static int32_t read_hosts(const struct source *source, struct numbers *nodes)
{
    const bool has_own =
        attrs_find(source->directives, PMIX_HOST) || attrs_find(source->directives, PMIX_HOSTFILE);
    const struct attrs *directives = has_own ? source->directives : &source->request->directives;
    const char *list = attrs_string(directives, PMIX_HOST);
    const char *path = attrs_string(directives, PMIX_HOSTFILE);
    struct words names = list ? words_split(list, ',') : (struct words){0};
    bool valid = !path || (read_host_file(path, &names) && names.count);

    nodes->items = xcalloc(names.count, sizeof(*nodes->items));
    for (size_t i = 0; valid && i < names.count; i++) {
        /* Slots, as in `node1:4`, limit nothing here. */
        *strchrnul(names.items[i], ':') = '\0';

        uint32_t *node = &nodes->items[nodes->count++];

        if (!find_node(source->request->tree, names.items[i], node)) {
            valid = names_this_machine(names.items[i]);
            *node = source->request->node;
        }
    }
    words_free(&names);
    return valid ? PMIX_SUCCESS : PMIX_ERR_JOB_FAILED_TO_MAP;
}

/* Round robin over the named nodes, or else over all, starting after the caller's. */
static int32_t place(const struct source *source, uint32_t *app_size, struct numbers *placed)
{
    const struct job_tree *tree = source->request->tree;
    struct numbers hosts = {0};
    int32_t status =
        debug_place_daemons(tree, &source->request->directives, source->directives, &hosts);

    if (hosts.count)
        *app_size = hosts.count;
    else if (status == PMIX_SUCCESS)
        status = read_hosts(source, &hosts);

    const uint32_t size = *app_size;

    if (tree->rank_count + placed->count + size > MAX_JOB_TREE_RANKS)
        status = PMIX_ERR_OUT_OF_RESOURCE;
    if (status == PMIX_SUCCESS)
        placed->items = xreallocarray(placed->items, placed->count + size, sizeof(*placed->items));
    for (uint32_t i = 0; status == PMIX_SUCCESS && i < size; i++) {
        const uint32_t next =
            (source->request->node + 1 + placed->count) % tree->context.plan->job.placement.nodes;

        placed->items[placed->count++] = hosts.count ? hosts.items[i % hosts.count] : next;
    }
    free(hosts.items);
    return status;
}

int32_t spawn_spec_read(const struct request *request, struct job_spec *spec)
{
    const struct attrs *apps = attrs_items(&request->arguments, ARG_APPS);
    int32_t status = apps->count ? PMIX_SUCCESS : PMIX_ERR_BAD_PARAM;

    *spec = (struct job_spec){.apps = xcalloc(apps->count, sizeof(*spec->apps)),
                              .app_count = (uint32_t)apps->count,
                              .directives = attrs_copy(&request->directives)};
    for (size_t i = 0; status == PMIX_SUCCESS && i < apps->count; i++) {
        const struct attrs *app = &apps->items[i].items;
        const struct source source = {request, app, attrs_items(app, ARG_INFO)};

        status = read_app(&source, &spec->apps[i]);
        if (status == PMIX_SUCCESS)
            status = place(&source, &spec->apps[i].size, &spec->nodes);
    }
    return status;
}
