#include "host/job_tree.h"

#include "host/checks.h"
#include "host/ending.h"
#include "host/node_command.h"
#include "host/proc_lookup.h"
#include "host/records.h"
#include "host/services.h"
#include "host/suspect_rule.h"
#include "results/live.h"
#include "wire/record.h"

#include <stdlib.h>

static struct app_spec main_app(const struct job_tree_context *context, uint32_t cycle,
                                const struct later_program *program)
{
    char *omitted = results_checks_to_omit(context->results, cycle);
    struct app_spec app = {.path = xstrdup(program->path),
                           .folder = xstrdup(""),
                           .pset = xstrdup(MAIN_PSET),
                           .size = program->size};

    words_add_all(&app.argv, program->argv.items);
    words_add_all(&app.env, context->rank_env->items);
    env_set(&app.env, ENV_OMIT, omitted);
    free(omitted);
    return app;
}

static struct job_spec main_job_spec(const struct job_tree_context *context, uint32_t cycle)
{
    const struct job_plan *job = &context->plan->job;
    const struct placement *placement = &job->placement;
    const struct job_spec spec = {
        .apps = xcalloc(job->later_count + 1, sizeof(struct app_spec)),
        .app_count = job->later_count + 1,
        .nodes = {xcalloc(placement->size, sizeof(uint32_t)), placement->size}};
    struct later_program first = {job->program, job->argv, placement->size};

    for (uint32_t i = 0; i < job->later_count; i++) {
        spec.apps[i + 1] = main_app(context, cycle, &job->later[i]);
        first.size -= job->later[i].size;
    }
    *spec.apps = main_app(context, cycle, &first);
    for (uint32_t rank = 0; rank < placement->size; rank++)
        spec.nodes.items[rank] = placement_node_of(placement, rank);
    return spec;
}

struct job_tree *job_tree_create(struct job_tree_context context, uint32_t cycle)
{
    struct job_tree *tree = xcalloc(1, sizeof(*tree));

    tree->context = context;
    tree->cycle = cycle;
    tree->clock = host_clock_create(context.loop);
    tree->checks = checks_create(tree);
    tree->requests = requests_create(tree);
    tree->commands = node_commands_create();
    services_create(tree);
    job_start(tree, main_job_spec(&context, cycle), NULL);
    return tree;
}

void job_tree_destroy(struct job_tree *tree)
{
    services_destroy(tree);
    requests_destroy(tree->requests);
    node_commands_destroy(tree->commands);
    checks_destroy(tree->checks);
    host_clock_destroy(tree->clock);
    for (uint32_t i = 0; i < tree->job_count; i++)
        job_destroy(tree->jobs[i]);
    named_sets_free(&tree->groups);
    named_sets_free(&tree->psets);
    free(tree->jobs);
    free(tree->ranks);
    free(tree);
}

void job_tree_stop(struct job_tree *tree)
{
    if (tree->is_stopping)
        return;
    tree->is_stopping = true;
    for (uint32_t i = 0; i < tree->job_count; i++)
        job_stop(tree->jobs[i]);
}

void job_tree_spoil(struct job_tree *tree)
{
    tree->is_spoiled = checks_current_case(tree->checks)->spoils_jobs = true;
    job_tree_stop(tree);
}

void failure_set_rank(struct failure *failure, const struct rank *rank)
{
    failure->rank = rank ? rank->number : NOBODY;
    if (rank) {
        failure->node = rank->node;
        failure->spawned_job = rank->job->kind == JOB_SPAWNED ? rank->job->id : 0;
    }
}

void job_tree_follow_failure(struct job_tree *tree, struct rank *rank, enum consequence consequence)
{
    if (consequence == CONSEQUENCE_FRESH_JOB)
        job_tree_spoil(tree);
    if (consequence == CONSEQUENCE_RUN_FAILS && rank)
        rank->has_failed = true;
}

void job_tree_add_failure(struct job_tree *tree, struct rank *rank, struct failure failure)
{
    /* Whatever else goes wrong in a spoiled job tree follows from the same defect. */
    if (tree->is_spoiled)
        return;
    failure.cycle = tree->cycle;
    failure_set_rank(&failure, rank);
    failure.rule = suspect_rule(tree, rank, failure.outcome);
    job_tree_follow_failure(
        tree, rank,
        judge_failure(tree->context.results, checks_current_case(tree->checks), &failure));
}

void job_tree_fail(struct job_tree *tree, enum outcome outcome, struct rank *rank,
                   const char *format, ...)
{
    struct text message = {0};
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    job_tree_add_failure(
        tree, rank,
        (struct failure){.outcome = outcome, .node = NOBODY, .message = text_string(&message)});
    text_free(&message);
    job_tree_stop(tree);
}

/* A rank counts as connected or finalized from its upcall, whatever a rule makes the host
 * answer. */
static void note_upcall(struct job_tree *tree, struct rank *rank, const struct msg_upcall *upcall)
{
    if (callback_older_form(upcall->callback) == CALLBACK_CLIENT_CONNECTED) {
        rank->has_connected = true;
        rank->has_finalized = false;
    }
    rank->is_tool |= callback_older_form(upcall->callback) == CALLBACK_TOOL_CONNECTED;
    rank->has_finalized |= upcall->callback == CALLBACK_CLIENT_FINALIZED;
    TELL_SERVICES(tree, rank_called, rank, upcall);
}

static void handle_job_message(struct job_tree *tree, uint32_t node, const struct message *message)
{
    struct job *job = find_job_by_id(tree, message->job);

    if (!job || message->rank >= job->size)
        return;
    if (message->type == MSG_RANK_OUTPUT)
        live_rank_output(job->kind == JOB_SPAWNED ? job->id : 0, message->rank,
                         message->output.stream, message->output.line);
    else if (message->type == MSG_RANK_RECORD)
        records_handle(&job->ranks[message->rank], message->line);
    else if (message->type == MSG_UPCALL)
        note_upcall(tree, &job->ranks[message->rank], &message->upcall);
    else
        job_handle(job, node, message);
}

void job_tree_handle(struct job_tree *tree, uint32_t node, const struct message *message)
{
    switch (message->type) {
    case MSG_REQUEST:
        requests_take(tree->requests, node, message);
        upcall_log_mark_served(tree->context.upcalls, node, message->id);
        checks_upcall_served(tree->checks);
        break;
    case MSG_UPCALL_ENDED:
        checks_upcall_served(tree->checks);
        break;
    case MSG_NODE_COMMAND_DONE:
        node_commands_take_answer(tree->commands, message);
        break;
    case MSG_NODE_NOTICE:
        TELL_SERVICES(tree, on_notice, node, message->command.name, &message->command.arguments);
        break;
    default:
        handle_job_message(tree, node, message);
    }
}

void job_tree_give_up_on_node(struct job_tree *tree, uint32_t node, bool is_dead)
{
    for (uint32_t i = 0; i < tree->job_count; i++)
        job_give_up_on_node(tree->jobs[i], node, is_dead);
}

void job_tree_conclude(struct job_tree *tree)
{
    const struct job *main_job = tree->jobs[0];

    ending_require_finalize_upcalls(tree);
    services_conclude(tree);
    checks_conclude(tree->checks);
    if (results_failed_elsewhere(tree->context.results, tree->cycle))
        return;
    for (uint32_t number = 0; number < main_job->size; number++) {
        const struct rank *rank = &main_job->ranks[number];
        const bool was_cut_off = rank->state == RANK_RUNNING;

        results_set_rank(tree->context.results, number, was_cut_off ? RANK_FAILED : rank->state,
                         was_cut_off ? "died with its node" : rank->ending);
    }
}
