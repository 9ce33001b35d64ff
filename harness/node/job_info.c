#include "node/job_info.h"

#include "node/node.h"
#include "util/number.h"
#include "value/names.h"
#include "wire/record.h"

#include <pmix_server.h>

/* A job's ranks on one node. `ranks` is spelled out, as PMIX_LOCAL_PEERS and the process map need
 * it: `0,1,2`. */
struct node_share {
    struct text ranks;
    uint32_t count;
    uint32_t leader;
};

/* Returns a share for every node of the session. */
static struct node_share *share_out(const struct job_spec *spec)
{
    struct node_share *shares = xcalloc(node.placement.nodes, sizeof(*shares));

    for (uint32_t rank = 0; rank < spec->nodes.count; rank++) {
        struct node_share *share = &shares[spec->nodes.items[rank]];

        if (!share->count++)
            share->leader = rank;
        text_separate(&share->ranks, ",");
        text_printf(&share->ranks, "%u", rank);
    }
    return shares;
}

static void shares_free(struct node_share *shares)
{
    for (uint32_t index = 0; index < node.placement.nodes; index++)
        text_free(&shares[index].ranks);
    free(shares);
}

/* The names of the nodes that have ranks in `shares`, or of all nodes if that is NULL. */
static char *node_names(const struct node_share *shares)
{
    struct text names = {0};

    for (uint32_t index = 0; index < node.placement.nodes; index++) {
        if (shares && !shares[index].count)
            continue;
        text_separate(&names, ",");
        text_printf(&names, NODE_NAME_FORMAT, index);
    }
    return text_take(&names);
}

static void add_map(struct info_list *list, const char *key, char *input,
                    pmix_status_t (*generate)(const char *, char **))
{
    char *map = NULL;
    const pmix_status_t status = generate(input, &map);

    if (status == PMIX_SUCCESS)
        info_add(list, key, map, PMIX_REGEX); /* may hold NUL bytes */
    else
        list->status = status;
    free(map);
    free(input);
}

void job_info_add_maps(struct info_list *list, const struct job_spec *spec)
{
    struct node_share *shares = share_out(spec);
    struct text ranks = {0};

    for (uint32_t index = 0; index < node.placement.nodes; index++) {
        if (!shares[index].count)
            continue;
        text_separate(&ranks, ";");
        text_add(&ranks, text_string(&shares[index].ranks));
    }
    add_map(list, PMIX_NODE_MAP, node_names(shares), PMIx_generate_regex);
    add_map(list, PMIX_PROC_MAP, text_take(&ranks), PMIx_generate_ppn);
    shares_free(shares);
}

static void add_owned_string(struct info_list *list, const char *key, char *string)
{
    info_add_string(list, key, string);
    free(string);
}

/* Programs written for upstream's test hosts take PMIX_UNIV_SIZE for the number of ranks, so the
 * session is exactly as large as the main job, and spawned jobs oversubscribe it. */
static void add_session(struct info_list *list)
{
    struct info_list session = {0};

    info_add_u32(&session, PMIX_SESSION_ID, node.session_id);
    info_add_u32(&session, PMIX_UNIV_SIZE, node.placement.size);
    info_add_u32(&session, PMIX_MAX_PROCS, node.placement.size);
    info_add_u32(&session, PMIX_NUM_NODES, node.placement.nodes);
    add_owned_string(&session, PMIX_ALLOCATED_NODELIST, node_names(NULL));
    info_add_string(&session, PMIX_TMPDIR, node.session);
    info_add_bool(&session, PMIX_TDIR_RMCLEAN, true);
    info_add_string(&session, PMIX_RM_NAME, PACKAGE_NAME);
    info_add_string(&session, PMIX_RM_VERSION, PACKAGE_VERSION);
    info_add_list(list, PMIX_SESSION_INFO_ARRAY, &session);
}

