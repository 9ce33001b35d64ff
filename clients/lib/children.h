/* Jobs that a check spawns. Their ranks run this same program, and in it the check's `child`. They
 * can assert and make requests of the harness as any rank does, but use `meet` and not `barrier`.
 * The check lasts until they have ended. */
#pragma once

#include "lib/calls.h"

/* `role` is the children's `c->role`. The application lasts until the client ends. */
pmix_app_t *child_app(struct client *c, uint32_t count, const char *role);

/* `variables` ends with NULL. */
void child_add_env(struct client *c, pmix_app_t *app, char *const variables[]);

struct spawned {
    pmix_status_t status;
    const char *nspace;
};

struct spawned spawn_apps(struct client *c, const pmix_app_t apps[], size_t count,
                          const struct directives *directives);

/* For a check that needs a second job but is not about spawning. Returns the job's namespace.
 * Unless a directive says otherwise, ranks are placed round robin from the node after the
 * caller's. */
const char *spawn_children(struct client *c, uint32_t count, const char *role,
                           const struct directives *directives);

/* A directive that puts all children on one node. */
struct directives *on_node(struct client *c, uint32_t node);
