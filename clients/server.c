/* The server library's side of its contract with a host. Most checks start a private server on the
 * clients' library, since they need empty slots or host behaviour that the harness's nodes lack. */
#include "lib/children.h"
#include "lib/expect.h"
#include "lib/private_server.h"
#include "server_registry.h"
#include "util/clock.h"
#include "util/number.h"

#define JOB "private.job"

/* A client's call, and the server slot that it needs. */
struct operation {
    enum deed deed;
    enum callback callback;
};

/* The guest's job has a rank on another node, so that every collective needs the host. */
static struct guest *start_with_guest(struct client *c)
{
    private_server_start(c);
    private_register_job(c, JOB, 1, 1);
    return guest_connect(c, proc_of(JOB, 0));
}

/* `data` lists the guest's calls, ending with DO_EXIT. */
static void absent_slots(struct client *c)
{
    struct guest *guest = start_with_guest(c);

    for (const enum deed *deed = c->check->data; *deed != DO_EXIT; deed++)
        expect_status(c, HERE, client_text(c, "%s with an empty slot", deed_name(*deed)),
                      guest_do(guest, *deed), PMIX_ERR_NOT_SUPPORTED);
}

static void absent_direct_modex(struct client *c)
{
    EXPECT_STATUS(c, guest_get(start_with_guest(c), proc_of(JOB, 1), "card").status,
                  PMIX_ERR_NOT_FOUND);
}

static void done_at_once(struct client *c)
{
    static const struct operation operations[] = {{DO_PUBLISH, CALLBACK_PUBLISH},
                                                  {DO_CONNECT, CALLBACK_CONNECT},
                                                  {DO_FINALIZE, CALLBACK_CLIENT_FINALIZED}};

    for (size_t i = 0; i < COUNT_OF(operations); i++)
        private_offer(operations[i].callback, PMIX_OPERATION_SUCCEEDED);

    struct guest *guest = start_with_guest(c);

    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        guest_begin(guest, operations[i].deed);
        private_take(c, operations[i].callback, guest);
        expect_status(c, HERE, deed_name(operations[i].deed), guest_result(guest), PMIX_SUCCESS);
    }
}

/* The host gives its error as the upcall's return value or, if `data` is set, to the callback. */
static void expect_failures(struct client *c, const struct operation operations[], size_t count,
                            struct guest *(*start)(struct client *c))
{
    const bool calls_back = c->check->data;

    for (size_t i = 0; i < count; i++)
        private_offer(operations[i].callback, calls_back ? PMIX_SUCCESS : PMIX_ERR_NO_PERMISSIONS);

    struct guest *guest = start(c);

    for (size_t i = 0; i < count; i++) {
        guest_begin(guest, operations[i].deed);

        struct private_upcall *upcall = private_take(c, operations[i].callback, guest);

        if (calls_back)
            private_answer(c, upcall, PMIX_ERR_NO_PERMISSIONS);
        expect_error(c, HERE,
                     client_text(c, "%s, which the host fails", deed_name(operations[i].deed)),
                     guest_result(guest));
    }
}

static void host_fails_requests(struct client *c)
{
    static const struct operation operations[] = {
        {DO_FENCE, CALLBACK_FENCE}, {DO_PUBLISH, CALLBACK_PUBLISH}, {DO_SPAWN, CALLBACK_SPAWN}};

    expect_failures(c, operations, COUNT_OF(operations), start_with_guest);
}

static struct guest *start_with_newcomer(struct client *c)
{
    private_server_start(c);
    private_register_job(c, JOB, 1, 0);
    return guest_start(c, proc_of(JOB, 0));
}

static void host_refuses_client(struct client *c)
{
    expect_failures(c, &(struct operation){DO_INIT, CALLBACK_CLIENT_CONNECTED2}, 1,
                    start_with_newcomer);
}

/* Starts two guests that have yet to call PMIx_Init. Each one's server object is its place in the
 * array. */
static void start_with_pair(struct client *c, struct guest *guests[2])
{
    private_server_start(c);
    private_register_nspace(c, JOB, 2, private_job_info(2, 0));
    for (pmix_rank_t rank = 0; rank < 2; rank++)
        private_register_client(c, proc_of(JOB, rank), geteuid(), getegid(), &guests[rank]);
    for (pmix_rank_t rank = 0; rank < 2; rank++)
        guests[rank] = guest_start(c, proc_of(JOB, rank));
}

