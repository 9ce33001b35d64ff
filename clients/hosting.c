/* The functions that a host calls, each on a private server: preparing jobs, inventory and
 * resources here, and output, attributes and resource usage in the other files. */
#include "hosting.h"

#include "lib/inbox.h"
#include "lib/newer.h"

static void inventory(struct client *c)
{
    struct call *collection = call_create(c);
    struct call *delivery = call_create(c);
    struct info_list collected = {0};

    private_server_start(c);
    EXPECT_STATUS(c,
                  call_wait(call_started(collection, PMIx_server_collect_inventory(
                                                         NULL, 0, call_on_results, collection))),
                  PMIX_SUCCESS);
    info_add_attrs(&collected, call_results(collection));
    info_add_string(&collected, PMIX_HOSTNAME, "there");
    EXPECT_STATUS(c,
                  call_wait(call_started(
                      delivery, PMIx_server_deliver_inventory(collected.items, collected.count,
                                                              NULL, 0, call_on_status, delivery))),
                  PMIX_SUCCESS);
    EXPECT_STATUS(c,
                  settled(PMIx_server_deliver_inventory(collected.items, collected.count, NULL, 0,
                                                        NULL, NULL)),
                  PMIX_SUCCESS);
    EXPECT_STRING(c, "the host's own entry", collected.items[collected.count - 1].value.data.string,
                  "there");
    info_list_free(&collected);
    finish_server(c, NULL);
}

struct harvest {
    const char *key;
    const char *model; /* or NULL */
    const char *variable;
};

static const char *harvested(const struct attrs *setup, const char *variable)
{
    for (const struct attr *it = setup->items; it < setup->items + setup->count; it++) {
        if (it->type == PMIX_ENVAR && strcmp(attrs_string(&it->items, MEMBER_NAME), variable) == 0)
            return attrs_string(&it->items, MEMBER_VALUE);
    }
    return "not harvested";
}

/* With the keys that a programming model's component reads. */
static void register_described_job(struct client *c)
{
    struct info_list job = private_job_info(1, 0);
    struct info_list app = {0};
    struct info_list proc = {0};

    info_add_u32(&job, PMIX_JOB_NUM_APPS, 1);
    info_add_u32(&job, PMIX_LOCAL_SIZE, 1);
    info_add_u32(&app, PMIX_APPNUM, 0);
    info_add_u32(&app, PMIX_APP_SIZE, 1);
    info_add_rank(&app, PMIX_APPLDR, 0);
    info_add_string(&app, PMIX_WDIR, c->role);
    info_add_string(&app, PMIX_APP_ARGV, "program argument");
    info_add_list(&job, PMIX_APP_INFO_ARRAY, &app);
    info_add_rank(&proc, PMIX_RANK, 0);
    info_add_u32(&proc, PMIX_APPNUM, 0);
    info_add_u16(&proc, PMIX_LOCAL_RANK, 0);
    info_add_u16(&proc, PMIX_NODE_RANK, 0);
    info_add_u32(&proc, PMIX_REINCARNATION, 0);
    info_add_string(&proc, PMIX_PROCDIR, c->role);
    info_add_list(&job, PMIX_PROC_INFO_ARRAY, &proc);
    private_register_nspace(c, JOB, 1, job);
    private_register_client(c, proc_of(JOB, 0), geteuid(), getegid(), NULL);
}

