#include "query_resolve.h"

#include "lib/children.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/query_answers.h"

void stay(struct client *c)
{
    meet(c, "asked", 2);
}

const char *node_name(struct client *c, uint32_t node)
{
    return node < c->placement.nodes ? client_node_name(c, node)
                                     : client_text(c, NODE_NAME_FORMAT, node);
}

static void expect_peers(struct client *c, const char *node, const char *nspace,
                         const struct attrs *expected)
{
    struct attrs *found = client_keep(c, sizeof(*found));
    pmix_proc_t *procs = NULL;
    size_t count = 0;
    const char *what = client_text(c, "the peers of %s on %s", nspace ? "a job" : "all jobs",
                                   node ? node : "this node");

    expect_status(
        c, HERE, what,
        PMIx_Resolve_peers(node, nspace ? proc_of(nspace, 0).nspace : NULL, &procs, &count),
        PMIX_SUCCESS);
    EXPECT_TRUE(c, "the array of peers is NULL exactly if it is empty", !procs == !count);
    attrs_add_procs(found, "", procs, count);
    free(procs);
    EXPECT_STRING(c, what, sorted_procs(c, &found->items->items), sorted_procs(c, expected));
}

static struct attrs *ranks_on(struct client *c, uint32_t node)
{
    struct attrs *procs = client_keep(c, sizeof(*procs));

    for (pmix_rank_t rank = c->placement.first[node]; rank < c->placement.first[node + 1]; rank++)
        attrs_add_proc(procs, "", c->nspace, rank);
    return procs;
}

void resolve_peers(struct client *c)
{
    for (uint32_t node = 0; node < c->placement.nodes; node++)
        expect_peers(c, node_name(c, node), c->nspace, ranks_on(c, node));
}

void resolve_own_node(struct client *c)
{
    expect_peers(c, NULL, c->nspace, ranks_on(c, c->node));
}

void resolve_all_peers(struct client *c)
{
    struct attrs *everyone = ranks_on(c, 0);

    if (c->rank != 0)
        return;
    attrs_add_proc(everyone, "", spawn_children(c, 1, "", on_node(c, 0)), 0);
    expect_peers(c, node_name(c, 0), NULL, everyone);
    stay(c);
}

void resolve_empty_node(struct client *c)
{
    if (c->rank != 0)
        return;
    expect_peers(c, node_name(c, 1), spawn_children(c, 1, "", on_node(c, 0)), &(struct attrs){0});
    stay(c);
}

static void expect_nodes(struct client *c, const char *nspace, const char *expected)
{
    char *list = NULL;

    EXPECT_STATUS(c, PMIx_Resolve_nodes(proc_of(nspace, 0).nspace, &list), PMIX_SUCCESS);
    EXPECT_STRING(
        c, "the nodes of the job",
        sorted_names(c, &(struct attr){.type = PMIX_STRING, .text = client_adopt(c, list)}),
        expected);
}

void resolve_nodes(struct client *c)
{
    const uint32_t last = c->placement.nodes - 1;
    struct text all = {0};

    for (uint32_t node = 0; node <= last; node++)
        text_printf(&all, "%s%s", node ? "," : "", node_name(c, node));
    expect_nodes(c, c->nspace, client_adopt(c, text_take(&all)));
    if (c->rank != 0)
        return;
    expect_nodes(c, spawn_children(c, 1, "", on_node(c, last)), node_name(c, last));
    stay(c);
}
