#include "lib/children.h"

#include "lib/expect.h"
#include "lib/roles.h"

pmix_app_t *child_app(struct client *c, uint32_t count, const char *role)
{
    pmix_app_t *app = client_keep(c, sizeof(*app));

    app->argv = role_command(c, CHILD_OPTION, role);
    app->cmd = app->argv[0];
    app->maxprocs = (int)count;
    return app;
}

struct spawned spawn_apps(struct client *c, const pmix_app_t apps[], size_t count,
                          const struct directives *directives)
{
    char *nspace = client_keep(c, sizeof(pmix_nspace_t));

    return (struct spawned){
        PMIx_Spawn(items_of(directives), count_of(directives), apps, count, nspace), nspace};
}

const char *spawn_children(struct client *c, uint32_t count, const char *role,
                           const struct directives *directives)
{
    const struct spawned children = spawn_apps(c, child_app(c, count, role), 1, directives);

    expect_setup(c, HERE, "spawning a second job", children.status);
    return children.nspace;
}

struct directives *on_node(struct client *c, uint32_t node)
{
    return directive(c, NULL, PMIX_HOST, STRING_VALUE(client_text(c, NODE_NAME_FORMAT, node)));
}
