/* The session, job, application, node and process data that a rank can read after PMIx_Init. */
#include "abi/host_keys.h"
#include "lib/children.h"
#include "lib/expect.h"
#include "lib/host.h"
#include "lib/imitation.h"
#include "util/number.h"
#include "wire/record.h"

#include <sys/stat.h>

#define JOB PMIX_RANK_WILDCARD

static void job(struct client *c)
{
    EXPECT_GET(c, JOB, PMIX_JOB_SIZE, NULL, U32_VALUE(c->size));
    /* The host chooses these values. */
    if (on_our_host()) {
        EXPECT_GET(c, JOB, PMIX_JOBID, NULL, STRING_VALUE(c->nspace));
        EXPECT_GET(c, JOB, PMIX_MAX_PROCS, NULL, U32_VALUE(c->size));
    } else {
        EXPECT_CONTAINS(c, "the job's id", get(c, JOB, PMIX_JOBID, NULL).text, "PMIX_STRING ");
        EXPECT_CONTAINS(c, "the job's limit", get(c, JOB, PMIX_MAX_PROCS, NULL).text,
                        "PMIX_UINT32 ");
    }
    EXPECT_GET(c, JOB, PMIX_NUM_NODES, NULL, U32_VALUE(c->placement.nodes));
}

static void processes(struct client *c)
{
    for (pmix_rank_t rank = 0; rank < c->size; rank++) {
        const uint32_t node = placement_node_of(&c->placement, rank);

        EXPECT_GET(c, rank, PMIX_GLOBAL_RANK, NULL, RANK_VALUE(rank));
        EXPECT_GET(c, rank, PMIX_LOCAL_RANK, NULL, U16_VALUE(rank - c->placement.first[node]));
        EXPECT_GET(c, rank, PMIX_NODE_RANK, NULL, U16_VALUE(rank - c->placement.first[node]));
    }
}

static void process_hostnames(struct client *c)
{
    for (pmix_rank_t rank = 0; rank < c->size; rank++)
        EXPECT_GET(c, rank, PMIX_HOSTNAME, NULL,
                   STRING_VALUE(client_node_name(c, placement_node_of(&c->placement, rank))));
}

static void process_node_ids(struct client *c)
{
    EXPECT_GET(c, c->rank, PMIX_NODEID, NULL, U32_VALUE(c->node));
    for (pmix_rank_t rank = 0; rank < c->size; rank++)
        EXPECT_GET(c, rank, PMIX_NODEID, NULL, U32_VALUE(placement_node_of(&c->placement, rank)));
}

static void local_peers(struct client *c)
{
    const uint32_t first = c->placement.first[c->node];
    const uint32_t count = placement_count(&c->placement, c->node);
    struct text peers = {0};

    for (uint32_t i = 0; i < count; i++)
        text_printf(&peers, "%s%u", i ? "," : "", first + i);

    const char *list = client_adopt(c, text_take(&peers));

    EXPECT_GET(c, JOB, PMIX_LOCAL_PEERS, NULL, STRING_VALUE(list));
    EXPECT_GET(c, JOB, PMIX_LOCAL_SIZE, NULL, U32_VALUE(count));
    EXPECT_GET(c, JOB, PMIX_LOCALLDR, NULL, RANK_VALUE(first));
}

static pmix_value_t own_session(struct client *c)
{
    const char *announced = getenv(ENV_SESSION);
    uint32_t id = 0;

    need_our_host(c, "the id of its session");
    SETUP(c, announced && parse_u32(announced, UINT32_MAX, &id) ? PMIX_SUCCESS : PMIX_ERR_INIT);
    return U32_VALUE(id);
}

static void session_id(struct client *c)
{
    EXPECT_GET(c, c->rank, PMIX_SESSION_ID, NULL, own_session(c));
}

static void session(struct client *c)
{
    need_our_host(c, "the size of its session");
    need_slots(c, NO_IMITATION);
    EXPECT_GET(c, JOB, PMIX_UNIV_SIZE, NULL, U32_VALUE(c->size));
    EXPECT_GET(c, JOB, PMIX_MAX_PROCS,
               directive(c, flag(c, PMIX_SESSION_INFO), PMIX_SESSION_ID, own_session(c)),
               U32_VALUE(c->size));
}

static void application(struct client *c)
{
    const struct directives *by_number =
        directive(c, flag(c, PMIX_APP_INFO), PMIX_APPNUM, U32_VALUE(0));

    EXPECT_GET(c, JOB, PMIX_JOB_NUM_APPS, NULL, U32_VALUE(1));
    EXPECT_GET(c, c->rank, PMIX_APPNUM, NULL, U32_VALUE(0));
    EXPECT_GET(c, c->rank, PMIX_APP_RANK, NULL, RANK_VALUE(c->rank));
    EXPECT_GET(c, JOB, PMIX_APP_SIZE, by_number, U32_VALUE(c->size));
    EXPECT_GET(c, JOB, PMIX_APPLDR, by_number, RANK_VALUE(0));
    EXPECT_GET(c, JOB, PMIX_WDIR, by_number, STRING_VALUE(client_adopt(c, getcwd(NULL, 0))));
}

