#include "server_registry.h"

#include "lib/expect.h"
#include "lib/private_server.h"

#include <pmix_server.h>

#define JOB "private.job"
#define OTHER_JOB "private.other"
#define RESOURCE "private.resource"

static pmix_proc_t whole(const char *nspace)
{
    return proc_of(nspace, PMIX_RANK_WILDCARD);
}

/* Registers a job of one rank, and starts that rank. Frees `info`. */
static struct guest *start_lone_guest(struct client *c, const char *nspace, struct info_list info)
{
    private_register_nspace(c, nspace, 1, info);
    private_register_client(c, proc_of(nspace, 0), geteuid(), getegid(), NULL);
    return guest_start(c, proc_of(nspace, 0));
}

static struct guest *lone_guest(struct client *c, const char *nspace, struct info_list info)
{
    struct guest *guest = start_lone_guest(c, nspace, info);

    SETUP(c, guest_do(guest, DO_INIT));
    return guest;
}

void serves_without_callbacks(struct client *c)
{
    EXPECT_NUMBER(c, "PMIx_Initialized before PMIx_server_init", PMIx_Initialized(), 0);
    if (c->check->data)
        private_server_start_without_module(c);
    else
        private_server_start(c);
    EXPECT_NUMBER(c, "PMIx_Initialized after PMIx_server_init", PMIx_Initialized(), 1);
    private_register_job(c, JOB, 1, 2);

    struct guest *guest = guest_start(c, proc_of(JOB, 0));

    EXPECT_STATUS(c, guest_do(guest, DO_INIT), PMIX_SUCCESS);
    EXPECT_VALUE(c, "the job's size", guest_get(guest, whole(JOB), PMIX_JOB_SIZE), U32_VALUE(3));
    EXPECT_STATUS(c, guest_do(guest, DO_FINALIZE), PMIX_SUCCESS);
}

void refuses_other_identity(struct client *c)
{
    const bool group_differs = c->check->data;

    private_server_start(c);
    private_register_nspace(c, JOB, 2, private_job_info(2, 0));
    private_register_client(c, proc_of(JOB, 0), geteuid(), getegid(), NULL);
    private_register_client(c, proc_of(JOB, 1), geteuid() + !group_differs,
                            getegid() + group_differs, NULL);
    guest_connect(c, proc_of(JOB, 0));
    expect_error(c, HERE, "PMIx_Init of a client that was registered under another id",
                 guest_do(guest_start(c, proc_of(JOB, 1)), DO_INIT));
}

static char *generated(struct client *c, pmix_status_t (*generate)(const char *, char **),
                       const char *input)
{
    char *map = NULL;

    EXPECT_STATUS(c, generate(input, &map), PMIX_SUCCESS);
    return client_adopt(c, map);
}

static void expect_method(struct client *c, const char *map)
{
    const size_t length = strspn(map, "abcdefghijklmnopqrstuvwxyz0123456789");

    EXPECT_TRUE(c, client_text(c, "the map \"%s\" starts with a method and a colon", map),
                length && map[length] == ':');
}

void maps_name_their_method(struct client *c)
{
    private_server_start(c);
    expect_method(c, generated(c, PMIx_generate_regex, "n01,n02,n03"));
    expect_method(c, generated(c, PMIx_generate_ppn, "0,1;2,3;4"));
}

static void expect_placement(struct client *c, const struct node_map *map)
{
    struct info_list info = {0};
    uint32_t size = 0;

    while (map->host_of_rank[size])
        size++;
    private_server_start(c);
    info_add_u32(&info, PMIX_JOB_SIZE, size);
    info_add_u32(&info, PMIX_UNIV_SIZE, size);
    info_add(&info, PMIX_NODE_MAP, generated(c, PMIx_generate_regex, map->names), PMIX_REGEX);
    info_add(&info, PMIX_PROC_MAP, generated(c, PMIx_generate_ppn, map->ranks), PMIX_REGEX);

    struct guest *guest = start_lone_guest(c, JOB, info);

    expect_status(c, HERE, "PMIx_Init in a job with these maps", guest_do(guest, DO_INIT),
                  PMIX_SUCCESS);
    for (uint32_t rank = 0; rank < size; rank++)
        EXPECT_VALUE(c, client_text(c, "the host of rank %u", rank),
                     guest_get(guest, proc_of(JOB, rank), PMIX_HOSTNAME),
                     STRING_VALUE(map->host_of_rank[rank]));
}