static void sets_up_application(struct client *c)
{
    const struct harvest *harvest = c->check->data;
    const pmix_nspace_t nspace = JOB;
    struct call *call = call_create(c);
    struct info_list data = {0};

    setenv(harvest->variable, "a=b:c", 1);
    setenv("UNRELATED", "secret", 1);
    setenv("HOME", c->role, 1);
    private_server_start(c);

    struct info_list request = private_job_info(1, 0);

    info_add_bool(&request, harvest->key, true);
    if (harvest->model)
        info_add_string(&request, PMIX_PROGRAMMING_MODEL, harvest->model);
    expect_status(c, HERE, "PMIx_server_setup_application",
                  call_wait(call_started(call, PMIx_server_setup_application(nspace, request.items,
                                                                             request.count,
                                                                             call_on_setup, call))),
                  PMIX_SUCCESS);
    info_list_free(&request);
    EXPECT_STRING(c, "an unrelated variable", harvested(call_results(call), "UNRELATED"),
                  "not harvested");
    EXPECT_STRING(c, harvest->variable, harvested(call_results(call), harvest->variable), "a=b:c");
    register_described_job(c);
    info_add_attrs(&data, call_results(call));
    EXPECT_STATUS(
        c, settled(PMIx_server_setup_local_support(nspace, data.items, data.count, NULL, NULL)),
        PMIX_SUCCESS);
    info_list_free(&data);

    struct guest *guest = guest_connect(c, proc_of(JOB, 0));

    EXPECT_STATUS(c, guest_do(guest, DO_FINALIZE), PMIX_SUCCESS);
    finish_server(c, guest);
}

/* The environment has been prepared for another process before. */
static void prepares_fork(struct client *c)
{
    const pmix_proc_t procs[] = {proc_of("other", 0), proc_of(JOB, 1)};
    struct words env = {0};
    char **fresh = NULL;

    private_server_start(c);
    private_register_job(c, "other", 1, 0);
    private_register_job(c, JOB, 2, 0);
    words_add(&env, "PMIX_RANKING=kept");
    for (size_t i = 0; i < COUNT_OF(procs); i++)
        EXPECT_STATUS(c, PMIx_server_setup_fork(&procs[i], &env.items), PMIX_SUCCESS);
    EXPECT_STATUS(c, PMIx_server_setup_fork(&procs[1], &fresh), PMIX_SUCCESS);
    for (env.count = 0; env.items[env.count];)
        env.count++;
    EXPECT_STRING(c, "the host's own variable", env_get(&env, "PMIX_RANKING"), "kept");
    for (char **entry = client_adopt(c, fresh); *entry; entry++) {
        const size_t length = strcspn(client_adopt(c, *entry), "=");
        const char *name = client_text(c, "%.*s", (int)length, *entry);

        EXPECT_STRING(c, name, env_get(&env, name), *entry + length + 1);
    }
    words_free(&env);
    finish_server(c, NULL);
}

static void change_resource(struct client *c, __typeof__(PMIx_server_register_resources) *change,
                            const char *key, uint32_t number)
{
    struct call *call = call_create(c);

    expect_status(
        c, HERE, client_text(c, "changing the resource %s", key),
        call_wait(call_started(call, change(directive(c, NULL, key, U32_VALUE(number))->items, 1,
                                            call_on_status, call))),
        PMIX_SUCCESS);
}

/* If `data` is set, the resource that goes has been registered twice. */
static void deregisters_resource(struct client *c)
{
    const pmix_proc_t job = proc_of(JOB, PMIX_RANK_WILDCARD);

    private_server_start(c);
    change_resource(c, PMIx_server_register_resources, "private.gone", 1);
    change_resource(c, PMIx_server_register_resources, "private.gone.not", 2);
    if (c->check->data)
        change_resource(c, PMIx_server_register_resources, "private.gone", 3);
    change_resource(c, PMIx_server_deregister_resources, "private.gone", 0);
    private_register_job(c, JOB, 1, 0);

    struct guest *guest = guest_connect(c, proc_of(JOB, 0));

    EXPECT_VALUE(c, "the other resource", guest_get(guest, job, "private.gone.not"), U32_VALUE(2));
    guest_begin_get(guest, DO_GET_IMMEDIATE, job, "private.gone");
    expect_error(c, HERE, "reading the deregistered resource", guest_result(guest));
    SETUP(c, guest_do(guest, DO_FINALIZE));
    finish_server(c, guest);
}

static struct info_list node_resource(const char *hostname, const char *device)
{
    struct info_list node = {0};
    struct info_list list = {0};

    info_add_string(&node, PMIX_HOSTNAME, hostname);
    info_add_string(&node, PMIX_FABRIC_DEVICE_NAME, device);
    info_add_list(&list, PMIX_NODE_INFO_ARRAY, &node);
    return list;
}