static void application_of_rank(struct client *c)
{
    EXPECT_GET(c, c->rank, PMIX_APP_SIZE, NULL, U32_VALUE(c->size));
}

static void own_node(struct client *c)
{
    const uint32_t count = placement_count(&c->placement, c->node);

    EXPECT_GET(c, JOB, PMIX_NODE_SIZE, NULL, U32_VALUE(count));
    EXPECT_GET(c, JOB, PMIX_NODE_SIZE, flag(c, PMIX_NODE_INFO), U32_VALUE(count));
}

static void node_of_rank(struct client *c)
{
    EXPECT_GET(c, c->rank, PMIX_NODE_SIZE, NULL,
               U32_VALUE(placement_count(&c->placement, c->node)));
}

/* The job has a PMIX_MAX_PROCS too, which differs from a node's when there are several. */
static void node_realm(struct client *c)
{
    need_our_host(c, "the limits of its nodes");
    need_slots(c, NO_IMITATION);
    EXPECT_GET(c, JOB, PMIX_MAX_PROCS,
               directive(c, flag(c, PMIX_NODE_INFO), PMIX_NODEID, U32_VALUE(c->node)),
               U32_VALUE(placement_count(&c->placement, c->node)));
}

static void expect_node(struct client *c, uint32_t node, const char *key, pmix_value_t name)
{
    const struct directives *qualifiers = directive(c, flag(c, PMIX_NODE_INFO), key, name);
    const uint32_t count = placement_count(&c->placement, node);

    EXPECT_GET(c, JOB, PMIX_NODE_SIZE, qualifiers, U32_VALUE(count));
    /* The local leader differs between nodes even when their sizes do not. */
    EXPECT_GET(c, JOB, PMIX_LOCALLDR, qualifiers, RANK_VALUE(c->placement.first[node]));
}

static void node_by_name(struct client *c)
{
    for (uint32_t node = 0; node < c->placement.nodes; node++)
        expect_node(c, node, PMIX_HOSTNAME, STRING_VALUE(client_node_name(c, node)));
}

static void node_by_id(struct client *c)
{
    for (uint32_t node = 0; node < c->placement.nodes; node++)
        expect_node(c, node, PMIX_NODEID, U32_VALUE(node));
}

static void absent_reserved_key(struct client *c)
{
    EXPECT_STATUS(c, get(c, JOB, PMIX_CLUSTER_ID, NULL).status, PMIX_ERR_NOT_FOUND);
    EXPECT_NUMBER(c, "direct modex upcalls for a reserved key of the caller's own job",
                  host_upcalls(c, (struct upcall_query){"direct_modex", c->node, NULL, 0}).count,
                  0);
}

enum { OTHER_JOB_SIZE = 2 };

static void other_job(struct client *c)
{
    if (c->rank != 0)
        return;

    const pmix_proc_t other = proc_of(spawn_children(c, OTHER_JOB_SIZE, "", on_node(c, 0)), JOB);

    EXPECT_VALUE(c, "the other job's size", get_of(c, &other, PMIX_JOB_SIZE, NULL),
                 U32_VALUE(OTHER_JOB_SIZE));
    meet(c, "read", OTHER_JOB_SIZE + 1);
}

/* The child, unlike its parent, was not sent the other job's data with the reply to a spawn. */
static void other_job_child(struct client *c)
{
    const pmix_proc_t other = proc_of(c->parent.nspace, JOB);

    EXPECT_VALUE(c, "the parent job's size", get_of(c, &other, PMIX_JOB_SIZE, NULL),
                 U32_VALUE(c->placement.size));
    EXPECT_STATUS(c, get_of(c, &other, PMIX_CLUSTER_ID, NULL).status, PMIX_ERR_NOT_FOUND);
    EXPECT_NUMBER(c, "direct modex upcalls for a job that the server knows",
                  host_upcalls(c, (struct upcall_query){"direct_modex", c->node, NULL, 0}).count,
                  0);
    meet(c, "read", OTHER_JOB_SIZE + 1);
}

static void own_identifier(struct client *c)
{
    pmix_proc_t self = client_proc(c, c->rank);

    EXPECT_VALUE(c, "PMIX_PROCID with a NULL proc", get_of(c, NULL, PMIX_PROCID, NULL),
                 VALUE(PMIX_PROC, proc, &self));
}

static void own_namespace(struct client *c)
{
    EXPECT_VALUE(c,
                 under_imitation() ? "PMIX_NSPACE with a NULL proc, under an imitated host"
                                   : "PMIX_NSPACE with a NULL proc",
                 get_of(c, NULL, PMIX_NSPACE, NULL), STRING_VALUE(c->nspace));
}

static const char *expect_folder(struct client *c, pmix_rank_t rank, const char *key,
                                 const char *parent)
{
    const struct reading folder = get(c, rank, key, NULL);
    const char *path = folder.string ? folder.string : "";
    struct stat status;

    expect_status(c, HERE, client_text(c, "reading \"%s\"", key), folder.status, PMIX_SUCCESS);
    EXPECT_TRUE(c, client_text(c, "%s (%s) is a folder inside %s/", key, path, parent),
                stat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
                    strncmp(path, parent, strlen(parent)) == 0 && path[strlen(parent)] == '/');
    return path;
}

