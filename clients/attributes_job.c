/* The keys that a host gives PMIx_server_register_nspace, and that the harness's own does not. Each
 * is registered in its realm's array, in a job of its own, and read by that job's client. */
#include "attributes.h"
#include "lasting_stand_in.h"

#define JOB_KEY "job."

enum realm { SESSION, JOB, APPLICATION, NODE, PROCESS };

struct job_key {
    const char *name;
    const char *key;
    enum realm realm;
    pmix_value_t value;
};

static char *cpusets[] = {"hwloc:0"};
static pmix_proc_t local_procs[] = {{JOB_KEY "local-procs", 0}};
static pmix_device_distance_t distances[] = {{"fab://1", "fab0", PMIX_DEVTYPE_NETWORK, 1, 2}};

#define TEXT(text)                         \
    {                                      \
        PMIX_STRING, .data.string = (text) \
    }
#define ARRAY(type, items)                                   \
    {                                                        \
        PMIX_DATA_ARRAY, .data.darray = &(pmix_data_array_t) \
        {                                                    \
            (type), COUNT_OF(items), (items)                 \
        }                                                    \
    }

static const struct job_key job_keys[] = {
    {"allocated-nodes", PMIX_ALLOCATED_NODELIST, SESSION, TEXT("here,there,spare")},
    {"rm-name", PMIX_RM_NAME, SESSION, TEXT("harness")},
    {"rm-version", PMIX_RM_VERSION, SESSION, TEXT("1.2.3")},
    {"server-hostname", PMIX_SERVER_HOSTNAME, SESSION, TEXT(PRIVATE_HOSTNAME)},
    {"offset", PMIX_NPROC_OFFSET, JOB, {PMIX_PROC_RANK, .data.rank = 7}},
    {"map-by", PMIX_MAPBY, JOB, TEXT("package")},
    {"rank-by", PMIX_RANKBY, JOB, TEXT("slot")},
    {"bind-to", PMIX_BINDTO, JOB, TEXT("core")},
    {"keep-fqdn", PMIX_HOSTNAME_KEEP_FQDN, JOB, {PMIX_BOOL, .data.flag = true}},
    {"crypto-key", PMIX_CRYPTO_KEY, JOB, {PMIX_BYTE_OBJECT, .data.bo = {"k\0y", 3}}},
    {"map-type", PMIX_APP_MAP_TYPE, APPLICATION, TEXT("cyclic")},
    {"map-regex", PMIX_APP_MAP_REGEX, APPLICATION, TEXT("0;1")},
    {"model-name", PMIX_MODEL_LIBRARY_NAME, APPLICATION, TEXT("a library")},
    {"model-version", PMIX_MODEL_LIBRARY_VERSION, APPLICATION, TEXT("4.5")},
    {"aliases", PMIX_HOSTNAME_ALIASES, NODE, TEXT("hither")},
    {"oversubscribed", PMIX_NODE_OVERSUBSCRIBED, NODE, {PMIX_BOOL, .data.flag = true}},
    {"local-procs", PMIX_LOCAL_PROCS, NODE, ARRAY(PMIX_PROC, local_procs)},
    {"local-cpusets", PMIX_LOCAL_CPUSETS, NODE, ARRAY(PMIX_STRING, cpusets)},
    {"memory", PMIX_AVAIL_PHYS_MEMORY, NODE, {PMIX_UINT64, .data.uint64 = UINT64_C(1) << 40}},
    {"bitmap", PMIX_CPUSET_BITMAP, PROCESS, {.type = PMIX_PROC_CPUSET}},
    {"distances", PMIX_DEVICE_DISTANCES, PROCESS, ARRAY(PMIX_DEVICE_DIST, distances)},
};

static const struct {
    const char *array;
    const char *qualifier;
} realms[] = {
    [SESSION] = {PMIX_SESSION_INFO_ARRAY, PMIX_SESSION_INFO},
    [JOB] = {PMIX_JOB_INFO_ARRAY, PMIX_JOB_INFO},
    [APPLICATION] = {PMIX_APP_INFO_ARRAY, PMIX_APP_INFO},
    [NODE] = {PMIX_NODE_INFO_ARRAY, PMIX_NODE_INFO},
    [PROCESS] = {PMIX_PROC_INFO_ARRAY, NULL},
};

