/* The host of a shape: its server, its query slot, and the order of its calls. */
#include "lib/expect.h"
#include "shapes.h"

#include <pthread.h>

/* Attributes from 5.0.7 on */
#define QUERY_RESOLVE_PEERS "pmix.qry.peers"
#define QUERY_RESOLVE_NODE "pmix.qry.node"

enum { MANY_JOBS = 100 };

static const struct model *hosted;

struct answer {
    pmix_info_cbfunc_t done;
    void *context;
    struct info_list results;
};

static void release_answer(void *context)
{
    struct answer *answer = context;

    info_list_free(&answer->results);
    free(answer);
}

static void *send_answer(void *context)
{
    struct answer *answer = context;

    answer->done(answer->results.count ? PMIX_SUCCESS : PMIX_ERR_NOT_SUPPORTED,
                 answer->results.items, answer->results.count, answer->context, release_answer,
                 answer);
    return NULL;
}

static const char *qualifier(const pmix_query_t *query, const char *key)
{
    for (size_t i = 0; i < query->nqual; i++) {
        const pmix_value_t *value = &query->qualifiers[i].value;

        if (strcmp(query->qualifiers[i].key, key) == 0 && value->type == PMIX_STRING &&
            value->data.string)
            return value->data.string;
    }
    return "";
}

