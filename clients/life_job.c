/* The job that runs in every scene, a tool, and the host's answers to them. */
#include "lib/expect.h"
#include "lib/latency.h"
#include "life.h"

#include <pmix_tool.h>
#include <pthread.h>
#include <stdatomic.h>

#define CARD "life.card"

/* Longer than the two seconds after which some releases give up. */
enum { STALL_SECONDS = 4 };

static enum stall stall;
static atomic_uint late_answers;

struct answer {
    bool is_late;
    pmix_op_cbfunc_t on_status;
    pmix_modex_cbfunc_t on_data;
    pmix_tool_connection_cbfunc_t on_tool;
    char *data;
    size_t size;
    void *context;
};

static void wait_out_stall(void)
{
    for (struct timespec left = {.tv_sec = STALL_SECONDS}; nanosleep(&left, &left) != 0;)
        continue;
}

/* Older releases expect the answer on their own thread. */
static void deliver(pmix_status_t unused, void *context)
{
    static pmix_proc_t tool = {.nspace = "life.tool"};
    struct answer *answer = context;

    (void)unused;
    if (answer->on_status)
        answer->on_status(PMIX_SUCCESS, answer->context);
    if (answer->on_data)
        answer->on_data(PMIX_SUCCESS, answer->data, answer->size, answer->context, free,
                        answer->data);
    if (answer->on_tool)
        answer->on_tool(PMIX_SUCCESS, &tool, answer->context);
    free(answer);
}

static void *deliver_late(void *answer)
{
    wait_out_stall();
    late_answers++;
    PMIx_server_deregister_resources(NULL, 0, deliver, answer);
    return NULL;
}

static pmix_status_t answer_with(struct answer answer)
{
    struct answer *copy = xmemdup(&answer, sizeof(answer));
    pthread_t thread;

    if (!answer.is_late)
        return PMIx_server_deregister_resources(NULL, 0, deliver, copy);
    if (pthread_create(&thread, NULL, deliver_late, copy) != 0)
        abort();
    pthread_detach(thread);
    return PMIX_SUCCESS;
}

static pmix_status_t on_connected(const pmix_proc_t *proc, void *object, pmix_info_t info[],
                                  size_t count, pmix_op_cbfunc_t done, void *context)
{
    (void)proc, (void)object, (void)info, (void)count;
    return done ? answer_with((struct answer){true, .on_status = done, .context = context})
                : PMIX_OPERATION_SUCCEEDED;
}

static pmix_status_t on_finalized(const pmix_proc_t *proc, void *object, pmix_op_cbfunc_t done,
                                  void *context)
{
    (void)proc, (void)object;
    return answer_with((struct answer){true, .on_status = done, .context = context});
}

/* The job has one node, whose data is therefore the whole result. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the library's prototype */
static pmix_status_t on_fence(const pmix_proc_t procs[], size_t proc_count,
                              const pmix_info_t info[], size_t count, char *data, size_t size,
                              pmix_modex_cbfunc_t done, void *context)
{
    (void)procs, (void)proc_count, (void)info, (void)count;
    return answer_with(
        (struct answer){.on_data = done, .data = data, .size = size, .context = context});
}

static void on_tool(pmix_info_t *info, size_t count, pmix_tool_connection_cbfunc_t done,
                    void *context)
{
    (void)info, (void)count;
    answer_with((struct answer){.on_tool = done, .context = context});
}

void offer_slots(enum stall chosen)
{
    pmix_server_module_t *module = private_module();

    stall = chosen;
    module->fence_nb = on_fence;
    module->tool_connected = on_tool;
    module->client_connected2 = stall == SLOW_CONNECT ? on_connected : NULL;
    module->client_finalized = stall == SLOW_FINALIZE ? on_finalized : NULL;
    setenv("PMIX_MCA_pmix_server_fence_localonly_opt", "0", 1);
}

static uint32_t app_of(const struct client *c, pmix_rank_t rank)
{
    return scene_of(c)->has_two_apps ? rank : 0;
}

static struct info_list job_info(struct client *c)
{
    const uint32_t apps = app_of(c, JOB_SIZE - 1) + 1;
    struct info_list info = private_job_info(JOB_SIZE, 0);
    struct info_list array = {0};

