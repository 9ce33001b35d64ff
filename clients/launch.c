/* The calls with which programs start. These checks ask only for what those programs cannot do
 * without, so that they hold under any host and for a job of any size. */
#include <stdlib.h>
#include <string.h>

#include "lib/calls.h"
#include "lib/expect.h"
#include "lib/imitation.h"
#include "wire/record.h"

#define JOB PMIX_RANK_WILDCARD

enum presence { OPTIONAL, REQUIRED };

static uint32_t announced(const char *variable, uint32_t otherwise)
{
    const char *text = getenv(variable);

    return text ? (uint32_t)strtoul(text, NULL, 10) : otherwise;
}

static uint32_t job_size(const struct client *c)
{
    return announced(ENV_JOB_RANKS, c->size);
}

static uint32_t job_nodes(const struct client *c)
{
    return announced(ENV_JOB_NODES, c->placement.nodes);
}

/* Hosts differ in the types of their numbers, so only the value counts. */
static void expect_count(struct client *c, const char *key, struct reading reading,
                         enum presence presence, uint32_t expected)
{
    if (reading.status != PMIX_SUCCESS && presence == OPTIONAL)
        return;
    EXPECT_STRING(c, client_text(c, "reading \"%s\"", key),
                  reading.status == PMIX_SUCCESS ? strrchr(reading.text, ' ') + 1
                                                 : PMIx_Error_string(reading.status),
                  client_text(c, "%u", expected));
}

static const char *card_of(struct client *c, pmix_rank_t rank)
{
    return client_text(c, "the endpoint of rank %u", rank);
}

static pmix_value_t card_as_bytes(struct client *c, pmix_rank_t rank)
{
    const char *card = card_of(c, rank);

    return BYTES_VALUE(card, strlen(card));
}

static const char *local_peers(struct client *c)
{
    struct text peers = {0};

    for (uint32_t i = 0; i < placement_count(&c->placement, c->node); i++)
        text_printf(&peers, "%s%u", i ? "," : "", c->placement.first[c->node] + i);
    return client_adopt(c, text_take(&peers));
}

static void on_event(size_t handler, pmix_status_t code, const pmix_proc_t *source,
                     pmix_info_t info[], size_t ninfo, pmix_info_t results[], size_t nresults,
                     pmix_event_notification_cbfunc_fn_t done, void *context)
{
    (void)handler, (void)code, (void)source, (void)info, (void)ninfo, (void)results, (void)nresults;
    if (done)
        done(PMIX_SUCCESS, NULL, 0, NULL, NULL, context);
}

static void on_registered(pmix_status_t status, size_t handler, void *call)
{
    (void)handler;
    call_on_status(status, call);
}

static pmix_status_t register_handler(struct client *c, pmix_status_t *codes, size_t count,
                                      const char *name)
{
    struct directives *named = directive(c, NULL, PMIX_EVENT_HDLR_NAME, STRING_VALUE(name));
    struct call *call = call_create(c);
    const pmix_status_t returned = PMIx_Register_event_handler(
        codes, count, named->items, named->count, on_event, on_registered, call);

    return call_wait(call_started(call, returned > 0 ? PMIX_SUCCESS : returned));
}

static void start(struct client *c)
{
    EXPECT_NUMBER(c, "the rank from PMIx_Init", c->self.rank, c->rank);
    EXPECT_STATUS(c, fence(NULL, NULL), PMIX_SUCCESS);
}

/* Open MPI asks only its own cache, and goes on without most of these. */
static void read_as_open_mpi(struct client *c)
{
    static const char *const of_self[] = {PMIX_PACKAGE_RANK, PMIX_REINCARNATION,
                                          PMIX_CPUSET,       PMIX_PROCDIR,
                                          PMIX_APP_ARGV,     PMIX_LOCALITY_STRING};
    static const char *const of_job[] = {PMIX_TMPDIR, PMIX_NSDIR,      PMIX_TDIR_RMCLEAN,
                                         PMIX_WDIR,   PMIX_LOCAL_TOPO, PMIX_DEBUG_STOP_IN_APP};
    const uint32_t local_rank = c->rank - c->placement.first[c->node];
    const struct {
        const char *key;
        pmix_rank_t rank;
        enum presence presence;
        uint32_t value;
    } counts[] = {
        {PMIX_LOCAL_RANK, c->rank, REQUIRED, local_rank},
        {PMIX_NODE_RANK, c->rank, REQUIRED, local_rank},
        {PMIX_JOB_SIZE, JOB, REQUIRED, job_size(c)},
        {PMIX_JOB_NUM_APPS, JOB, OPTIONAL, 1},
        {PMIX_APPNUM, c->rank, OPTIONAL, 0},
        {PMIX_LOCAL_SIZE, JOB, OPTIONAL, placement_count(&c->placement, c->node)},
    };
    const struct directives *cached = flag(c, PMIX_OPTIONAL);

    for (size_t i = 0; i < COUNT_OF(counts); i++)
        expect_count(c, counts[i].key, get(c, counts[i].rank, counts[i].key, cached),
                     counts[i].presence, counts[i].value);
    EXPECT_GET(c, JOB, PMIX_LOCAL_PEERS, cached, STRING_VALUE(local_peers(c)));
    for (size_t i = 0; i < COUNT_OF(of_self); i++)
        get(c, c->rank, of_self[i], cached);
    for (size_t i = 0; i < COUNT_OF(of_job); i++)
        get(c, JOB, of_job[i], cached);
    get(c, client_local_peer(c), PMIX_LOCALITY_STRING, cached);
}