/* The host knows only the modelled job, and leaves other questions to the library. */
static void resolve(struct info_list *results, const pmix_query_t *query)
{
    if (strcmp(qualifier(query, PMIX_NSPACE), hosted->nspace) != 0)
        return;
    if (strcmp(query->keys[0], QUERY_RESOLVE_NODE) == 0)
        info_add_string(results, QUERY_RESOLVE_NODE, hosted->node_list);
    if (strcmp(query->keys[0], QUERY_RESOLVE_PEERS) != 0)
        return;

    pmix_proc_t *procs = xcalloc(hosted->size, sizeof(*procs));
    pmix_data_array_t array = {.type = PMIX_PROC, .array = procs};

    for (pmix_rank_t rank = 0; rank < hosted->size; rank++) {
        if (strcmp(hosted->hosts[hosted->node_of[rank]], qualifier(query, PMIX_HOSTNAME)) == 0)
            procs[array.size++] = proc_of(hosted->nspace, rank);
    }
    if (array.size)
        info_add(results, QUERY_RESOLVE_PEERS, &array, PMIX_DATA_ARRAY);
    free(procs);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the library's prototype */
static pmix_status_t on_query(pmix_proc_t *asker, pmix_query_t *queries, size_t count,
                              pmix_info_cbfunc_t done, void *context)
{
    pthread_t thread;

    (void)asker;
    if (hosted->shape->query == QUERY_REFUSES || count != 1)
        return PMIX_ERR_NOT_SUPPORTED;

    struct answer *answer = xcalloc(1, sizeof(*answer));

    *answer = (struct answer){.done = done, .context = context};
    if (hosted->shape->query == QUERY_ANSWERS)
        resolve(&answer->results, queries);
    if (pthread_create(&thread, NULL, send_answer, answer) != 0)
        abort();
    pthread_detach(thread);
    return PMIX_SUCCESS;
}

static void start_server(const struct model *model)
{
    struct client *c = model->c;
    struct info_list settings = private_server_settings(c);

    hosted = model;
    for (size_t i = 0; i < settings.count; i++) {
        char **name = &settings.items[i].value.data.string;

        if (strcmp(settings.items[i].key, PMIX_HOSTNAME) == 0) {
            free(*name);
            *name = must_have(strdup(model->shape->goes_by_alias ? model_alias(model, model->home)
                                                                 : model->hosts[model->home]));
        }
    }
    if (model->shape->setting)
        putenv(client_adopt(c, must_have(strdup(model->shape->setting))));
    if (model->shape->query != QUERY_ABSENT)
        private_module()->query = on_query;
    expect_setup(c, HERE, "PMIx_server_init", private_server_init(c, private_module(), settings));
}

/* Frees `info`. */
static void register_job(const struct model *model, int local, struct info_list info)
{
    struct client *c = model->c;
    const pmix_proc_t job = proc_of(model->nspace, PMIX_RANK_WILDCARD);
    struct call *call = model->shape->history == REGISTERED_WITH_CALLBACK ? call_create(c) : NULL;

    expect_setup(c, HERE, "copying the job's data", info.status);

    pmix_status_t status = PMIx_server_register_nspace(job.nspace, local, info.items, info.count,
                                                       call ? call_on_status : NULL, call);

    if (call)
        status = call_wait(call_started(call, status));
    info_list_free(&info);
    expect_status(c, HERE, "registering the job", settled(status), PMIX_SUCCESS);
}

static int local_size(const struct model *model)
{
    return (int)model_local_size(model, model->home);
}

static void register_model(const struct model *model)
{
    register_job(model, local_size(model), model_info(model));
}

static void register_clients(const struct model *model, pmix_rank_t first, pmix_rank_t end)
{
    for (pmix_rank_t rank = first; rank < end; rank++) {
        if (model->node_of[rank] == model->home)
            private_register_client(model->c, proc_of(model->nspace, rank), geteuid(), getegid(),
                                    NULL);
    }
}

static void register_other_job(const struct model *model)
{
    struct info_list info = {0};

    info_add_u32(&info, PMIX_SESSION_ID, SESSION_ID);
    info_add_u32(&info, PMIX_JOB_SIZE, 1);
    info_add_string(&info, PMIX_NODE_MAP, model->hosts[model->home]);
    info_add_string(&info, PMIX_PROC_MAP, "0");
    private_register_nspace(model->c, OTHER_JOB, 1, info);
    private_register_client(model->c, proc_of(OTHER_JOB, 0), geteuid(), getegid(), NULL);
}

static void run_rank(const struct model *model, pmix_rank_t rank)
{
    struct guest *guest = guest_connect(model->c, proc_of(model->nspace, rank));

    SETUP(model->c, guest_do(guest, DO_FINALIZE));
    guest_dismiss(guest);
}

static void register_and_remove(struct client *c, const char *nspace)
{
    struct shape *shape = client_keep(c, sizeof(*shape));

    *shape = (struct shape){.nspace = nspace, .hosts = "south,middle", .ranks = "3;0,1,2"};
    register_model(model_of(c, shape));
    PMIx_server_deregister_nspace(proc_of(nspace, 0).nspace, NULL, NULL);
}

static void register_with_nodata(const struct model *model, struct info_list info, bool value)
{
    info_add_bool(&info, PMIX_REGISTER_NODATA, value);
    register_job(model, local_size(model), info);
}

void host_model(const struct model *model)
{
    const enum history history = model->shape->history;
    const pmix_rank_t neighbour = model->reader - 1;

    start_server(model);
    register_other_job(model);
    for (uint32_t i = 0; history == REGISTERED_AFTER_MANY_JOBS && i < MANY_JOBS; i++)
        register_and_remove(model->c, client_text(model->c, "shapes.earlier%u", i));
    if (history == REGISTERED_AFTER_NAMESAKE)
        register_and_remove(model->c, model->nspace);
    if (history == REGISTERED_AFTER_NODATA)
        register_with_nodata(model, (struct info_list){0}, true);
    if (history == REGISTERED_TWICE)
        register_model(model);
    if (history == REGISTERED_AFTER_CLIENTS)
        register_clients(model, 0, model->size);

    if (history == REGISTERED_WITH_NODATA_OFF)
        register_with_nodata(model, model_info(model), false);
    else
        register_model(model);

    if (history == REGISTERED_BEFORE_LATE_CLIENT) {
        register_clients(model, 0, model->reader);
        run_rank(model, neighbour);
        register_clients(model, model->reader, model->size);
    } else if (history != REGISTERED_AFTER_CLIENTS) {
        register_clients(model, 0, model->size);
    }
    if (history == REGISTERED_AGAIN_IN_USE) {
        run_rank(model, neighbour);
        register_model(model);
    }
}