static pmix_status_t read_device(struct client *c, const void *unused)
{
    (void)unused;
    EXPECT_VALUE(
        c, "the device of the node that was not named",
        get(c, PMIX_RANK_WILDCARD, PMIX_FABRIC_DEVICE_NAME,
            directive(c, flag(c, PMIX_NODE_INFO), PMIX_HOSTNAME, STRING_VALUE(PRIVATE_HOSTNAME))),
        STRING_VALUE("fab0"));
    return PMIx_Finalize(NULL, 0);
}

static void deregisters_device(struct client *c)
{
    private_server_start(c);

    struct info_list nodes[] = {node_resource(PRIVATE_HOSTNAME, "fab0"),
                                node_resource("there", "fab1")};

    for (size_t i = 0; i < COUNT_OF(nodes); i++)
        SETUP(c, settled(PMIx_server_register_resources(nodes[i].items, 1, NULL, NULL)));
    EXPECT_STATUS(c, settled(PMIx_server_deregister_resources(nodes[1].items, 1, NULL, NULL)),
                  PMIX_SUCCESS);
    for (size_t i = 0; i < COUNT_OF(nodes); i++)
        info_list_free(&nodes[i]);
    private_register_job(c, JOB, 1, 1);

    struct guest *guest = guest_connect(c, proc_of(JOB, 0));

    SETUP(c, guest_run(guest, read_device, NULL, 0));
    finish_server(c, guest);
}

enum { LARGE_SET = 1000 };

static struct inbox *set_events;

static pmix_status_t listen_for_sets(struct client *c, const void *unused)
{
    (void)unused;
    set_events = listen_for_any(
        c, (const pmix_status_t[]){PMIX_PROCESS_SET_DEFINE, PMIX_PROCESS_SET_DELETE}, 2, NULL);
    flush_server();
    return PMIX_SUCCESS;
}

static pmix_status_t expect_set_event(struct client *c, const void *argument)
{
    const size_t members = *(const size_t *)argument;
    const struct received *event = inbox_take(set_events, NULL);

    EXPECT_STATUS(c, event->code, members ? PMIX_PROCESS_SET_DEFINE : PMIX_PROCESS_SET_DELETE);
    EXPECT_ATTR(c, &event->info, PMIX_PSET_NAME, STRING_VALUE("set"));
    if (members)
        EXPECT_NUMBER(c, "the number of members",
                      (int64_t)attrs_items(&event->info, PMIX_PSET_MEMBERS)->count,
                      (int64_t)members);
    return PMIX_SUCCESS;
}

static void redefines_set(struct client *c)
{
    static const size_t sizes[] = {1, 0, LARGE_SET, 0};
    pmix_proc_t *members = client_keep(c, LARGE_SET * sizeof(*members));
    char name[] = "set";

    for (pmix_rank_t rank = 0; rank < LARGE_SET; rank++)
        members[rank] = proc_of(JOB, rank);
    private_server_start(c);
    private_register_job(c, JOB, 1, 0);

    struct guest *guest = guest_connect(c, members[0]);

    SETUP(c, guest_run(guest, listen_for_sets, NULL, 0));
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        SETUP(c, settled(sizes[i] ? PMIx_server_define_process_set(members, sizes[i], name)
                                  : PMIx_server_delete_process_set(name)));
        guest_run(guest, expect_set_event, &sizes[i], sizeof(sizes[i]));
    }
    SETUP(c, guest_do(guest, DO_FINALIZE));
    finish_server(c, guest);
}