static void add_parent(struct info_list *list, const struct job_spec *spec)
{
    pmix_proc_t parent;

    parent = proc_of(spec->parent_nspace, spec->parent_rank);
    info_add_bool(list, PMIX_SPAWNED, *spec->parent_nspace);
    if (*spec->parent_nspace)
        info_add(list, PMIX_PARENT_ID, &parent, PMIX_PROC);
}

static void add_job_keys(struct info_list *list, const struct job *job,
                         const struct node_share *shares)
{
    const struct job_spec *spec = &job->spec;
    uint32_t nodes = 0;

    for (uint32_t index = 0; index < node.placement.nodes; index++)
        nodes += shares[index].count > 0;
    info_add_string(list, PMIX_NSPACE, spec->nspace);
    info_add_string(list, PMIX_JOBID, spec->nspace);
    info_add_u32(list, PMIX_JOB_SIZE, spec->nodes.count);
    info_add_u32(list, PMIX_MAX_PROCS, spec->nodes.count);
    info_add_u32(list, PMIX_JOB_NUM_APPS, spec->app_count);
    info_add_u32(list, PMIX_NUM_NODES, nodes);
    info_add_rank(list, PMIX_NPROC_OFFSET, spec->offset);
    info_add_string(list, PMIX_SERVER_NSPACE, node.server_nspace);
    info_add_rank(list, PMIX_SERVER_RANK, node.index);
    info_add_string(list, PMIX_NSDIR, job->folder);
    /* The Standard makes the parent process-level data, but some programs read it from the job. */
    if (*spec->parent_nspace)
        add_parent(list, spec);
    job_info_add_maps(list, spec);
}

static void add_application(struct info_list *list, const struct job_spec *spec, uint32_t number)
{
    const struct app_spec *app = &spec->apps[number];
    struct info_list entry = {0};
    struct text command = {0};
    char *folder = *app->folder ? xstrdup(app->folder) : getcwd(NULL, 0);

    for (size_t i = 0; i < app->argv.count; i++)
        text_printf(&command, "%s%s", i ? " " : "", app->argv.items[i]);
    info_add_u32(&entry, PMIX_APPNUM, number);
    info_add_u32(&entry, PMIX_APP_SIZE, app->size);
    info_add_u32(&entry, PMIX_MAX_PROCS, app->size);
    info_add_rank(&entry, PMIX_APPLDR, job_spec_app_leader(spec, number));
    add_owned_string(&entry, PMIX_WDIR, folder ? folder : xstrdup("."));
    add_owned_string(&entry, PMIX_APP_ARGV, text_take(&command));
    if (*app->pset)
        info_add_string(&entry, PMIX_PSET_NAME, app->pset);
    info_add_list(list, PMIX_APP_INFO_ARRAY, &entry);
}

static void add_local_procs(struct info_list *list, const struct job *job)
{
    pmix_proc_t *procs = xcalloc(job->local.count, sizeof(*procs));

    for (uint32_t i = 0; i < job->local.count; i++)
        procs[i] = job_proc(job, job->local.ranks[i]);
    info_add(list, PMIX_LOCAL_PROCS,
             &(pmix_data_array_t){.type = PMIX_PROC, .size = job->local.count, .array = procs},
             PMIX_DATA_ARRAY);
    free(procs);
}

static void add_node(struct info_list *list, const struct job *job, uint32_t index,
                     const struct node_share *share)
{
    struct info_list entry = {0};

    add_owned_string(&entry, PMIX_HOSTNAME, xasprintf(NODE_NAME_FORMAT, index));
    info_add_u32(&entry, PMIX_NODEID, index);
    info_add_u32(&entry, PMIX_NODE_SIZE, job->spec.earlier.items[index] + share->count);
    info_add_u32(&entry, PMIX_MAX_PROCS, placement_count(&node.placement, index));
    info_add_u32(&entry, PMIX_LOCAL_SIZE, share->count);
    info_add_rank(&entry, PMIX_LOCALLDR, share->leader);
    info_add_string(&entry, PMIX_LOCAL_PEERS, text_string(&share->ranks));
    if (index == node.index)
        add_local_procs(&entry, job);
    info_add_list(list, PMIX_NODE_INFO_ARRAY, &entry);
}

