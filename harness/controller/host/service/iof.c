/* iof_pull and push_stdin: carries ranks' output to the nodes that want it, and pushed bytes to the
 * nodes of their targets. */
#include "wire/iof.h"

#include "host/node_command.h"
#include "host/proc_lookup.h"
#include "host/services.h"
#include "host/state/output_routes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct forwarding {
    struct job_tree *tree;
    struct output_routes routes;
};

static void *create(struct job_tree *tree)
{
    struct forwarding *forwarding = xcalloc(1, sizeof(*forwarding));

    forwarding->tree = tree;
    return forwarding;
}

static void destroy(void *state)
{
    struct forwarding *forwarding = state;

    routes_free(&forwarding->routes);
    free(forwarding);
}

static pmix_proc_t proc_named(const char *nspace, int64_t rank)
{
    pmix_proc_t proc = {.rank = (pmix_rank_t)rank};

    snprintf(proc.nspace, sizeof(proc.nspace), "%s", nspace);
    return proc;
}

/* Tells the nodes which of the job's output to report. Output that nobody wants stays on its
 * node. */
static void tell_sources(const struct forwarding *forwarding, const struct job *job)
{
    struct node_command command = {.name = COMMAND_REPORT_OUTPUT};
    char *channels = xcalloc(job->size, 1);

    for (uint32_t number = 0; number < job->size; number++) {
        const pmix_proc_t source = proc_named(job->spec.nspace, number);

        channels[number] = (char)routes_channels(&forwarding->routes, &source);
    }
    attrs_add_proc(&command.arguments, ARG_PROC, job->spec.nspace, PMIX_RANK_WILDCARD);
    attrs_add_bytes(&command.arguments, ARG_CHANNELS, (struct bytes){channels, job->size});
    command_nodes(forwarding->tree, NULL, command);
    free(channels);
}

static void serve_pull(struct forwarding *forwarding, struct request *request)
{
    const struct job_tree *tree = forwarding->tree;
    const struct attrs *sources = attrs_items(&request->arguments, ARG_PROCS);
    struct output_route route = {.channels =
                                     (uint32_t)attrs_number(&request->arguments, ARG_CHANNELS, 0),
                                 .node = request->node,
                                 .is_pull = true};

    if (attrs_flag(&request->directives, PMIX_IOF_STOP))
        routes_stop_pulls(&forwarding->routes, request->node);
    for (size_t i = 0; i < sources->count; i++) {
        route.source = proc_named(sources->items[i].text, sources->items[i].number);
        routes_add(&forwarding->routes, route);
    }
    for (uint32_t i = 0; i < tree->job_count; i++) {
        if (tree->jobs[i]->unsettled)
            tell_sources(forwarding, tree->jobs[i]);
    }
    request_answer_status(request, PMIX_SUCCESS);
}

static int32_t find_targets(const struct request *request, struct rank_set *targets)
{
    const struct job_tree *tree = request->tree;

    if (!resolve_procs(tree, attrs_items(&request->arguments, ARG_PROCS), targets))
        return PMIX_ERR_NOT_FOUND;
    for (uint32_t i = 0; i < targets->count; i++) {
        const struct rank *rank = tree->ranks[targets->ranks[i]];

        if (!rank_takes_stdin(&rank->job->spec, rank->number)) {
            results_warn(tree->context.results, "a push to stdin was refused: only a rank that "
                                                "was spawned with PMIX_FWD_STDIN can take one");
            return PMIX_ERR_NOT_SUPPORTED;
        }
    }
    return targets->count ? PMIX_SUCCESS : PMIX_ERR_BAD_PARAM;
}

static void feed(struct request *request, const struct rank_set *targets)
{
    const struct bytes data = attrs_bytes(&request->arguments, ARG_DATA);
    struct node_command command = {
        .name = COMMAND_FEED_STDIN, .done = answer_request, .context = request};
    struct rank_set nodes = nodes_of_ranks(request->tree, targets);

    attrs_add_ranks(&command.arguments, ARG_PROCS, request->tree, targets);
    if (data.size)
        attrs_add_bytes(&command.arguments, ARG_DATA, data);
    attrs_add_number(&command.arguments, PMIX_IOF_COMPLETE, PMIX_BOOL,
                     !data.size || attrs_flag(&request->directives, PMIX_IOF_COMPLETE));
    command_nodes(request->tree, &nodes, command);
    rank_set_free(&nodes);
}

static void serve_push(struct request *request)
{
    struct rank_set targets = {0};
    const int32_t status = find_targets(request, &targets);

    if (status == PMIX_SUCCESS)
        feed(request, &targets);
    else
        request_answer_status(request, status);
    rank_set_free(&targets);
}

static void serve(void *forwarding, struct request *request)
{
    if (request->callback == CALLBACK_IOF_PULL)
        serve_pull(forwarding, request);
    else
        serve_push(request);
}

/* A tool gets the output of what it spawns unless it says otherwise. */
static bool parent_wants(const struct job *job, const char *key)
{
    if (attrs_find(&job->spec.directives, key))
        return attrs_flag(&job->spec.directives, key);
    return job->parent && job->parent->job->kind == JOB_TOOL;
}

static void job_registered(void *state, struct job *job)
{
    struct forwarding *forwarding = state;
    const uint32_t channels = (parent_wants(job, PMIX_FWD_STDOUT) ? PMIX_FWD_STDOUT_CHANNEL : 0U) |
                              (parent_wants(job, PMIX_FWD_STDERR) ? PMIX_FWD_STDERR_CHANNEL : 0U);

    if (channels)
        routes_add(&forwarding->routes,
                   (struct output_route){.source = proc_named(job->spec.nspace, PMIX_RANK_WILDCARD),
                                         .channels = channels,
                                         .node = job->parent->node});
    if (forwarding->routes.count)
        tell_sources(forwarding, job);
}

static void on_notice(void *state, uint32_t node, const char *name, const struct attrs *arguments)
{
    const struct forwarding *forwarding = state;

    (void)node;
    if (strcmp(name, NOTICE_OUTPUT) != 0)
        return;

    const struct attr *proc = attrs_find(arguments, ARG_PROC);
    const pmix_proc_t source = proc_named(proc->text, proc->number);
    struct rank_set nodes = routes_nodes(&forwarding->routes, &source,
                                         (uint32_t)attrs_number(arguments, ARG_CHANNELS, 0));

    command_nodes(
        forwarding->tree, &nodes,
        (struct node_command){.name = COMMAND_DELIVER_OUTPUT, .arguments = attrs_copy(arguments)});
    rank_set_free(&nodes);
}

const struct service iof_service = {
    .serves = {[CALLBACK_IOF_PULL] = true, [CALLBACK_PUSH_STDIN] = true},
    .create = create,
    .destroy = destroy,
    .serve = serve,
    .job_registered = job_registered,
    .on_notice = on_notice};
