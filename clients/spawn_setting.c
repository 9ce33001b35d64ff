/* Where spawned processes run, and with what environment. */
#include "abi/host_keys.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "spawn.h"
#include "util/files.h"

#include <limits.h>

/* The meeting shows that every child ran its part. */
static void spawn_and_meet(struct client *c, const pmix_app_t apps[], size_t count,
                           const struct directives *directives)
{
    const struct spawned job = spawn_apps(c, apps, count, directives);
    uint32_t size = 0;

    EXPECT_STATUS(c, job.status, PMIX_SUCCESS);
    for (size_t i = 0; i < count; i++)
        size += (uint32_t)apps[i].maxprocs;
    meet(c, job.nspace, size + 1);
}

static void meet_own_parent(struct client *c)
{
    meet(c, c->self.nspace, c->size + 1);
}

static void expect_variable(struct client *c, const char *name, const char *expected)
{
    const char *value = getenv(name);

    EXPECT_STRING(c, client_text(c, "the child's %s", name), value ? value : "(unset)",
                  expected ? expected : "(unset)");
}

void environment(struct client *c)
{
    static char *first[] = {"SPAWN_APP=first", "SPAWN_ODD=a=b c", "SPAWN_EMPTY=", NULL};
    static char *second[] = {"SPAWN_APP=second", NULL};

    if (!is_parent(c))
        return;

    pmix_app_t apps[] = {*child_app(c, 1, "first"), *child_app(c, 1, "second")};

    child_add_env(c, &apps[0], first);
    child_add_env(c, &apps[1], second);
    spawn_and_meet(c, apps, COUNT_OF(apps), NULL);
}

void environment_child(struct client *c)
{
    expect_variable(c, "SPAWN_APP", c->role);
    expect_variable(c, "SPAWN_ODD", c->rank == 0 ? "a=b c" : NULL);
    expect_variable(c, "SPAWN_EMPTY", c->rank == 0 ? "" : NULL);
    meet_own_parent(c);
}

/* Each directive is applied to one variable that is `old,new` already, and one that is not set. */
static const struct {
    const char *key;
    const char *name;
    const char *if_set;
    const char *if_unset;
} edits[] = {
    {PMIX_SET_ENVAR, "SPAWN_SET", "new", "new"},
    {PMIX_ADD_ENVAR, "SPAWN_ADD", "old,new", "new"},
    {PMIX_UNSET_ENVAR, "SPAWN_UNSET", NULL, NULL},
    {PMIX_PREPEND_ENVAR, "SPAWN_PREPEND", "new,old,new", "new"},
    {PMIX_APPEND_ENVAR, "SPAWN_APPEND", "old,new,new", "new"},
    {PMIX_FIRST_ENVAR, "SPAWN_FIRST", "new,old", "new"},
};

void environment_directives(struct client *c)
{
    if (!is_parent(c))
        return;

    char **preset = client_keep(c, (COUNT_OF(edits) + 1) * sizeof(char *));
    struct directives *directives = NULL;
    pmix_app_t apps[] = {*child_app(c, 1, "set"), *child_app(c, 1, "unset")};

    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        preset[i] = (char *)client_text(c, "%s=old,new", edits[i].name);
        directives = directive(c, directives, edits[i].key,
                               strcmp(edits[i].key, PMIX_UNSET_ENVAR) == 0
                                   ? STRING_VALUE(edits[i].name)
                                   : VALUE(PMIX_ENVAR, envar, {(char *)edits[i].name, "new", ','}));
    }
    child_add_env(c, &apps[0], preset);
    spawn_and_meet(c, apps, COUNT_OF(apps), directives);
    for (size_t i = 0; i < COUNT_OF(apps); i++)
        app_set_directives(&apps[i], directives);
    spawn_and_meet(c, apps, COUNT_OF(apps), NULL);
}

void environment_directives_child(struct client *c)
{
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        expect_variable(c, edits[i].name,
                        strcmp(c->role, "set") == 0 ? edits[i].if_set : edits[i].if_unset);
    meet_own_parent(c);
}

static struct directives *in_folder(struct client *c, const char *folder)
{
    return directive(c, NULL, PMIX_WDIR, STRING_VALUE(folder));
}

void working_directory(struct client *c)
{
    if (!is_parent(c))
        return;

    const char *of_job = scratch_folder(c, "job");
    const char *of_app = scratch_folder(c, "app");
    pmix_app_t apps[] = {*child_app(c, 1, of_job), *child_app(c, 1, of_app),
                         *child_app(c, 1, client_adopt(c, real_path(".")))};

    app_set_directives(&apps[1], in_folder(c, of_app));
    app_set_directives(&apps[2], flag(c, PMIX_SET_SESSION_CWD));
    spawn_and_meet(c, apps, COUNT_OF(apps), in_folder(c, of_job));

    pmix_app_t *by_member = child_app(c, 1, of_app);

    by_member->cwd = (char *)of_app;
    spawn_and_meet(c, by_member, 1, NULL);
}