static struct private_upcall *cause(struct client *c, struct guest *guests[2], pmix_rank_t rank,
                                    struct operation operation)
{
    guest_begin(guests[rank], operation.deed);

    struct private_upcall *upcall = private_take(c, operation.callback, guests[rank]);

    EXPECT_STRING(c, "the namespace in the upcall", upcall->proc.nspace, JOB);
    EXPECT_NUMBER(c, "the rank in the upcall", upcall->proc.rank, rank);
    EXPECT_TRUE(c, "the upcall has the client's registered object",
                upcall->object == (void *)&guests[rank]);
    return upcall;
}

static void serve(struct client *c, struct guest *guests[2], pmix_rank_t rank,
                  struct operation operation)
{
    private_answer(c, cause(c, guests, rank, operation), PMIX_SUCCESS);
    expect_status(c, HERE, deed_name(operation.deed), guest_result(guests[rank]), PMIX_SUCCESS);
}

static const struct operation connecting = {DO_INIT, CALLBACK_CLIENT_CONNECTED2};
static const struct operation aborting = {DO_ABORT, CALLBACK_ABORT};
static const struct operation finalizing = {DO_FINALIZE, CALLBACK_CLIENT_FINALIZED};

static void upcalls_in_order(struct client *c)
{
    const struct operation life[] = {connecting, aborting, finalizing};
    struct guest *guests[2];

    for (size_t i = 0; i < COUNT_OF(life); i++)
        private_offer(life[i].callback, PMIX_SUCCESS);
    start_with_pair(c, guests);
    for (size_t i = 0; i < COUNT_OF(life); i++) {
        serve(c, guests, 1, life[i]);
        serve(c, guests, 0, life[i]);
    }
    EXPECT_NUMBER(c, "further upcalls", private_upcalls_left(c), 0);
}

static void connect_holds_init(struct client *c)
{
    struct guest *guests[2];

    private_offer(connecting.callback, PMIX_SUCCESS);
    start_with_pair(c, guests);

    struct private_upcall *held = cause(c, guests, 0, connecting);

    EXPECT_TRUE(c, "the connect upcall has a callback to answer by", held->on_status);
    /* Serving another client's whole PMIx_Init gives the first time to return too early. */
    serve(c, guests, 1, connecting);
    EXPECT_TRUE(c, "PMIx_Init waits for the host's answer", !guest_has_result(guests[0]));
    private_answer(c, held, PMIX_SUCCESS);
    EXPECT_STATUS(c, guest_result(guests[0]), PMIX_SUCCESS);
}

static void start_with_connected_pair(struct client *c, struct guest *guests[2])
{
    private_offer(finalizing.callback, PMIX_SUCCESS);
    start_with_pair(c, guests);
    for (pmix_rank_t rank = 0; rank < 2; rank++)
        SETUP(c, guest_do(guests[rank], DO_INIT));
}

static void finalize_is_held(struct client *c)
{
    /* After this long, an OpenPMIx client's PMIx_Finalize stops waiting for its server. */
    enum { CLIENT_PATIENCE = 2 * MICROS_PER_SECOND };
    struct guest *guests[2];

    start_with_connected_pair(c, guests);

    const int64_t start = clock_micros();
    struct private_upcall *held = cause(c, guests, 0, finalizing);

    serve(c, guests, 1, finalizing);
    guest_dismiss(guests[1]);

    const bool has_returned = guest_has_result(guests[0]);

    if (has_returned && clock_micros() - start >= CLIENT_PATIENCE)
        check_skip(c, "the machine stalled for longer than PMIx_Finalize waits for any host");
    EXPECT_TRUE(c, "PMIx_Finalize waits for the host's answer", !has_returned);
    private_answer(c, held, PMIX_SUCCESS);
    EXPECT_STATUS(c, guest_result(guests[0]), PMIX_SUCCESS);
}

static void exit_is_no_finalize(struct client *c)
{
    struct guest *guests[2];

    start_with_connected_pair(c, guests);
    guest_dismiss(guests[0]);
    /* The server has seen the first socket close by the time that it has served the second. */
    serve(c, guests, 1, finalizing);
    EXPECT_NUMBER(c, "finalize upcalls for a client that only exited", private_upcalls_left(c), 0);
}