void maps_keep_order(struct client *c)
{
    expect_placement(c, c->check->data);
}

/* Uses a node map that is long enough for a library to compress it. */
void long_maps_keep_order(struct client *c)
{
    enum { NODES = 200, STRIDE = 77 };
    const char **hosts = client_keep(c, (NODES + 1) * sizeof(*hosts));
    struct text names = {0};
    struct text ranks = {0};

    for (uint32_t i = 0; i < NODES; i++) {
        hosts[i] = i ? client_text(c, "a-node-with-a-long-name-%03u", i * STRIDE % NODES)
                     : PRIVATE_HOSTNAME;
        text_printf(&names, "%s%s", i ? "," : "", hosts[i]);
        text_printf(&ranks, "%s%u", i ? ";" : "", i);
    }
    expect_placement(c, &(struct node_map){client_adopt(c, text_take(&names)),
                                           client_adopt(c, text_take(&ranks)), hosts});
}

static struct reading size_of_other_job(struct client *c, pmix_rank_t reader)
{
    struct guest *guest = guest_connect(c, proc_of(JOB, reader));

    guest_begin_get(guest, DO_GET_IMMEDIATE, whole(OTHER_JOB), PMIX_JOB_SIZE);
    return guest_reading(guest);
}

void forgets_deregistered_job(struct client *c)
{
    const pmix_proc_t other = whole(OTHER_JOB);

    private_server_start(c);
    private_register_job(c, JOB, 2, 0);
    private_register_job(c, OTHER_JOB, 3, 0);
    EXPECT_VALUE(c, "the size of a registered job", size_of_other_job(c, 0), U32_VALUE(3));
    PMIx_server_deregister_nspace(other.nspace, NULL, NULL);
    EXPECT_STATUS(c, size_of_other_job(c, 1).status, PMIX_ERR_NOT_FOUND);
}

static void start_with_resource(struct client *c)
{
    private_server_start(c);
    EXPECT_STATUS(c,
                  settled(PMIx_server_register_resources(
                      directive(c, NULL, RESOURCE, STRING_VALUE("shared"))->items, 1, NULL, NULL)),
                  PMIX_SUCCESS);
}

static void expect_resource(struct client *c, const char *nspace, struct info_list info,
                            const char *expected)
{
    EXPECT_VALUE(c, client_text(c, "the resource as %s reads it", nspace),
                 guest_get(lone_guest(c, nspace, info), whole(nspace), RESOURCE),
                 STRING_VALUE(expected));
}

void shares_resources(struct client *c)
{
    start_with_resource(c);
    expect_resource(c, JOB, private_job_info(1, 0), "shared");
    expect_resource(c, OTHER_JOB, private_job_info(1, 0), "shared");
}

void job_overrides_resource(struct client *c)
{
    struct info_list info = private_job_info(1, 0);

    start_with_resource(c);
    info_add_string(&info, RESOURCE, "its own");
    expect_resource(c, JOB, info, "its own");
    expect_resource(c, OTHER_JOB, private_job_info(1, 0), "shared");
}

