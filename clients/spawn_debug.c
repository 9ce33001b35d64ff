/* A debugger's launch: ranks that stop in their init, and daemons beside them. */
#include "spawn.h"

#include "lib/expect.h"
#include "lib/host.h"
#include "lib/inbox.h"
#include "lib/query_answers.h"

enum { TARGETS = 2 };

void stop_in_init(struct client *c)
{
    need_our_host(c, "a debugger's launch");
    if (!is_parent(c))
        return;

    struct inbox *ready = listen_for(c, PMIX_READY_FOR_DEBUG, NULL);
    const char *folder = scratch_folder(c, "marks");
    const char *nspace = spawn_children(c, TARGETS, folder, flag(c, PMIX_DEBUG_STOP_IN_INIT));
    const pmix_proc_t all = proc_of(nspace, PMIX_RANK_WILDCARD);

    EXPECT_ATTR(c, &inbox_take(ready, nspace)->info, PMIX_NSPACE, STRING_VALUE(nspace));

    const struct answers table =
        ask(c, PMIX_QUERY_PROC_TABLE, directive(c, NULL, PMIX_NSPACE, STRING_VALUE(nspace)));
    const struct directives *release =
        directive(c, flag(c, PMIX_EVENT_NON_DEFAULT), PMIX_EVENT_CUSTOM_RANGE, PROC_VALUE(&all));
    struct call *call = call_create(c);

    EXPECT_STATUS(c, table.status, PMIX_SUCCESS);
    EXPECT_NUMBER(c, "the rows of the process table",
                  (int64_t)attrs_items(table.results, PMIX_QUERY_PROC_TABLE)->count, TARGETS);
    write_file(c, folder, "released", "");
    call_started(call, PMIx_Notify_event(PMIX_DEBUGGER_RELEASE, &c->self, PMIX_RANGE_CUSTOM,
                                         release->items, release->count, call_on_status, call));
    EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
    meet(c, "running", TARGETS + 1);
}

void stop_in_init_child(struct client *c)
{
    EXPECT_TRUE(c, "PMIx_Init has waited for the release",
                access(client_text(c, "%s/released", c->role), F_OK) == 0);
    meet(c, "running", TARGETS + 1);
}

/* The main job is the target. The role says how many daemons there are. */
static void spawn_daemons(struct client *c, const char *key, const char *role, uint32_t count)
{
    const pmix_proc_t target = client_proc(c, PMIX_RANK_WILDCARD);
    struct directives *directives =
        directive(c, flag(c, PMIX_DEBUGGER_DAEMONS), PMIX_DEBUG_TARGET, PROC_VALUE(&target));

    spawn_children(c, 1, role, directive(c, directives, key, U16_VALUE(1)));
    meet(c, role, count + 1);
}

void debug_daemons(struct client *c)
{
    need_our_host(c, "a debugger's launch");
    if (!is_parent(c))
        return;
    spawn_daemons(c, PMIX_DEBUG_DAEMONS_PER_NODE, "per-node", c->placement.nodes);
    spawn_daemons(c, PMIX_DEBUG_DAEMONS_PER_PROC, "per-rank", c->size);
}

void debug_daemons_child(struct client *c)
{
    const bool is_per_node = strcmp(c->role, "per-node") == 0;
    const pmix_proc_t target = proc_of(c->parent.nspace, PMIX_RANK_WILDCARD);

    EXPECT_NUMBER(c, "the daemons", c->size, is_per_node ? c->placement.nodes : c->placement.size);
    EXPECT_NUMBER(c, "the daemon's node", c->node,
                  is_per_node ? c->rank : placement_node_of(&c->placement, c->rank));
    EXPECT_GET(c, PMIX_RANK_WILDCARD, PMIX_DEBUG_TARGET, NULL, PROC_VALUE(&target));
    meet(c, c->role, c->size + 1);
}
