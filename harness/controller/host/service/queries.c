#include "host/service/queries.h"

#include "host/proc_lookup.h"
#include "wire/query.h"
#include "wire/spawn_directives.h"

#include <stdlib.h>
#include <string.h>

struct question {
    const struct job_tree *tree;
    const char *key;
    const struct attrs *qualifiers;
    struct attrs *results;

    /* What the qualifiers name */
    const char *nspace; /* or NULL */
    int64_t rank;       /* or PMIX_RANK_UNDEF */
    uint32_t node;      /* by default the asker's; past the last if there is no such node */
};

/* Adds one result, or gives PMIX_ERR_NOT_FOUND or PMIX_ERR_BAD_PARAM. */
typedef int32_t answer_fn(const struct question *question);

static int32_t reply_text(const struct question *question, struct text *text)
{
    attrs_add_string(question->results, question->key, text_string(text));
    text_free(text);
    return PMIX_SUCCESS;
}

static int32_t reply_number(const struct question *question, uint32_t type, int64_t number)
{
    attrs_add_number(question->results, question->key, type, number);
    return PMIX_SUCCESS;
}

static void list_add(struct text *list, const char *item)
{
    text_separate(list, ",");
    text_add(list, item);
}

/* Jobs */

static bool is_active(const struct job *job)
{
    return job->kind != JOB_TOOL && job->phase != JOB_ENDED;
}

/* The job that the question names, even if it has ended; if it names none, every active one. */
static bool concerns(const struct question *question, const struct job *job)
{
    if (!question->nspace)
        return is_active(job);
    return job->kind != JOB_TOOL && strcmp(job->spec.nspace, question->nspace) == 0;
}

static const struct job *named_job(const struct question *question)
{
    const struct job *job = find_job(question->tree, question->nspace);

    return job && job->kind != JOB_TOOL ? job : NULL;
}

static int32_t lacks_job(const struct question *question)
{
    return question->nspace ? PMIX_ERR_NOT_FOUND : PMIX_ERR_BAD_PARAM;
}

static int32_t namespaces(const struct question *question)
{
    struct text list = {0};

    for (uint32_t i = 0; i < question->tree->job_count; i++) {
        if (is_active(question->tree->jobs[i]))
            list_add(&list, question->tree->jobs[i]->spec.nspace);
    }
    return reply_text(question, &list);
}

static void add_job_info(struct attrs *info, const struct job_spec *spec)
{
    struct text command = {0};

    for (uint32_t app = 0; app < spec->app_count; app++) {
        text_separate(&command, " :");
        for (size_t i = 0; i < spec->apps[app].argv.count; i++) {
            text_separate(&command, " ");
            text_add(&command, spec->apps[app].argv.items[i]);
        }
    }
    attrs_add_string(info, PMIX_NSPACE, spec->nspace);
    attrs_add_string(info, PMIX_CMD_LINE, text_string(&command));
    text_free(&command);
}

static int32_t namespace_info(const struct question *question)
{
    if (question->nspace && !named_job(question))
        return PMIX_ERR_NOT_FOUND;

    struct attrs *jobs = attrs_add_array(question->results, question->key, PMIX_INFO);

    for (uint32_t i = 0; i < question->tree->job_count; i++) {
        const struct job *job = question->tree->jobs[i];

        if (concerns(question, job))
            add_job_info(attrs_add_array(jobs, PMIX_JOB_INFO_ARRAY, PMIX_INFO), &job->spec);
    }
    return PMIX_SUCCESS;
}

static int32_t job_status(const struct question *question)
{
    const struct job *job = named_job(question);

    if (!job)
        return lacks_job(question);

    int32_t status = job->dismissal;

    for (uint32_t i = 0; status == PMIX_SUCCESS && i < job->size; i++) {
        if (rank_has_ended(&job->ranks[i]))
            status = rank_termination_status(&job->ranks[i]);
    }
    return reply_number(question, PMIX_STATUS, status);
}

/* Processes */

static pmix_proc_state_t final_state(const struct rank *rank)
{
    switch (rank_termination_status(rank)) {
    case PMIX_SUCCESS:
        return PMIX_PROC_STATE_TERMINATED;
    case PMIX_ERR_JOB_ABORTED:
        return PMIX_PROC_STATE_ABORTED;
    case PMIX_ERR_JOB_KILLED_BY_CMD:
        return PMIX_PROC_STATE_KILLED_BY_CMD;
    case PMIX_ERR_JOB_ABORTED_BY_SIG:
        return PMIX_PROC_STATE_ABORTED_BY_SIG;
    case PMIX_ERR_JOB_TERM_WO_SYNC:
        return PMIX_PROC_STATE_TERM_WO_SYNC;
    default:
        return PMIX_PROC_STATE_TERM_NON_ZERO;
    }
}

