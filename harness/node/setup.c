#include "node/setup.h"

#include "node/job_info.h"
#include "node/node.h"
#include "node/server.h"
#include "node/threads.h"
#include "value/names.h"
#include "wire/record.h"

struct preparation {
    uint32_t job;
    struct info_list request; /* the library borrows it until it calls back */
    pmix_status_t status;
    bool has_fabric_data;
    pmix_data_buffer_t result; /* a count, then that many pmix_info_t; empty if there are none */
};

static void add_fabric_request(struct info_list *request)
{
    struct info_list fabric = {0};
    const size_t endpoints = 1;

    info_add_string(&fabric, PMIX_ALLOC_FABRIC_ID, NET_TEST_FABRIC_ID);
    info_add(&fabric, PMIX_ALLOC_FABRIC_ENDPTS, &endpoints, PMIX_SIZE);
    info_add_bool(&fabric, PMIX_ALLOC_FABRIC_SEC_KEY, true);
    info_add_list(request, PMIX_ALLOC_FABRIC, &fabric);
}

/* The library always adds its PMIX_MCA_ variables; anything else is a fabric component's. */
static bool has_fabric_data(const pmix_info_t info[], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (info[i].value.type != PMIX_ENVAR)
            return true;
    }
    return false;
}

static void finish_preparation(void *context)
{
    struct preparation *preparation = context;
    const struct bytes result = {preparation->result.base_ptr, preparation->result.bytes_used};
    const pmix_status_t fabric =
        preparation->has_fabric_data ? PMIX_SUCCESS : PMIX_ERR_NOT_AVAILABLE;

    if (library_accepted("PMIx_server_setup_application", preparation->status))
        node_send(&(struct message){.type = MSG_JOB_PREPARED,
                                    .job = preparation->job,
                                    .answer = {.status = fabric, .data = result}});
    free(preparation->result.base_ptr);
    info_list_free(&preparation->request);
    free(preparation);
}

/* Library thread. */
static void on_application_set_up(pmix_status_t status, pmix_info_t info[], size_t count,
                                  void *context, pmix_op_cbfunc_t release, void *release_context)
{
    struct preparation *preparation = context;
    int32_t items = (int32_t)count;

    if (status == PMIX_SUCCESS && items)
        status = PMIx_Data_pack(NULL, &preparation->result, &items, 1, PMIX_INT32);
    if (status == PMIX_SUCCESS && items)
        status = PMIx_Data_pack(NULL, &preparation->result, info, items, PMIX_INFO);
    preparation->status = status;
    preparation->has_fabric_data = status == PMIX_SUCCESS && has_fabric_data(info, count);
    if (release)
        release(PMIX_SUCCESS, release_context);
    run_on_loop(finish_preparation, preparation);
}

void setup_application(const struct message *message)
{
    struct preparation *preparation = xcalloc(1, sizeof(*preparation));
    struct info_list *request = &preparation->request;

    pmix_nspace_t nspace;

    preparation->job = message->job;
    if (!node_has_habit(HABIT_SETS_UP_APPLICATION)) {
        finish_preparation(preparation);
        return;
    }
    nspace_load(nspace, message->description.spec.nspace);

    /* The fabric request goes first: some components look for it nowhere else. */
    if (message->description.spec.net_test)
        add_fabric_request(request);
    job_info_add_maps(request, &message->description.spec);

    const pmix_status_t status = PMIx_server_setup_application(
        nspace, request->items, request->count, on_application_set_up, preparation);

    if (status != PMIX_SUCCESS) {
        preparation->status = status;
        finish_preparation(preparation);
    }
}

static struct info_list unpack_setup(struct bytes setup)
{
    struct info_list list = {0};
    int32_t items = 0;
    int32_t one = 1;

    if (!setup.size)
        return list;

    char *copy = xmemdup(setup.data, setup.size);
    pmix_data_buffer_t buffer = {copy, copy + setup.size, copy, setup.size, setup.size};

    list.status = PMIx_Data_unpack(NULL, &buffer, &items, &one, PMIX_INT32);
    if (list.status == PMIX_SUCCESS) {
        list.count = (size_t)items;
        list.items = xcalloc(list.count, sizeof(*list.items));
        list.status = PMIx_Data_unpack(NULL, &buffer, list.items, &items, PMIX_INFO);
    }
    free(copy);
    return list;
}

static void describe_fabric_to_ranks(struct job *job, bool granted)
{
    const pmix_proc_t whole = job_proc(job, PMIX_RANK_WILDCARD);
    pmix_value_t *key = granted ? server_lookup(&whole, PMIX_CREDENTIAL) : NULL;

    env_set(&job->env, ENV_NET_TEST, granted ? NET_TEST_GRANTED : NET_TEST_NO_COMPONENT);
    if (key && key->type == PMIX_STRING && key->data.string)
        env_set(&job->env, ENV_NET_KEY, key->data.string);
    value_free(key);
}

/* Up to 5.0.6, pnet/opa applies all its data, and then returns the status that ended its reading.
 * Taken as an error, that would fail every run on a machine with an Omni-Path adapter. */
static pmix_status_t apply_setup(const pmix_proc_t *job, const struct info_list *setup)
{
    const pmix_status_t status =
        PMIx_server_setup_local_support(job->nspace, setup->items, setup->count, NULL, NULL);
    const bool read_to_end = status == PMIX_ERR_UNPACK_READ_PAST_END_OF_BUFFER &&
                             has_fabric_data(setup->items, setup->count);

    if (read_to_end)
        node_warn("PMIx_server_setup_local_support gave PMIX_ERR_UNPACK_READ_PAST_END_OF_BUFFER, "
                  "as this library's Omni-Path component does when it has succeeded");
    return read_to_end ? PMIX_SUCCESS : status;
}

bool setup_local_support(struct job *job, struct bytes setup)
{
    const pmix_proc_t whole = job_proc(job, PMIX_RANK_WILDCARD);
    struct info_list info = unpack_setup(setup);
    const bool applied =
        library_accepted("unpacking the application's set-up", info.status) &&
        (!node_has_habit(HABIT_SETS_UP_APPLICATION) ||
         library_accepted("PMIx_server_setup_local_support", apply_setup(&whole, &info)));

    if (applied && job->spec.net_test)
        describe_fabric_to_ranks(job, has_fabric_data(info.items, info.count));
    info_list_free(&info);
    return applied;
}
