#include "lib/children.h"

#include "lib/expect.h"
#include "lib/launched.h"
#include "lib/roles.h"
#include "wire/stdout_channel.h"

pmix_app_t *child_app(struct client *c, uint32_t count, const char *role)
{
    pmix_app_t *app = client_keep(c, sizeof(*app));

    app->argv = role_command(c, CHILD_OPTION, role);
    app->cmd = app->argv[0];
    app->maxprocs = (int)count;
    if (!on_our_host())
        launched_prepare_child(c, app);
    return app;
}

void child_add_env(struct client *c, pmix_app_t *app, char *const variables[])
{
    struct words env = {0};

    if (app->env)
        words_add_all(&env, app->env);
    words_add_all(&env, variables);
    app->env = client_adopt_words(c, env);
}

struct spawned spawn_apps(struct client *c, const pmix_app_t apps[], size_t count,
                          const struct directives *directives)
{
    char *nspace = client_keep(c, sizeof(pmix_nspace_t));
    const pmix_status_t status =
        PMIx_Spawn(items_of(directives), count_of(directives), apps, count, nspace);

    /* Announces the children, so that the harness notices one that never reports. */
    for (size_t i = 0; !on_our_host() && status == PMIX_SUCCESS && i < count; i++) {
        if (apps[i].argv && apps[i].argv[1] && strcmp(apps[i].argv[1], CHILD_OPTION) == 0)
            launched_tell((const char *const[]){RECORD_CHILDREN,
                                                client_text(c, "%d", apps[i].maxprocs), NULL});
    }
    return (struct spawned){status, nspace};
}

const char *spawn_children(struct client *c, uint32_t count, const char *role,
                           const struct directives *directives)
{
    pmix_app_t *app = child_app(c, count, role);

    /* Some hosts take a placement only from the application. That is for spawn/host-list to find.
     */
    for (size_t i = 0; !on_our_host() && i < count_of(directives); i++) {
        if (strcmp(directives->items[i].key, PMIX_HOST) == 0) {
            app->info = (pmix_info_t *)&directives->items[i];
            app->ninfo = 1;
        }
    }

    const struct spawned children = spawn_apps(c, app, 1, directives);

    expect_setup(c, HERE, "spawning a second job", children.status);
    return children.nspace;
}

struct directives *on_node(struct client *c, uint32_t node)
{
    return directive(c, NULL, PMIX_HOST, STRING_VALUE(client_node_name(c, node)));
}