static pmix_proc_state_t state_of(const struct rank *rank)
{
    if (rank_has_ended(rank))
        return final_state(rank);
    if (rank->state == RANK_NOT_STARTED)
        return rank->is_out_of_reach ? PMIX_PROC_STATE_FAILED_TO_START
                                     : PMIX_PROC_STATE_LAUNCH_UNDERWAY;
    if (rank->is_out_of_reach)
        return PMIX_PROC_STATE_COMM_FAILED;
    /* PMIx has no state for a stopped process; this one says only that it has not ended. */
    if (rank->is_paused)
        return PMIX_PROC_STATE_UNTERMINATED;
    return rank->has_connected && !rank->has_finalized ? PMIX_PROC_STATE_CONNECTED
                                                       : PMIX_PROC_STATE_RUNNING;
}

static void add_proc_info(struct attrs *table, const struct rank *rank)
{
    const struct job_spec *spec = &rank->job->spec;
    struct attrs *members = &attrs_add(table, "", PMIX_PROC_INFO)->items;
    char *host = plan_host_name(rank->job->tree->context.plan, rank->node);

    attrs_add_rank(members, MEMBER_PROC, rank);
    attrs_add_string(members, MEMBER_HOST, host);
    attrs_add_string(members, MEMBER_PROGRAM, spec->apps[job_spec_app_of(spec, rank->number)].path);
    attrs_add_number(members, MEMBER_PID, PMIX_PID, rank->pid);
    attrs_add_number(members, MEMBER_EXIT_CODE, PMIX_INT,
                     rank_has_ended(rank) ? rank_exit_code(rank) : 0);
    attrs_add_number(members, MEMBER_STATE, PMIX_PROC_STATE, state_of(rank));
    free(host);
}

static bool names_real_node(const struct question *question)
{
    return question->node < question->tree->context.plan->job.placement.nodes;
}

static int32_t proc_table(const struct question *question)
{
    const bool is_local = strcmp(question->key, PMIX_QUERY_LOCAL_PROC_TABLE) == 0;
    const struct job *job = named_job(question);

    if (!job)
        return lacks_job(question);
    if (is_local && !names_real_node(question))
        return PMIX_ERR_NOT_FOUND;

    struct attrs *table = attrs_add_array(question->results, question->key, PMIX_PROC_INFO);

    for (uint32_t i = 0; i < job->size; i++) {
        if (!is_local || job->ranks[i].node == question->node)
            add_proc_info(table, &job->ranks[i]);
    }
    return PMIX_SUCCESS;
}

static int32_t about_process(const struct question *question)
{
    const struct job *job = named_job(question);

    if (!job)
        return lacks_job(question);
    if (question->rank < 0 || question->rank >= job->size)
        return question->rank == PMIX_RANK_UNDEF ? PMIX_ERR_BAD_PARAM : PMIX_ERR_NOT_FOUND;

    const struct rank *rank = &job->ranks[question->rank];

    if (strcmp(question->key, PMIX_PROC_STATE_STATUS) == 0)
        return reply_number(question, PMIX_PROC_STATE, state_of(rank));
    if (strcmp(question->key, PMIX_PROC_PID) == 0)
        return rank->pid ? reply_number(question, PMIX_PID, rank->pid) : PMIX_ERR_NOT_FOUND;
    return rank_has_ended(rank) ? reply_number(question, PMIX_INT, rank_exit_code(rank))
                                : PMIX_ERR_NOT_FOUND;
}

/* The nodes that the main job is registered with, and that never run. */
static uint32_t absent_nodes(const struct question *question)
{
    const struct job_tree *tree = question->tree;

    return concerns(question, tree->jobs[0]) ? tree->context.plan->job.absent.nodes : 0;
}