    info_add_u32(&info, PMIX_JOB_NUM_APPS, apps);
    for (uint32_t app = 0; app < apps; app++) {
        info_add_u32(&array, PMIX_APPNUM, app);
        info_add_u32(&array, PMIX_APP_SIZE, JOB_SIZE / apps);
        info_add_rank(&array, PMIX_APPLDR, app);
        info_add_string(&array, PMIX_WDIR, c->role);
        info_add_string(&array, PMIX_APP_ARGV, client_text(c, "app%u -v", app));
        info_add_list(&info, PMIX_APP_INFO_ARRAY, &array);
    }
    for (pmix_rank_t rank = 0; rank < JOB_SIZE; rank++) {
        info_add_rank(&array, PMIX_RANK, rank);
        info_add_u32(&array, PMIX_APPNUM, app_of(c, rank));
        info_add_u16(&array, PMIX_LOCAL_RANK, rank);
        info_add_u16(&array, PMIX_NODE_RANK, rank);
        info_add_u32(&array, PMIX_REINCARNATION, 0);
        info_add_string(&array, PMIX_PROCDIR, c->role);
        info_add_list(&info, PMIX_PROC_INFO_ARRAY, &array);
    }
    if (scene_of(c)->model)
        info_add_string(&info, PMIX_PROGRAMMING_MODEL, scene_of(c)->model);
    return info;
}

/* As a launcher does, has the library collect the variables of the job's programming model. */
static struct info_list collect_variables(struct client *c, const pmix_nspace_t nspace)
{
    struct directives *request =
        directive(c, flag(c, PMIX_SETUP_APP_ENVARS), PMIX_PROGRAMMING_MODEL,
                  STRING_VALUE(scene_of(c)->model));
    struct call *call = call_create(c);
    struct info_list collected = {0};

    call_started(call, PMIx_server_setup_application(nspace, request->items, request->count,
                                                     call_on_setup, call));
    expect_status(c, HERE, "PMIx_server_setup_application", call_wait(call), PMIX_SUCCESS);
    info_add_attrs(&collected, call_results(call));
    return collected;
}

void register_job(struct client *c)
{
    const pmix_proc_t job = proc_of(LIFE_JOB, PMIX_RANK_WILDCARD);
    struct info_list setup =
        scene_of(c)->model ? collect_variables(c, job.nspace) : (struct info_list){0};

    private_register_nspace(c, LIFE_JOB, JOB_SIZE, job_info(c));
    if (setup.count)
        expect_status(c, HERE, "PMIx_server_setup_local_support",
                      settled(PMIx_server_setup_local_support(job.nspace, setup.items, setup.count,
                                                              NULL, NULL)),
                      PMIX_SUCCESS);
    info_list_free(&setup);
    for (pmix_rank_t rank = 0; rank < JOB_SIZE; rank++)
        private_register_client(c, proc_of(LIFE_JOB, rank), geteuid(), getegid(), NULL);
}

static bool is_affected(const struct client *c, pmix_rank_t rank)
{
    return rank != 0 || !scene_of(c)->spares_first_rank;
}

static pmix_status_t initialize(struct client *c, const void *argument)
{
    const struct scene *scene = scene_of(c);
    const pmix_rank_t rank = *(const pmix_rank_t *)argument;

    if (is_affected(c, rank)) {
        edit_environment(scene->rank_env);
        if (scene->before_init)
            scene->before_init(c);
    }

    const struct directives *info = scene->gives_uri ? constant_uri(c) : NULL;
    const pmix_status_t status = PMIx_Init(&c->self, (pmix_info_t *)items_of(info), count_of(info));

    c->nspace = LIFE_JOB;
    c->rank = rank;
    latency_send_at_once();
    return status;
}

static pmix_value_t card_of(struct client *c, pmix_rank_t rank)
{
    const size_t size = scene_of(c)->card_size ? scene_of(c)->card_size : 1;

    return BYTES_VALUE(memset(client_keep(c, size), 'a' + (int)rank, size), size);
}

static pmix_status_t exchange(struct client *c, const void *unused)
{
    const pmix_rank_t peer = (c->rank + 1) % JOB_SIZE;
    const pmix_proc_t self = proc_of(LIFE_JOB, c->rank);

    (void)unused;
    if (scene_of(c)->after_init && is_affected(c, c->rank))
        scene_of(c)->after_init(c);
    EXPECT_TRUE(c, "PMIx_Init gives the registered identity",
                strcmp(c->self.nspace, self.nspace) == 0 && c->self.rank == self.rank);
    EXPECT_STATUS(c, put_and_commit(CARD, card_of(c, c->rank)), PMIX_SUCCESS);
    EXPECT_STATUS(c, fence_collecting(c), PMIX_SUCCESS);
    EXPECT_VALUE(c, "the peer's value", get(c, peer, CARD, NULL), card_of(c, peer));
    EXPECT_VALUE(c, "the job's size", get(c, PMIX_RANK_WILDCARD, PMIX_JOB_SIZE, NULL),
                 U32_VALUE(JOB_SIZE));
    EXPECT_VALUE(c, "the local rank", get(c, c->rank, PMIX_LOCAL_RANK, NULL), U16_VALUE(c->rank));
    return PMIX_SUCCESS;
}