/* Most releases derive PMIX_PSET_NAMES from the sets defined, which a fixed list would hide. */
static void add_pset_names(struct info_list *list, char *name)
{
    const bool is_withheld = node.takes_shortcuts && strcmp(name, MAIN_PSET) == 0;

    if (*name && (is_withheld || node.library_version < VERSION_NUMBER(4, 2, 6) ||
                  node.library_version == VERSION_NUMBER(5, 0, 0)))
        info_add(list, PMIX_PSET_NAMES, &(pmix_data_array_t){PMIX_STRING, 1, &name},
                 PMIX_DATA_ARRAY);
}

static void add_process(struct info_list *list, const struct job *job, uint32_t rank,
                        uint32_t local_rank)
{
    const struct job_spec *spec = &job->spec;
    const uint32_t index = spec->nodes.items[rank];
    const uint32_t app = job_spec_app_of(spec, rank);
    struct info_list entry = {0};

    info_add_rank(&entry, PMIX_RANK, rank); /* the library wants it first */
    info_add_string(&entry, PMIX_NSPACE, spec->nspace);
    info_add_u32(&entry, PMIX_SESSION_ID, node.session_id);
    info_add_u32(&entry, PMIX_APPNUM, app);
    info_add_rank(&entry, PMIX_APP_RANK, rank - job_spec_app_leader(spec, app));
    info_add_rank(&entry, PMIX_GLOBAL_RANK, spec->offset + rank);
    info_add_u16(&entry, PMIX_LOCAL_RANK, local_rank);
    info_add_u16(&entry, PMIX_NODE_RANK, spec->earlier.items[index] + local_rank);
    info_add_u32(&entry, PMIX_NODEID, index);
    info_add_u32(&entry, PMIX_REINCARNATION, 0);
    add_parent(&entry, spec);
    add_pset_names(&entry, spec->apps[app].pset);
    if (index == node.index)
        add_owned_string(&entry, PMIX_PROCDIR, job_rank_folder(job, rank));
    info_add_list(list, PMIX_PROC_INFO_ARRAY, &entry);
}

struct info_list job_info(const struct job *job)
{
    static bool has_described_session;
    const struct job_spec *spec = &job->spec;
    struct node_share *shares = share_out(spec);
    uint32_t next_local_rank[MAX_NODES] = {0};
    struct info_list list = {0};
    struct info_list job_array = {0};
    struct info_list *job_level = spec->arrays ? &job_array : &list;

    info_add_u32(&list, PMIX_SESSION_ID, node.session_id); /* ties the job to its session */
    /* Only the first job carries the session array: the library keeps every copy, and from 5.0
     * aborts once they outgrow a job's shared memory. */
    if (!has_described_session)
        add_session(&list);
    has_described_session = true;
    add_job_keys(job_level, job, shares);
    for (uint32_t app = 0; app < spec->app_count; app++)
        add_application(job_level, spec, app);
    for (uint32_t index = 0; index < node.placement.nodes; index++) {
        if (shares[index].count)
            add_node(job_level, job, index, &shares[index]);
    }
    if (spec->model)
        info_add_string(job_level, PMIX_PROGRAMMING_MODEL, "ompi");
    if (spec->arrays)
        info_add_list(&list, PMIX_JOB_INFO_ARRAY, &job_array);
    /* The library does not look for process data inside a job array. */
    for (uint32_t rank = 0; rank < spec->nodes.count; rank++)
        add_process(&list, job, rank, next_local_rank[spec->nodes.items[rank]]++);
    shares_free(shares);
    return list;
}
