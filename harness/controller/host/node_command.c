#include "host/node_command.h"

#include "host/proc_lookup.h"
#include "host/request.h"

#include <stdlib.h>

struct open_command {
    TAILQ_ENTRY(open_command) link;
    uint64_t id;
    uint32_t unanswered;
    int32_t status;
    node_command_done_fn *done;
    void *context;
};

struct node_commands {
    TAILQ_HEAD(, open_command) open;
};

/* Never reused, so that an answer that outlives its job tree finds nothing. */
static uint64_t last_id;

struct node_commands *node_commands_create(void)
{
    struct node_commands *commands = xcalloc(1, sizeof(*commands));

    TAILQ_INIT(&commands->open);
    return commands;
}

void node_commands_destroy(struct node_commands *commands)
{
    struct open_command *command;
    struct open_command *next;

    TAILQ_FOREACH_SAFE(command, &commands->open, link, next)
        free(command);
    free(commands);
}

void node_commands_take_answer(struct node_commands *commands, const struct message *message)
{
    struct open_command *command;

    TAILQ_FOREACH(command, &commands->open, link) {
        if (command->id == message->id)
            break;
    }
    if (!command)
        return;
    if (command->status == PMIX_SUCCESS)
        command->status = message->answer.status;
    if (--command->unanswered)
        return;

    struct answer answer = message->answer;

    answer.status = command->status;
    TAILQ_REMOVE(&commands->open, command, link);
    command->done(command->context, &answer);
    free(command);
}

static uint64_t give(struct job_tree *tree, const struct rank_set *nodes,
                     struct node_command command)
{
    const struct message message = {
        .type = MSG_NODE_COMMAND, .id = ++last_id, .command = {command.name, command.arguments}};

    for (uint32_t i = 0; i < nodes->count; i++)
        cluster_send(tree->context.cluster, nodes->ranks[i], &message);
    attrs_free(&command.arguments);
    if (command.done && nodes->count) {
        struct open_command *open = xcalloc(1, sizeof(*open));

        *open = (struct open_command){.id = message.id,
                                      .unanswered = nodes->count,
                                      .done = command.done,
                                      .context = command.context};
        TAILQ_INSERT_TAIL(&tree->commands->open, open, link);
    } else if (command.done) {
        command.done(command.context, &(struct answer){.status = PMIX_SUCCESS});
    }
    return message.id;
}

uint64_t command_node(struct job_tree *tree, uint32_t node, struct node_command command)
{
    return give(tree, &(struct rank_set){&node, 1}, command);
}

void command_nodes(struct job_tree *tree, const struct rank_set *nodes, struct node_command command)
{
    struct rank_set all = {0};

    if (!nodes)
        rank_set_add_range(&all, 0, tree->context.plan->job.placement.nodes);
    give(tree, nodes ? nodes : &all, command);
    rank_set_free(&all);
}

void node_commands_forget(struct job_tree *tree, const void *context)
{
    struct open_command *command;
    struct open_command *next;

    TAILQ_FOREACH_SAFE(command, &tree->commands->open, link, next) {
        if (command->context == context) {
            TAILQ_REMOVE(&tree->commands->open, command, link);
            free(command);
        }
    }
}

void answer_request(void *request, const struct answer *answer)
{
    request_answer(request, answer);
}

void raise_event(struct job_tree *tree, const struct rank_set *targets, struct host_event event,
                 node_command_done_fn *done, void *context)
{
    struct node_command command = {.name = COMMAND_NOTIFY, .done = done, .context = context};
    struct rank_set nodes = nodes_of_ranks(tree, targets);

    attrs_add_ranks(&event.info, PMIX_EVENT_CUSTOM_RANGE, tree, targets);
    attrs_add_number(&command.arguments, ARG_STATUS, PMIX_STATUS, event.code);
    attrs_add_proc(&command.arguments, ARG_PROC, event.source_nspace, event.source_rank);
    attrs_add_number(&command.arguments, ARG_RANGE, PMIX_DATA_RANGE, PMIX_RANGE_CUSTOM);
    *attrs_add_array(&command.arguments, ARG_INFO, PMIX_INFO) = event.info;
    command_nodes(tree, &nodes, command);
    rank_set_free(&nodes);
}