static void hold_library_thread(pmix_status_t status, void *context)
{
    (void)status, (void)context;
    wait_out_stall();
}

static struct guest *start_rank(struct client *c, pmix_rank_t rank)
{
    return guest_start(c, proc_of(LIFE_JOB, rank));
}

/* Ranks connect one at a time, unless the scene is about how long that takes. */
void start_ranks(struct client *c, struct guest *ranks[JOB_SIZE])
{
    const bool together = stall == SLOW_CONNECT || stall == BUSY_SERVER;

    for (pmix_rank_t rank = 0; rank < JOB_SIZE; rank++)
        ranks[rank] = start_rank(c, rank);
    if (stall == BUSY_SERVER)
        SETUP(c, PMIx_server_deregister_resources(NULL, 0, hold_library_thread, NULL));
    for (pmix_rank_t rank = 0; rank < JOB_SIZE; rank++) {
        guest_begin_part(ranks[rank], initialize, &rank, sizeof(rank));
        if (!together)
            expect_status(c, HERE, "PMIx_Init", guest_result(ranks[rank]), PMIX_SUCCESS);
    }
    if (together)
        expect_status(c, HERE, "PMIx_Init", guests_result(ranks, JOB_SIZE), PMIX_SUCCESS);
}

/* The rank may be refused, or go on alone, but has to return. */
static void try_to_connect(struct client *c)
{
    const pmix_rank_t rank = 0;
    struct guest *guest = start_rank(c, rank);

    if (guest_run(guest, initialize, &rank, sizeof(rank)) == PMIX_SUCCESS)
        expect_status(c, HERE, "PMIx_Finalize", guest_do(guest, DO_FINALIZE), PMIX_SUCCESS);
    guest_dismiss(guest);
}

void run_job(struct client *c)
{
    struct guest *ranks[JOB_SIZE];

    if (scene_of(c)->may_not_connect) {
        try_to_connect(c);
        return;
    }
    start_ranks(c, ranks);
    for (size_t i = 0; i < JOB_SIZE; i++)
        guest_begin_part(ranks[i], exchange, NULL, 0);
    SETUP(c, guests_result(ranks, JOB_SIZE));
    for (size_t i = 0; i < JOB_SIZE; i++)
        guest_begin(ranks[i], DO_FINALIZE);
    expect_status(c, HERE, "PMIx_Finalize", guests_result(ranks, JOB_SIZE), PMIX_SUCCESS);
    if (stall == SLOW_FINALIZE)
        EXPECT_NUMBER(c, "the host's answers when PMIx_Finalize returns", late_answers, JOB_SIZE);
    for (size_t i = 0; i < JOB_SIZE; i++)
        guest_dismiss(ranks[i]);
}

static pmix_status_t attach(struct client *c, const void *unused)
{
    struct directives *way =
        scene_has_flag(c, PMIX_SERVER_SYSTEM_SUPPORT)
            ? flag(c, PMIX_CONNECT_TO_SYSTEM)
            : directive(c, NULL, PMIX_SERVER_PIDINFO, VALUE(PMIX_PID, pid, getppid()));

    (void)unused;
    edit_environment("PMIX_NAMESPACE PMIX_RANK PMIX_SERVER_URI* PMIX_GDS_MODULE");
    directive(c, way, PMIX_SERVER_TMPDIR, STRING_VALUE(server_folder(c)));
    directive(c, way, PMIX_SYSTEM_TMPDIR, STRING_VALUE(system_folder(c)));
    expect_status(c, HERE, "PMIx_tool_init", PMIx_tool_init(&c->self, way->items, way->count),
                  PMIX_SUCCESS);
    EXPECT_STRING(c, "the tool's namespace", c->self.nspace, "life.tool");
    return PMIx_tool_finalize();
}

void attach_tool(struct client *c)
{
    struct guest *tool = start_rank(c, 0);

    expect_status(c, HERE, "PMIx_tool_finalize", guest_run(tool, attach, NULL, 0), PMIX_SUCCESS);
    guest_dismiss(tool);
}