/* A map that was cut short or misread shows at its end. */
static void expect_last_host(struct client *c)
{
    const struct reading host = get(c, job_size(c) - 1, PMIX_HOSTNAME, flag(c, PMIX_OPTIONAL));

    if (host.status == PMIX_SUCCESS)
        EXPECT_VALUE(c, "the host of the job's last rank", host,
                     STRING_VALUE(client_node_name(c, job_nodes(c) - 1)));
}

static void open_mpi(struct client *c)
{
    const char *key = check_key(c, "btl");

    read_as_open_mpi(c);
    expect_last_host(c);
    EXPECT_STATUS(c, register_handler(c, NULL, 0, "MPI-Default"), PMIX_SUCCESS);
    EXPECT_STATUS(c, put_and_commit(key, card_as_bytes(c, c->rank)), PMIX_SUCCESS);
    EXPECT_STATUS(c, call_wait(start_fence(c, NULL, flag(c, PMIX_COLLECT_DATA))), PMIX_SUCCESS);
    for (pmix_rank_t peer = 0; peer < c->size; peer++)
        EXPECT_GET(c, peer, key, NULL, card_as_bytes(c, peer));
    EXPECT_STATUS(c, call_wait(start_fence(c, NULL, NULL)), PMIX_SUCCESS);
}

/* Without an ANL map, MPICH asks for the ranks of each node in turn. */
static void resolve_every_node(struct client *c)
{
    char *list = NULL;
    size_t ranks = 0;

    EXPECT_STATUS(c, PMIx_Resolve_nodes(c->nspace, &list), PMIX_SUCCESS);

    char **nodes = client_adopt_words(c, words_split(list ? client_adopt(c, list) : "", ','));

    for (; *nodes; nodes++) {
        pmix_proc_t *peers = NULL;
        size_t count = 0;

        EXPECT_STATUS(c, PMIx_Resolve_peers(*nodes, c->nspace, &peers, &count), PMIX_SUCCESS);
        free(peers);
        ranks += count;
    }
    EXPECT_NUMBER(c, "the ranks on all nodes together", (int64_t)ranks, job_size(c));
}

static void mpich(struct client *c)
{
    static pmix_status_t set_events[] = {PMIX_PROCESS_SET_DEFINE, PMIX_PROCESS_SET_DELETE};
    const char *key = check_key(c, "card");
    const proc_list *neighbours =
        proc_list_of(c, c->placement.first[c->node], c->placement.first[c->node + 1], 1);

    expect_count(c, PMIX_JOB_SIZE, get(c, JOB, PMIX_JOB_SIZE, NULL), REQUIRED, job_size(c));
    EXPECT_STATUS(c, get(c, c->rank, PMIX_PARENT_ID, NULL).status, PMIX_ERR_NOT_FOUND);
    expect_count(c, PMIX_APPNUM, get(c, c->rank, PMIX_APPNUM, NULL), OPTIONAL, 0);
    get(c, 0, PMIX_FABRIC_COORDINATES, NULL);
    register_handler(c, set_events, COUNT_OF(set_events), "MPICH-sets");
    if (get(c, JOB, PMIX_ANL_MAP, flag(c, PMIX_IMMEDIATE)).status != PMIX_SUCCESS)
        resolve_every_node(c);
    EXPECT_STATUS(c, put_and_commit(key, STRING_VALUE(card_of(c, c->rank))), PMIX_SUCCESS);
    EXPECT_STATUS(c, fence(wildcard_proc_list(c), flag(c, PMIX_COLLECT_DATA)), PMIX_SUCCESS);
    for (pmix_rank_t peer = 0; peer < c->size; peer++)
        EXPECT_GET(c, peer, key, NULL, STRING_VALUE(card_of(c, peer)));
    EXPECT_STATUS(c, fence(neighbours, flag(c, PMIX_COLLECT_DATA)), PMIX_SUCCESS);
    EXPECT_STATUS(c, fence(wildcard_proc_list(c), NULL), PMIX_SUCCESS);
}

static const struct client_check checks[] = {
    {.name = "start", .req = "", .run = start},
    {.name = "open-mpi", .req = "", .run = open_mpi},
    {.name = "mpich", .req = "", .run = mpich},
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, LAUNCH_AREA, checks, COUNT_OF(checks));
}