static void collects_job_info(struct client *c)
{
    pmix_status_t (*const collect)(pmix_proc_t *, size_t, pmix_data_buffer_t *) =
        NEWER(c, PMIx_server_collect_job_info, pmix_status_t, pmix_proc_t *, size_t,
              pmix_data_buffer_t *);
    pmix_proc_t procs[] = {proc_of("first.job", 0), proc_of("first.job", 1),
                           proc_of("second.job", PMIX_RANK_WILDCARD)};
    pmix_data_buffer_t buffer = {0};

    private_server_start(c);
    private_register_job(c, procs[0].nspace, 2, 0);
    private_register_job(c, procs[2].nspace, 1, 1);
    EXPECT_STATUS(c, collect(procs, COUNT_OF(procs), &buffer), PMIX_SUCCESS);
    client_adopt(c, buffer.base_ptr);
    for (size_t i = 0; i < COUNT_OF(procs); i++)
        EXPECT_TRUE(c, client_text(c, "the data names %s", procs[i].nspace),
                    buffer.base_ptr && memmem(buffer.base_ptr, buffer.bytes_used, procs[i].nspace,
                                              strlen(procs[i].nspace)));
    finish_server(c, NULL);
}

struct parcel {
    size_t size;
    char bytes[LARGEST_PART_ARGUMENT / 2];
};

static pmix_status_t unpack_parcel(struct client *c, const void *argument)
{
    const struct parcel *parcel = argument;
    pmix_data_buffer_t buffer = {0};
    char *text = NULL;
    int32_t count = 1;

    SETUP(c, PMIx_Data_embed(&buffer, &(pmix_byte_object_t){(char *)parcel->bytes, parcel->size}));
    client_adopt(c, buffer.base_ptr);
    EXPECT_STATUS(c,
                  PMIx_Data_unpack(&(pmix_proc_t){PRIVATE_SERVER_NSPACE, 0}, &buffer, &text, &count,
                                   PMIX_STRING),
                  PMIX_SUCCESS);
    EXPECT_STRING(c, "the text that the host packed", client_adopt(c, text), "text");
    return PMIx_Finalize(NULL, 0);
}

static void packs_for_client(struct client *c)
{
    const pmix_proc_t target = proc_of(JOB, 0);
    pmix_data_buffer_t buffer = {0};
    struct parcel parcel = {0};

    private_server_start(c);
    private_register_job(c, JOB, 1, 0);

    struct guest *guest = guest_connect(c, target);

    EXPECT_STATUS(c, PMIx_Data_pack(&target, &buffer, &(char *){"text"}, 1, PMIX_STRING),
                  PMIX_SUCCESS);
    EXPECT_TRUE(c, "the packed text is short", buffer.bytes_used <= sizeof(parcel.bytes));
    parcel.size = buffer.bytes_used;
    memcpy(parcel.bytes, client_adopt(c, buffer.base_ptr), parcel.size);
    SETUP(c, guest_run(guest, unpack_parcel, &parcel, sizeof(parcel)));
    finish_server(c, guest);
}

#define HARVEST(name, ...) \
    PRIVATE(name, "HOST-06", sets_up_application, (&(const struct harvest){__VA_ARGS__}))

static const struct client_check checks[] = {
    PRIVATE("inventory", "HOST-04", inventory, NULL),
    HARVEST("setup-variables", PMIX_SETUP_APP_ENVARS, NULL, "PMIX_MCA_invented"),
    HARVEST("setup-all", PMIX_SETUP_APP_ALL, NULL, "PMIX_MCA_invented"),
    HARVEST("setup-model", PMIX_SETUP_APP_ENVARS, "ompi", "OMPI_MCA_invented"),
    PRIVATE("setup-fork", "HOST-07", prepares_fork, NULL),
    PRIVATE("resource-deregistered", "HOST-08", deregisters_resource, NULL),
    PRIVATE("resource-registered-twice", "HOST-08", deregisters_resource, "twice"),
    PRIVATE("resource-of-one-node", "HOST-08", deregisters_device, NULL),
    PRIVATE("set-redefined", "PSET-01 PSET-02", redefines_set, NULL),
    PRIVATE("pack-for-client", "DATA-01", packs_for_client, NULL),
    PRIVATE("collect-job-info", "HOST-10", collects_job_info, NULL),
};

int main(int argc, char **argv)
{
    add_checks(checks, COUNT_OF(checks));
    add_output_checks();
    add_pull_checks();
    add_attribute_checks();
    add_usage_checks();
    return run_added_checks(argc, argv, "hosting");
}