void fence_waits_for_unstarted(struct client *c)
{
    private_offer(CALLBACK_FENCE, PMIX_SUCCESS);
    private_server_start(c);
    private_register_job(c, JOB, 2, 1);

    struct guest *early = guest_connect(c, proc_of(JOB, 0));

    SETUP(c, guest_do(early, DO_START_FENCE));
    EXPECT_STATUS(c, guest_do(early, DO_POLL_FENCE), PMIX_OPERATION_IN_PROGRESS);
    EXPECT_NUMBER(c, "upcalls before the second local rank starts", private_upcalls_left(c), 0);

    struct guest *late = guest_connect(c, proc_of(JOB, 1));

    guest_begin(late, DO_FENCE);
    private_answer(c, private_take(c, CALLBACK_FENCE, late), PMIX_SUCCESS);
    EXPECT_STATUS(c, guest_result(late), PMIX_SUCCESS);
    EXPECT_STATUS(c, guest_do(early, DO_FINISH_FENCE), PMIX_SUCCESS);
}

/* As PRRTE does, the host registers the job and then answers without data. */
void fetches_unknown_job(struct client *c)
{
    struct info_list info = private_job_info(0, 3);

    private_offer(CALLBACK_DMODEX, PMIX_SUCCESS);
    private_server_start(c);

    struct guest *guest = lone_guest(c, JOB, private_job_info(1, 0));

    guest_begin_get(guest, DO_GET, whole(OTHER_JOB), PMIX_JOB_SIZE);

    struct private_upcall *request = private_take(c, CALLBACK_DMODEX, guest);

    EXPECT_STRING(c, "the namespace that the host is asked for", request->proc.nspace, OTHER_JOB);
    info_add_string(&info, PMIX_JOBID, "far away");
    private_register_nspace(c, OTHER_JOB, 0, info);
    private_answer(c, request, PMIX_SUCCESS);
    EXPECT_VALUE(c, "the size of the fetched job", guest_reading(guest), U32_VALUE(3));
    EXPECT_VALUE(c, "the id of the fetched job", guest_get(guest, whole(OTHER_JOB), PMIX_JOBID),
                 STRING_VALUE("far away"));
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the library's prototype */
static void on_modex(pmix_status_t status, char *data, size_t size, void *call)
{
    (void)data, (void)size;
    call_on_status(status, call);
}

static bool modex_is_answered(struct client *c, const pmix_proc_t *owner)
{
    struct call *call = call_create(c);

    call_started(call, PMIx_server_dmodex_request(owner, on_modex, call));
    private_flush(c);
    private_flush(c); /* for an answer that the first round only queued */
    return call_has_completed(call);
}

/* The request must be answered, with the data or an error, since nothing that it could wait for can
 * still happen. */
void answers_for_deregistered_client(struct client *c)
{
    const pmix_proc_t owner = proc_of(JOB, 0);

    private_server_start(c);

    struct guest *guest = lone_guest(c, JOB, private_job_info(1, 1));

    SETUP(c, guest_do(guest, DO_COMMIT));
    SETUP(c, guest_do(guest, DO_FINALIZE));
    guest_dismiss(guest);
    EXPECT_TRUE(c, "a request for a finalized client is answered", modex_is_answered(c, &owner));
    PMIx_server_deregister_client(&owner, NULL, NULL);
    EXPECT_TRUE(c, "a request for a deregistered client is answered", modex_is_answered(c, &owner));
}

/* A host that deregisters straight after waitpid may be ahead of the library, which has yet to see
 * the client's socket close. A client that is held in PMIx_Finalize makes that order certain. */
void admits_client_after_deregistration(struct client *c)
{
    const pmix_proc_t first = proc_of(OTHER_JOB, 0);

    private_offer(CALLBACK_CLIENT_FINALIZED, PMIX_SUCCESS);
    private_server_start(c);
    private_register_job(c, JOB, 1, 0);

    /* Started now, so that its connection is the next to take a descriptor. */
    struct guest *next = guest_start(c, proc_of(JOB, 0));
    struct guest *guest = lone_guest(c, OTHER_JOB, private_job_info(1, 0));

    guest_begin(guest, DO_FINALIZE);
    private_take(c, CALLBACK_CLIENT_FINALIZED, guest);
    PMIx_server_deregister_client(&first, NULL, NULL);
    EXPECT_STATUS(c, guest_do(next, DO_INIT), PMIX_SUCCESS);
}