static pmix_value_t value_of(struct client *c, const struct job_key *row)
{
    if (row->value.type != PMIX_PROC_CPUSET)
        return row->value;

    pmix_cpuset_t *cpuset = client_keep(c, sizeof(*cpuset));

    /* A copy, since the library writes to the string. */
    SETUP(c, PMIx_Parse_cpuset_string(client_text(c, "%s", cpusets[0]), cpuset));
    return VALUE(PMIX_PROC_CPUSET, cpuset, cpuset);
}

/* Names the session, application, node or process that an array or a get is about. */
static struct directives *subject(struct client *c, const struct job_key *row, const char *nspace)
{
    switch (row->realm) {
    case SESSION:
        return directive(c, NULL, PMIX_SESSION_ID, U32_VALUE((uint32_t)(row - job_keys) + 1));
    case JOB:
        return directive(c, NULL, PMIX_NSPACE, STRING_VALUE(nspace));
    case APPLICATION:
        return directive(c, NULL, PMIX_APPNUM, U32_VALUE(0));
    case NODE:
        return directive(c, NULL, PMIX_HOSTNAME, STRING_VALUE(PRIVATE_HOSTNAME));
    default:
        return directive(c, NULL, PMIX_RANK, RANK_VALUE(0));
    }
}

static const struct job_key *row_of(const struct client *c)
{
    return &job_keys[*(const size_t *)c->check->data];
}

static pmix_status_t read_key(struct client *c, const void *unused)
{
    const struct job_key *row = row_of(c);
    const char *qualifier = realms[row->realm].qualifier;
    const struct reading reading =
        qualifier ? get(c, PMIX_RANK_WILDCARD, row->key,
                        directive(c, row->realm == JOB ? NULL : subject(c, row, c->nspace),
                                  qualifier, BOOL_VALUE(true)))
                  : get(c, 0, row->key, NULL);

    (void)unused;
    /* A library may add the aliases that it knows. */
    if (strcmp(row->key, PMIX_HOSTNAME_ALIASES) == 0 && reading.string)
        EXPECT_CONTAINS(c, "the registered value", reading.string, row->value.data.string);
    else
        EXPECT_VALUE(c, "the registered value", reading, value_of(c, row));
    return PMIx_Finalize(NULL, 0);
}

static void serve_key(struct client *c)
{
    const struct job_key *row = row_of(c);
    const pmix_proc_t client = proc_of(c->check->name, 0);
    struct directives *items =
        directive(c, subject(c, row, client.nspace), row->key, value_of(c, row));
    struct info_list info = private_job_info(1, 0);

    if (row->realm == SESSION)
        info_add(&info, PMIX_SESSION_ID, &items->items[0].value.data.uint32, PMIX_UINT32);
    info_add(&info, realms[row->realm].array,
             &(pmix_data_array_t){PMIX_INFO, items->count, items->items}, PMIX_DATA_ARRAY);
    private_register_nspace(c, client.nspace, 1, info);
    private_register_client(c, client, geteuid(), getegid(), NULL);

    struct guest *guest = guest_start(c, client);

    expect_status(c, HERE, "the client's PMIx_Init", guest_do(guest, DO_INIT), PMIX_SUCCESS);
    SETUP(c, guest_run(guest, read_key, NULL, 0));
    guest_dismiss(guest);
}

static void stand_in(struct client *c)
{
    lasting_stand_in_serve(c, private_server_start, serve_key);
}

static void run(struct client *c)
{
    if (c->rank == 0)
        lasting_stand_in_run(c, "server");
}

void add_job_checks(void)
{
    for (size_t i = 0; i < COUNT_OF(job_keys); i++)
        add_named_check((struct client_check){.req = "ARG-04", .run = run, .stand_in = stand_in},
                        &i, sizeof(i), JOB_KEY "%s", job_keys[i].name);
}