static void required_on_spawn(struct client *c)
{
    const struct directives *invented = required(flag(c, "harness.no-such-directive"));

    if (c->rank == 0)
        EXPECT_STATUS(c, spawn_apps(c, child_app(c, 1, ""), 1, invented).status,
                      PMIX_ERR_NOT_SUPPORTED);
}

static void must_not_start(struct client *c)
{
    check_stop(c, OUTCOME_FAIL, HERE, "a spawn with an unknown required directive", "no process",
               "this one");
}

/* A callback on another thread may race with the call's return, but one on this thread must have
 * run before it. */
static _Thread_local bool was_called_back;

static void on_status(pmix_status_t status, void *call)
{
    was_called_back = true;
    call_on_status(status, call);
}

static void on_value(pmix_status_t status, pmix_value_t *value, void *call)
{
    keep_value(value);
    on_status(status, call);
}

static void on_found(pmix_status_t status, pmix_pdata_t data[], size_t count, void *call)
{
    (void)data, (void)count;
    on_status(status, call);
}

static void on_results(pmix_status_t status, pmix_info_t *results, size_t count, void *call,
                       pmix_release_cbfunc_t release, void *release_context)
{
    was_called_back = true;
    call_on_results(status, results, count, call, release, release_context);
}

static void expect_later(struct client *c, const char *what, struct call *call,
                         pmix_status_t returned)
{
    const bool was_early = was_called_back;

    was_called_back = false;
    call_wait(call_started(call, returned));
    EXPECT_STRING(c, client_text(c, "the callback of %s", what),
                  was_early ? "within the call" : "not within the call", "not within the call");
}

static void get_later(struct client *c, const pmix_proc_t *proc, const char *key)
{
    struct call *call = call_create(c);

    expect_later(c, client_text(c, "PMIx_Get_nb for \"%s\"", key), call,
                 PMIx_Get_nb(proc, key, NULL, 0, on_value, call));
}

static void get_calls_back_later(struct client *c)
{
    const char *key = check_key(c, "card");
    const pmix_proc_t job = client_proc(c, PMIX_RANK_WILDCARD);

    SETUP(c, put_and_commit(key, U32_VALUE(c->rank)));
    get_later(c, &c->self, key);
    get_later(c, &job, PMIX_JOB_SIZE);
}

/* The library answers PMIX_PROCID without asking a datastore. */
static void own_id_calls_back_later(struct client *c)
{
    const pmix_proc_t job = client_proc(c, PMIX_RANK_WILDCARD);
    struct call *next = call_create(c);

    get_later(c, NULL, PMIX_PROCID);
    /* What the library's thread does after the callback is part of the check. */
    call_wait(call_started(next, PMIx_Get_nb(&job, PMIX_JOB_SIZE, NULL, 0, on_value, next)));
}

static void fence_calls_back_later(struct client *c)
{
    struct call *all = call_create(c);
    struct call *alone = call_create(c);

    expect_later(c, "PMIx_Fence_nb", all, PMIx_Fence_nb(NULL, 0, NULL, 0, on_status, all));
    expect_later(c, "PMIx_Fence_nb over the caller alone", alone,
                 PMIx_Fence_nb(&c->self, 1, NULL, 0, on_status, alone));
}

static void lookup_calls_back_later(struct client *c)
{
    static char *keys[] = {"server.unpublished", NULL};
    struct call *call = call_create(c);

    expect_later(c, "PMIx_Lookup_nb", call, PMIx_Lookup_nb(keys, NULL, 0, on_found, call));
}

/* `data` is the key. */
static void query_calls_back_later(struct client *c)
{
    pmix_query_t query = {.keys = (char *[]){(char *)c->check->data, NULL}};
    struct call *call = call_create(c);

    expect_later(c, "PMIx_Query_info_nb", call, PMIx_Query_info_nb(&query, 1, on_results, call));
}

#define ABSENT(name_, ...) \
    PRIVATE(name_, "SRV-01", absent_slots, ((const enum deed[]){__VA_ARGS__, DO_EXIT}))