static void add_absent_peers(struct attrs *procs, const struct question *question)
{
    const struct plan *plan = question->tree->context.plan;
    const char *wanted = attrs_string(question->qualifiers, PMIX_HOSTNAME);

    for (uint32_t node = 0; wanted && node < absent_nodes(question); node++) {
        char *name = plan_host_name(plan, plan->job.placement.nodes + node);
        const uint32_t end =
            strcmp(name, wanted) == 0 ? absent_part_first(plan->job.absent, node + 1) : 0;

        for (uint32_t rank = absent_part_first(plan->job.absent, node); rank < end; rank++)
            attrs_add_proc(procs, "", question->tree->jobs[0]->spec.nspace,
                           plan->job.placement.size + rank);
        free(name);
    }
}

static int32_t peers(const struct question *question)
{
    if (question->nspace && !named_job(question))
        return PMIX_ERR_NOT_FOUND;

    struct attrs *procs = attrs_add_array(question->results, question->key, PMIX_PROC);

    for (uint32_t i = 0; i < question->tree->rank_count; i++) {
        const struct rank *rank = question->tree->ranks[i];

        if (rank->node == question->node && concerns(question, rank->job))
            attrs_add_rank(procs, "", rank);
    }
    add_absent_peers(procs, question);
    return PMIX_SUCCESS;
}

static int32_t nodes(const struct question *question)
{
    struct rank_set used = {0};
    struct text list = {0};

    for (uint32_t i = 0; i < question->tree->rank_count; i++) {
        if (concerns(question, question->tree->ranks[i]->job))
            rank_set_add(&used, question->tree->ranks[i]->node);
    }
    rank_set_add_range(&used, question->tree->context.plan->job.placement.nodes,
                       absent_nodes(question));
    for (uint32_t i = 0; i < used.count; i++) {
        char *name = plan_host_name(question->tree->context.plan, used.ranks[i]);

        text_printf(&list, "%s%s", i ? "," : "", name);
        free(name);
    }
    rank_set_free(&used);
    return list.length ? reply_text(question, &list) : PMIX_ERR_NOT_FOUND;
}

/* Process sets and groups */

static int32_t reply_members(const struct question *question, const struct named_sets *sets,
                             const char *qualifier)
{
    const char *name = attrs_string(question->qualifiers, qualifier);
    const struct named_set *set = named_sets_find(sets, name);

    if (!set)
        return name ? PMIX_ERR_NOT_FOUND : PMIX_ERR_BAD_PARAM;
    *attrs_add_array(question->results, question->key, PMIX_PROC) = attrs_copy(&set->members);
    return PMIX_SUCCESS;
}

static int32_t pset_count(const struct question *question)
{
    return reply_number(question, PMIX_SIZE, (int64_t)question->tree->psets.count);
}

/* The Standard has an array here. OpenPMIx's header has a string, and Open MPI reads one. */
static int32_t pset_names(const struct question *question)
{
    struct text list = {0};

    for (size_t i = 0; i < question->tree->psets.count; i++)
        list_add(&list, question->tree->psets.sets[i].name);
    return reply_text(question, &list);
}

static int32_t pset_members(const struct question *question)
{
    return reply_members(question, &question->tree->psets, PMIX_PSET_NAME);
}

static int32_t group_count(const struct question *question)
{
    return reply_number(question, PMIX_SIZE, (int64_t)question->tree->groups.count);
}

static int32_t group_names(const struct question *question)
{
    struct attrs *names = attrs_add_array(question->results, question->key, PMIX_STRING);

    for (size_t i = 0; i < question->tree->groups.count; i++)
        attrs_add_string(names, "", question->tree->groups.sets[i].name);
    return PMIX_SUCCESS;
}

static int32_t group_members(const struct question *question)
{
    return reply_members(question, &question->tree->groups, PMIX_GROUP_ID);
}

/* The host itself */

static int32_t reply_keys(const struct question *question, const char *const keys[])
{
    struct text list = {0};

    for (; *keys; keys++)
        list_add(&list, *keys);
    return reply_text(question, &list);
}

static int32_t spawn_support(const struct question *question)
{
    return reply_keys(question,
                      (const char *const[]){SPAWN_JOB_DIRECTIVES, SPAWN_APP_DIRECTIVES, NULL});
}

static int32_t debug_support(const struct question *question)
{
    return reply_keys(question, (const char *const[]){SPAWN_DEBUG_DIRECTIVES, NULL});
}

static answer_fn supported_keys;