static void folders(struct client *c)
{
    const char *of_session = expect_folder(c, JOB, PMIX_TMPDIR, "");

    expect_folder(c, c->rank, PMIX_PROCDIR, expect_folder(c, JOB, PMIX_NSDIR, of_session));
}

static void placement_on_node(struct client *c)
{
    const struct directives *here = flag(c, PMIX_NODE_INFO);

    need_our_host(c, "the aliases and packages of its nodes");
    need_slots(c, NO_IMITATION);
    EXPECT_GET(c, c->rank, PMIX_PACKAGE_RANK, NULL,
               U16_VALUE(c->rank - c->placement.first[c->node]));
    EXPECT_CONTAINS(c, "the locality", get(c, c->rank, PMIX_LOCALITY_STRING, NULL).text, "HT");
    EXPECT_GET(c, JOB, PMIX_NODE_OVERSUBSCRIBED, here, BOOL_VALUE(false));
    EXPECT_CONTAINS(c, "the node's aliases", get(c, JOB, PMIX_HOSTNAME_ALIASES, here).text,
                    client_text(c, NODE_ALIAS, c->node));
}

/* Those of section 17.2.3 that a job of one application must have. It names all that are missing.
 */
static void required_keys(struct client *c)
{
    static const enum host_key keys[] = {HOST_UNIV_SIZE,        HOST_SESSION_ID,
                                         HOST_SERVER_NSPACE,    HOST_SERVER_RANK,
                                         HOST_NSPACE,           HOST_JOBID,
                                         HOST_JOB_SIZE,         HOST_MAX_PROCS,
                                         HOST_LOCAL_SIZE,       HOST_NODE_SIZE,
                                         HOST_LOCALLDR,         HOST_LOCAL_PEERS,
                                         HOST_HOSTNAME_ALIASES, HOST_NODE_OVERSUBSCRIBED,
                                         HOST_TMPDIR,           HOST_NSDIR,
                                         HOST_LOCAL_PROCS,      HOST_GLOBAL_RANK,
                                         HOST_LOCAL_RANK,       HOST_NODE_RANK,
                                         HOST_NODEID,           HOST_HOSTNAME,
                                         HOST_REINCARNATION,    HOST_SPAWNED,
                                         HOST_LOCALITY_STRING,  HOST_PROCDIR,
                                         HOST_PACKAGE_RANK};
    struct directives *locally = flag(c, PMIX_OPTIONAL);
    struct directives *of_node =
        directive(c, flag(c, PMIX_OPTIONAL), PMIX_NODE_INFO, BOOL_VALUE(true));
    struct text missing = {0};

    need_slots(c, NO_IMITATION);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct host_key_facts *key = &host_keys[keys[i]];

        /* Where a key can be read is for the other checks. */
        if (get(c, JOB, key->key, locally).status != PMIX_SUCCESS &&
            get(c, c->rank, key->key, locally).status != PMIX_SUCCESS &&
            get(c, JOB, key->key, of_node).status != PMIX_SUCCESS)
            text_printf(&missing, "%s%s", missing.length ? " " : "", key->name);
    }
    EXPECT_STRING(c, "the required keys that cannot be read", client_adopt(c, text_take(&missing)),
                  "");
}

static const struct client_check checks[] = {
    {.name = "job", .req = "JOB-01", .run = job},
    {.name = "processes", .req = "JOB-02", .run = processes},
    {.name = "process-hostnames", .req = "JOB-06", .run = process_hostnames},
    {.name = "process-node-ids", .req = "JOB-02", .run = process_node_ids},
    {.name = "local-peers", .req = "JOB-03", .run = local_peers},
    {.name = "session", .req = "JOB-04", .run = session},
    {.name = "session-id", .req = "JOB-04", .run = session_id},
    {.name = "application", .req = "JOB-05", .run = application},
    {.name = "application-of-rank", .req = "JOB-05", .run = application_of_rank},
    {.name = "own-node", .req = "JOB-06", .run = own_node},
    {.name = "node-of-rank", .req = "JOB-06", .run = node_of_rank},
    {.name = "node-realm", .req = "JOB-06", .run = node_realm, .needs = NEEDS_REMOTE},
    {.name = "node-by-name", .req = "JOB-06", .run = node_by_name},
    {.name = "node-by-id", .req = "JOB-06", .run = node_by_id},
    {.name = "placement-on-node", .req = "JOB-02 JOB-06", .run = placement_on_node},
    {.name = "required-keys", .req = "JOB-11", .run = required_keys},
    {.name = "absent-reserved-key", .req = "JOB-07", .run = absent_reserved_key},
    {.name = "other-job", .req = "JOB-08", .run = other_job, .child = other_job_child},
    {.name = "own-identifier", .req = "JOB-09", .run = own_identifier},
    {.name = "folders", .req = "JOB-10", .run = folders},
    {.name = "own-namespace", .req = "JOB-09", .run = own_namespace},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "jobinfo", checks, COUNT_OF(checks));
}