void prefix(struct client *c)
{
    static char name[] = "harness-prefixed-child";

    if (!is_parent(c))
        return;

    const char *programs = scratch_folder(c, "programs");
    const char *folder = scratch_folder(c, "work");
    struct directives *both =
        directive(c, in_folder(c, folder), PMIX_PREFIX, STRING_VALUE(programs));
    pmix_app_t *app = child_app(c, 1, folder);

    SETUP(c, symlink(app->cmd, client_text(c, "%s/%s", programs, name)) == 0 ? PMIX_SUCCESS
                                                                             : PMIX_ERROR);
    app->cmd = app->argv[0] = name;
    EXPECT_ERROR(c, spawn_apps(c, app, 1, in_folder(c, folder)).status);
    spawn_and_meet(c, app, 1, both);
    app_set_directives(app, both);
    spawn_and_meet(c, app, 1, NULL);
}

void expect_folder_of_role(struct client *c)
{
    EXPECT_STRING(c, "the child's working directory", client_adopt(c, real_path(".")), c->role);
    meet_own_parent(c);
}

static const char *node_name(struct client *c, uint32_t node)
{
    return client_node_name(c, node % c->placement.nodes);
}

/* Two children, whose roles name the nodes where they belong. */
static pmix_app_t *pair_on(struct client *c, uint32_t first, uint32_t second)
{
    const pmix_app_t apps[] = {*child_app(c, 1, node_name(c, first)),
                               *child_app(c, 1, node_name(c, second))};

    return client_adopt(c, xmemdup(apps, sizeof(apps)));
}

void default_placement(struct client *c)
{
    need_our_host(c, "its way of placing children");
    if (is_parent(c))
        spawn_and_meet(c, pair_on(c, c->node + 1, c->node + 2), 2, NULL);
}

/* The host list starts with the parent's own node, which the default placement would not. */
void host_list(struct client *c)
{
    if (!is_parent(c))
        return;

    pmix_app_t *apps = pair_on(c, c->node, 0);

    spawn_and_meet(c, child_app(c, 2, node_name(c, c->node)), 1, on_node(c, c->node));
    app_set_directives(&apps[1], on_node(c, 0));
    spawn_and_meet(c, apps, 2, on_node(c, c->node));

    const char *list = client_text(c, "%s,%s", node_name(c, c->node), node_name(c, 0));

    spawn_and_meet(c, child_app(c, 2, list), 1, directive(c, NULL, PMIX_HOST, STRING_VALUE(list)));
}

void this_machine(struct client *c)
{
    char real_name[HOST_NAME_MAX + 1] = "";

    need_our_host(c, "nodes that share a machine");
    gethostname(real_name, sizeof(real_name) - 1);

    const char *list = client_text(c, "localhost,%s," NODE_ALIAS, real_name, c->node);

    if (is_parent(c))
        spawn_and_meet(c, child_app(c, 3, node_name(c, c->node)), 1,
                       directive(c, NULL, PMIX_HOST, STRING_VALUE(list)));
}

void host_file(struct client *c)
{
    if (!is_parent(c))
        return;

    const char *name = node_name(c, c->node);
    const char *path = write_file(c, scratch_folder(c, "files"), "hosts",
                                  client_text(c, "# the parent's node\n\n%s slots=2\n", name));
    struct directives *from_file = directive(c, NULL, PMIX_HOSTFILE, STRING_VALUE(path));
    pmix_app_t *app = child_app(c, 2, name);

    spawn_and_meet(c, app, 1, from_file);
    app_set_directives(app, from_file);
    spawn_and_meet(c, app, 1, on_node(c, 0));
}

/* A role with several names has one for each rank. */
void expect_node_of_role(struct client *c)
{
    struct words names = words_split(c->role, ',');
    const char *expected = client_text(c, "%s", names.items[c->rank % names.count]);

    words_free(&names);
    EXPECT_STRING(c, "the node that started the child", node_name(c, c->node), expected);
    EXPECT_GET(c, c->rank, PMIX_HOSTNAME, NULL, STRING_VALUE(expected));
    meet_own_parent(c);
}

void impossible_setting(struct client *c)
{
    static const char *const keys[] = {PMIX_WDIR, PMIX_HOST, PMIX_HOSTFILE};
    const pmix_app_t app = plain_app(c, 1, (const char *const[]){"true", NULL});

    for (size_t i = 0; is_parent(c) && i < COUNT_OF(keys); i++)
        expect_error(
            c, HERE, client_text(c, "a spawn whose \"%s\" does not exist", keys[i]),
            spawn_apps(c, &app, 1, directive(c, NULL, keys[i], STRING_VALUE("harness-nowhere")))
                .status);
}