static const struct {
    const char *key;
    answer_fn *answer;
} topics[] = {
    {PMIX_QUERY_SUPPORTED_KEYS, supported_keys},
    {PMIX_QUERY_SPAWN_SUPPORT, spawn_support},
    {PMIX_QUERY_DEBUG_SUPPORT, debug_support},
    {PMIX_QUERY_NAMESPACES, namespaces},
    {PMIX_QUERY_NAMESPACE_INFO, namespace_info},
    {PMIX_QUERY_JOB_STATUS, job_status},
    {PMIX_QUERY_PROC_TABLE, proc_table},
    {PMIX_QUERY_LOCAL_PROC_TABLE, proc_table},
    {PMIX_PROC_STATE_STATUS, about_process},
    {PMIX_PROC_PID, about_process},
    {PMIX_EXIT_CODE, about_process},
    {PMIX_QUERY_RESOLVE_PEERS, peers},
    {PMIX_QUERY_RESOLVE_NODE, nodes},
    {PMIX_QUERY_NUM_PSETS, pset_count},
    {PMIX_QUERY_PSET_NAMES, pset_names},
    {PMIX_QUERY_PSET_MEMBERSHIP, pset_members},
    {PMIX_QUERY_NUM_GROUPS, group_count},
    {PMIX_QUERY_GROUP_NAMES, group_names},
    {PMIX_QUERY_GROUP_MEMBERSHIP, group_members},
};

static int32_t supported_keys(const struct question *question)
{
    struct text list = {0};

    for (size_t i = 0; i < COUNT_OF(topics); i++)
        list_add(&list, topics[i].key);
    return reply_text(question, &list);
}

static int32_t answer(const struct question *question)
{
    for (size_t i = 0; question->key && i < COUNT_OF(topics); i++) {
        if (strcmp(topics[i].key, question->key) == 0)
            return topics[i].answer(question);
    }
    return PMIX_ERR_NOT_FOUND;
}

static int32_t read_qualifiers(struct question *question)
{
    static const char *const honoured[] = {PMIX_PROCID,
                                           PMIX_NSPACE,
                                           PMIX_RANK,
                                           PMIX_HOSTNAME,
                                           PMIX_NODEID,
                                           PMIX_PSET_NAME,
                                           PMIX_GROUP_ID,
                                           PMIX_TIMEOUT,
                                           PMIX_USERID,
                                           PMIX_GRPID,
                                           PMIX_QUERY_REFRESH_CACHE,
                                           NULL};
    const struct attrs *qualifiers = question->qualifiers;
    const struct attr *proc = attrs_find(qualifiers, PMIX_PROCID);
    const char *host = attrs_string(qualifiers, PMIX_HOSTNAME);

    if (attrs_unmet(qualifiers, honoured))
        return PMIX_ERR_NOT_SUPPORTED;
    if (proc && (proc->type != PMIX_PROC || attrs_find(qualifiers, PMIX_NSPACE) ||
                 attrs_find(qualifiers, PMIX_RANK)))
        return PMIX_ERR_BAD_PARAM;
    question->nspace = proc ? proc->text : attrs_string(qualifiers, PMIX_NSPACE);
    if (question->nspace && !*question->nspace)
        question->nspace = NULL;
    question->rank = proc ? proc->number : attrs_number(qualifiers, PMIX_RANK, PMIX_RANK_UNDEF);
    question->node = (uint32_t)attrs_number(qualifiers, PMIX_NODEID, question->node);
    if (host && !find_node(question->tree, host, &question->node))
        question->node = UINT32_MAX;
    return PMIX_SUCCESS;
}

int32_t queries_answer(const struct job_tree *tree, uint32_t node, const struct attrs *queries,
                       struct attrs *results)
{
    size_t asked = 0;

    for (size_t i = 0; i < queries->count; i++) {
        const struct attrs *query = &queries->items[i].items;
        const struct attrs *keys = attrs_items(query, ARG_KEYS);
        struct question question = {.tree = tree,
                                    .qualifiers = attrs_items(query, ARG_QUALIFIERS),
                                    .results = results,
                                    .node = node};
        int32_t status = read_qualifiers(&question);

        for (size_t k = 0; status == PMIX_SUCCESS && k < keys->count; k++) {
            question.key = keys->items[k].text;
            if (answer(&question) == PMIX_ERR_BAD_PARAM)
                status = PMIX_ERR_BAD_PARAM;
        }
        if (status != PMIX_SUCCESS) {
            attrs_free(results);
            return status;
        }
        asked += keys->count;
    }
    if (!results->count)
        return PMIX_ERR_NOT_FOUND;
    return results->count == asked ? PMIX_SUCCESS : PMIX_ERR_PARTIAL_SUCCESS;
}
