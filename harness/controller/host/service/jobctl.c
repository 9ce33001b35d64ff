/* job_control: signals, pauses, resumes or ends this job tree's ranks. A request to end them is
 * answered once they are gone. */
#include "host/proc_lookup.h"
#include "host/rank_control.h"
#include "host/services.h"

#include <stdlib.h>

struct execution {
    TAILQ_ENTRY(execution) link;
    struct request *request;
    struct rank_set targets;
};

struct job_control {
    struct job_tree *tree;
    TAILQ_HEAD(, execution) executions;
    uint32_t context_ids; /* given so far */
};

static void *create(struct job_tree *tree)
{
    struct job_control *control = xcalloc(1, sizeof(*control));

    control->tree = tree;
    TAILQ_INIT(&control->executions);
    return control;
}

static void forget(struct job_control *control, struct execution *execution)
{
    TAILQ_REMOVE(&control->executions, execution, link);
    rank_set_free(&execution->targets);
    free(execution);
}

static void destroy(void *state)
{
    struct job_control *control = state;
    struct execution *execution;
    struct execution *next;

    TAILQ_FOREACH_SAFE(execution, &control->executions, link, next)
        forget(control, execution);
    free(control);
}

/* `reason` is NULL for a request that was granted. */
static void answer(struct request *request, int32_t status, const char *reason)
{
    const char *id = attrs_string(&request->directives, PMIX_JOB_CTRL_ID);
    struct attrs results = {0};

    if (id)
        attrs_add_string(&results, PMIX_JOB_CTRL_ID, id);
    if (reason)
        attrs_add_string(&results, PMIX_EVENT_TEXT_MESSAGE, reason);
    request_answer_results(request, status, &results);
}

static void on_signalled(void *request, const struct answer *outcome)
{
    answer(request, outcome->status, NULL);
}

static bool is_over(const struct job_tree *tree, const struct execution *execution)
{
    for (uint32_t i = 0; i < execution->targets.count; i++) {
        const struct rank *rank = tree->ranks[execution->targets.ranks[i]];

        if (!rank_has_ended(rank) && !rank->is_out_of_reach)
            return false;
    }
    return true;
}

static void answer_those_over(struct job_control *control)
{
    struct execution *execution;
    struct execution *next;

    TAILQ_FOREACH_SAFE(execution, &control->executions, link, next) {
        if (is_over(control->tree, execution)) {
            answer(execution->request, PMIX_SUCCESS, NULL);
            forget(control, execution);
        }
    }
}

static void rank_ended(void *control, struct rank *rank)
{
    rank->is_paused = false;
    answer_those_over(control);
}

static bool find_targets(const struct request *request, struct rank_set *targets)
{
    const struct attrs *procs = attrs_items(&request->arguments, ARG_PROCS);

    if (procs->count)
        return resolve_procs(request->tree, procs, targets);
    if (request->caller)
        *targets = ranks_of_job(request->caller->job);
    return request->caller;
}

static bool has_tool(const struct job_tree *tree, const struct rank_set *targets)
{
    for (uint32_t i = 0; i < targets->count; i++) {
        if (tree->ranks[targets->ranks[i]]->job->kind == JOB_TOOL)
            return true;
    }
    return false;
}

static void act(struct job_control *control, struct request *request, struct rank_action action)
{
    struct rank_set targets = {0};

    if (!find_targets(request, &targets)) {
        answer(request, PMIX_ERR_NOT_FOUND, "a target is no process of this run");
    } else if (has_tool(control->tree, &targets)) {
        answer(request, PMIX_ERR_NO_PERMISSIONS, "a target is a tool");
    } else if (!action.ends_ranks) {
        rank_action_apply(control->tree, action, &targets, on_signalled, request);
    } else {
        struct execution *execution = xcalloc(1, sizeof(*execution));

        *execution = (struct execution){.request = request, .targets = rank_set_copy(&targets)};
        TAILQ_INSERT_TAIL(&control->executions, execution, link);
        rank_action_apply(control->tree, action, &targets, NULL, NULL);
        answer_those_over(control);
    }
    rank_set_free(&targets);
}

static bool registers_cleanup(const struct attrs *directives)
{
    return attrs_find(directives, PMIX_REGISTER_CLEANUP) ||
           attrs_find(directives, PMIX_REGISTER_CLEANUP_DIR) ||
           attrs_find(directives, PMIX_CLEANUP_IGNORE);
}

/* These count down, so that they never meet those of the group service. */
static void assign_context_id(struct job_control *control, struct request *request)
{
    struct attrs results = {0};

    attrs_add_number(&results, PMIX_GROUP_CONTEXT_ID, PMIX_SIZE,
                     UINT32_MAX - ++control->context_ids);
    request_answer_results(request, PMIX_SUCCESS, &results);
}

/* This host never preempts a job or asks it for a checkpoint, so it only has to hear these. */
static void take_declaration(struct request *request)
{
    const struct attr *methods = attrs_find(&request->directives, PMIX_JOB_CTRL_CHECKPOINT_METHOD);

    if (methods && (methods->type != PMIX_DATA_ARRAY || methods->item_type != PMIX_INFO))
        answer(request, PMIX_ERR_BAD_PARAM, "the checkpoint methods are no array of pmix_info_t");
    else
        answer(request, PMIX_SUCCESS, NULL);
}

static void serve(void *control, struct request *request)
{
    static const struct action_keys keys = {PMIX_JOB_CTRL_SIGNAL, PMIX_JOB_CTRL_KILL,
                                            PMIX_JOB_CTRL_TERMINATE, PMIX_JOB_CTRL_PAUSE,
                                            PMIX_JOB_CTRL_RESUME};
    struct rank_action action;
    const int32_t status = rank_action_read(&request->directives, &keys, &action);

    if (status == PMIX_SUCCESS)
        act(control, request, action);
    else if (status == PMIX_ERR_BAD_PARAM)
        answer(request, status, "the request names several actions, or a signal that is none");
    else if (attrs_flag(&request->directives, PMIX_GROUP_ASSIGN_CONTEXT_ID))
        assign_context_id(control, request);
    else if (attrs_find(&request->directives, PMIX_JOB_CTRL_PREEMPTIBLE) ||
             attrs_find(&request->directives, PMIX_JOB_CTRL_CHECKPOINT_METHOD))
        take_declaration(request);
    else if (registers_cleanup(&request->directives)) /* which the library has done */
        answer(request, PMIX_SUCCESS, NULL);
    else
        answer(request, status, "the request names no action that this host knows");
}

static void time_out(void *state, struct request *request)
{
    struct job_control *control = state;
    struct execution *execution;

    TAILQ_FOREACH(execution, &control->executions, link) {
        if (execution->request == request)
            break;
    }
    if (execution)
        forget(control, execution);
    request_answer_status(request, PMIX_ERR_TIMEOUT);
}

static void describe(void *state, struct text *lines)
{
    const struct job_tree *tree = ((const struct job_control *)state)->tree;
    struct rank_set paused = {0};

    for (uint32_t index = 0; index < tree->rank_count; index++) {
        if (tree->ranks[index]->is_paused)
            rank_set_add(&paused, index);
    }
    if (paused.count) {
        text_add(lines, "paused on request, and not resumed: ");
        text_add_ranks(lines, tree, &paused);
        text_add(lines, "\n");
    }
    rank_set_free(&paused);
}

const struct service jobctl_service = {.serves = {[CALLBACK_JOB_CONTROL] = true},
                                       .create = create,
                                       .destroy = destroy,
                                       .serve = serve,
                                       .time_out = time_out,
                                       .rank_ended = rank_ended,
                                       .describe = describe};
