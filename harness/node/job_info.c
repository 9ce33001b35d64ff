#include "node/job_info.h"

#include "node/node.h"

#include <pmix_server.h>

/* Spelled out, as PMIX_LOCAL_PEERS and the process map need them: `0,1,2`. */
static void add_ranks_of(struct text *text, const struct placement *placement, uint32_t index)
{
    for (uint32_t rank = placement->first[index]; rank < placement->first[index + 1]; rank++)
        text_printf(text, "%s%u", rank == placement->first[index] ? "" : ",", rank);
}

static char *node_names(const struct placement *placement)
{
    struct text names = {0};

    for (uint32_t index = 0; index < placement->nodes; index++) {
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

void job_info_add_maps(struct info_list *list, const struct placement *placement)
{
    struct text ranks = {0};

    for (uint32_t index = 0; index < placement->nodes; index++) {
        text_separate(&ranks, ";");
        add_ranks_of(&ranks, placement, index);
    }
    add_map(list, PMIX_NODE_MAP, node_names(placement), PMIx_generate_regex);
    add_map(list, PMIX_PROC_MAP, text_take(&ranks), PMIx_generate_ppn);
}

static void add_owned_string(struct info_list *list, const char *key, char *string)
{
    info_add_string(list, key, string);
    free(string);
}

/* Programs written for upstream's test hosts take PMIX_UNIV_SIZE for the number of ranks, so the
 * session is exactly as large as the job. */
static void add_session(struct info_list *list, const struct job *job)
{
    struct info_list session = {0};

    info_add_u32(&session, PMIX_SESSION_ID, node.session_id);
    info_add_u32(&session, PMIX_UNIV_SIZE, job->placement.size);
    info_add_u32(&session, PMIX_MAX_PROCS, job->placement.size);
    info_add_u32(&session, PMIX_NUM_NODES, job->placement.nodes);
    add_owned_string(&session, PMIX_ALLOCATED_NODELIST, node_names(&job->placement));
    info_add_string(&session, PMIX_TMPDIR, node.session);
    info_add_bool(&session, PMIX_TDIR_RMCLEAN, true);
    info_add_string(&session, PMIX_RM_NAME, PACKAGE_NAME);
    info_add_string(&session, PMIX_RM_VERSION, PACKAGE_VERSION);
    info_add_u32(list, PMIX_SESSION_ID, node.session_id); /* ties the job to it */
    info_add_list(list, PMIX_SESSION_INFO_ARRAY, &session);
}

static void add_job_keys(struct info_list *list, const struct job *job)
{
    info_add_string(list, PMIX_NSPACE, job->nspace);
    info_add_string(list, PMIX_JOBID, job->nspace);
    info_add_u32(list, PMIX_JOB_SIZE, job->placement.size);
    info_add_u32(list, PMIX_MAX_PROCS, job->placement.size);
    info_add_u32(list, PMIX_JOB_NUM_APPS, 1);
    info_add_u32(list, PMIX_NUM_NODES, job->placement.nodes);
    info_add_rank(list, PMIX_NPROC_OFFSET, 0);
    info_add_string(list, PMIX_SERVER_NSPACE, node.server_nspace);
    info_add_rank(list, PMIX_SERVER_RANK, node.index);
    info_add_string(list, PMIX_NSDIR, job->folder);
    job_info_add_maps(list, &job->placement);
}

static void add_application(struct info_list *list, const struct job *job)
{
    struct info_list app = {0};
    struct text command = {0};
    char *folder = getcwd(NULL, 0);

    for (size_t i = 0; i < job->argv.count; i++)
        text_printf(&command, "%s%s", i ? " " : "", job->argv.items[i]);
    info_add_u32(&app, PMIX_APPNUM, 0);
    info_add_u32(&app, PMIX_APP_SIZE, job->placement.size);
    info_add_u32(&app, PMIX_MAX_PROCS, job->placement.size);
    info_add_rank(&app, PMIX_APPLDR, 0);
    add_owned_string(&app, PMIX_WDIR, folder ? folder : xstrdup("."));
    add_owned_string(&app, PMIX_APP_ARGV, text_take(&command));
    info_add_list(list, PMIX_APP_INFO_ARRAY, &app);
}

static void add_local_procs(struct info_list *list, const struct job *job)
{
    pmix_proc_t *procs = xcalloc(job->local_count, sizeof(*procs));

    for (uint32_t i = 0; i < job->local_count; i++)
        procs[i] = job_proc(job, job->placement.first[node.index] + i);
    info_add(list, PMIX_LOCAL_PROCS,
             &(pmix_data_array_t){.type = PMIX_PROC, .size = job->local_count, .array = procs},
             PMIX_DATA_ARRAY);
    free(procs);
}

static void add_node(struct info_list *list, const struct job *job, uint32_t index)
{
    const uint32_t count = placement_count(&job->placement, index);
    struct info_list entry = {0};
    struct text peers = {0};

    add_ranks_of(&peers, &job->placement, index);
    add_owned_string(&entry, PMIX_HOSTNAME, xasprintf(NODE_NAME_FORMAT, index));
    info_add_u32(&entry, PMIX_NODEID, index);
    info_add_u32(&entry, PMIX_NODE_SIZE, count);
    info_add_u32(&entry, PMIX_MAX_PROCS, count);
    info_add_u32(&entry, PMIX_LOCAL_SIZE, count);
    info_add_rank(&entry, PMIX_LOCALLDR, job->placement.first[index]);
    add_owned_string(&entry, PMIX_LOCAL_PEERS, text_take(&peers));
    if (index == node.index)
        add_local_procs(&entry, job);
    info_add_list(list, PMIX_NODE_INFO_ARRAY, &entry);
}

static void add_process(struct info_list *list, const struct job *job, uint32_t rank)
{
    const uint32_t index = placement_node_of(&job->placement, rank);
    const uint32_t local_rank = rank - job->placement.first[index];
    struct info_list entry = {0};

    info_add_rank(&entry, PMIX_RANK, rank); /* the library wants it first */
    info_add_string(&entry, PMIX_NSPACE, job->nspace);
    info_add_u32(&entry, PMIX_SESSION_ID, node.session_id);
    info_add_u32(&entry, PMIX_APPNUM, 0);
    info_add_rank(&entry, PMIX_APP_RANK, rank);
    info_add_rank(&entry, PMIX_GLOBAL_RANK, rank);
    info_add_u16(&entry, PMIX_LOCAL_RANK, local_rank);
    info_add_u16(&entry, PMIX_NODE_RANK, local_rank);
    info_add_u32(&entry, PMIX_NODEID, index);
    info_add_u32(&entry, PMIX_REINCARNATION, 0);
    info_add_bool(&entry, PMIX_SPAWNED, false);
    if (index == node.index)
        add_owned_string(&entry, PMIX_PROCDIR, job_rank_folder(job, rank));
    info_add_list(list, PMIX_PROC_INFO_ARRAY, &entry);
}

struct info_list job_info(const struct job *job, const struct msg_job *description)
{
    struct info_list list = {0};
    struct info_list job_array = {0};
    struct info_list *job_level = description->arrays ? &job_array : &list;

    add_session(&list, job);
    add_job_keys(job_level, job);
    add_application(job_level, job);
    for (uint32_t index = 0; index < job->placement.nodes; index++)
        add_node(job_level, job, index);
    if (description->model)
        info_add_string(job_level, PMIX_PROGRAMMING_MODEL, "ompi");
    if (description->arrays)
        info_add_list(&list, PMIX_JOB_INFO_ARRAY, &job_array);
    /* The library does not look for these inside a job array. */
    for (uint32_t rank = 0; rank < job->placement.size; rank++)
        add_process(&list, job, rank);
    return list;
}