static const struct node_map unsorted_map = {
    PRIVATE_HOSTNAME ",n10,n02,b7,n03,n01", "0;5;3,6;1;4;2",
    (const char *const[]){PRIVATE_HOSTNAME, "b7", "n01", "n02", "n03", "n10", "n02", NULL}};
static const struct node_map map_of_ranges = {
    PRIVATE_HOSTNAME ",n2,n1", "0;1-3;4-5",
    (const char *const[]){PRIVATE_HOSTNAME, "n2", "n2", "n2", "n1", "n1", NULL}};

static const struct client_check checks[] = {
    ABSENT("absent-slots", DO_PUBLISH, DO_LOOKUP, DO_UNPUBLISH, DO_SPAWN, DO_ALLOCATE,
           DO_CONTROL_JOB),
    ABSENT("absent-fence", DO_FENCE),
    ABSENT("absent-connect", DO_CONNECT),
    ABSENT("absent-disconnect", DO_DISCONNECT),
    ABSENT("absent-abort", DO_ABORT),
    ABSENT("absent-query", DO_QUERY),
    PRIVATE("absent-direct-modex", "DMODEX-03", absent_direct_modex, NULL),
    PRIVATE("done-at-once", "SRV-02", done_at_once, NULL),
    PRIVATE("error-returned", "SRV-03", host_fails_requests, NULL),
    PRIVATE("error-called-back", "SRV-03", host_fails_requests, "by callback"),
    PRIVATE("upcalls-in-order", "SRV-04 SRV-05", upcalls_in_order, NULL),
    PRIVATE("connect-holds-init", "SRV-04", connect_holds_init, NULL),
    PRIVATE("finalize-is-held", "SRV-05", finalize_is_held, NULL),
    PRIVATE("exit-is-no-finalize", "SRV-05", exit_is_no_finalize, NULL),
    PRIVATE("refusal-returned", "SRV-06", host_refuses_client, NULL),
    PRIVATE("refusal-called-back", "SRV-06", host_refuses_client, "by callback"),
    {.name = "required-on-spawn",
     .req = "SRV-07",
     .run = required_on_spawn,
     .child = must_not_start},
    {.name = "get-calls-back-later", .req = "SRV-08", .run = get_calls_back_later},
    {.name = "own-id-calls-back-later", .req = "SRV-08 JOB-09", .run = own_id_calls_back_later},
    {.name = "fence-calls-back-later", .req = "SRV-08", .run = fence_calls_back_later},
    {.name = "lookup-calls-back-later", .req = "SRV-08", .run = lookup_calls_back_later},
    {.name = "query-calls-back-later",
     .req = "SRV-08",
     .run = query_calls_back_later,
     .data = PMIX_QUERY_NAMESPACES},
    {.name = "abi-query-calls-back-later",
     .req = "SRV-08",
     .run = query_calls_back_later,
     .data = PMIX_QUERY_STABLE_ABI_VERSION},
    PRIVATE("other-user", "SRV-09", refuses_other_identity, NULL),
    PRIVATE("other-group", "SRV-09", refuses_other_identity, "group"),
    PRIVATE("empty-module", "SRV-10 INIT-04", serves_without_callbacks, NULL),
    PRIVATE("null-module", "SRV-10 INIT-04", serves_without_callbacks, "no module"),
    PRIVATE("map-method", "SRV-11", maps_name_their_method, NULL),
    PRIVATE("map-order", "SRV-11", maps_keep_order, &unsorted_map),
    PRIVATE("map-ranges", "SRV-11", maps_keep_order, &map_of_ranges),
    PRIVATE("map-long", "SRV-11", long_maps_keep_order, NULL),
    PRIVATE("deregistered-job", "SRV-12", forgets_deregistered_job, NULL),
    PRIVATE("resources", "SRV-13", shares_resources, NULL),
    PRIVATE("resource-overridden", "SRV-13", job_overrides_resource, NULL),
    PRIVATE("fence-waits-for-unstarted", "FENCE-09", fence_waits_for_unstarted, NULL),
    PRIVATE("unknown-job-fetched", "DMODEX-08", fetches_unknown_job, NULL),
    PRIVATE("deregistered-owner", "DMODEX-02", answers_for_deregistered_client, NULL),
    PRIVATE("init-after-deregistration", "INIT-01", admits_client_after_deregistration, NULL),
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "server", checks, COUNT_OF(checks));
}
