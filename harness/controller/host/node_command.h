/* Work that a service asks of nodes; node/node_command.h is the other end. A node handles commands
 * and replies in the order in which they were sent. */
#pragma once

#include "host/job_tree.h"

/* `answer` is valid only during the call. */
typedef void node_command_done_fn(void *context, const struct answer *answer);

struct node_command {
    const char *name;
    struct attrs arguments;     /* freed when the command is sent */
    node_command_done_fn *done; /* may be NULL */
    void *context;
};

struct node_commands *node_commands_create(void);
void node_commands_destroy(struct node_commands *commands);
void node_commands_take_answer(struct node_commands *commands, const struct message *message);

/* Returns the id that the node sees. */
uint64_t command_node(struct job_tree *tree, uint32_t node, struct node_command command);

/* Sends the command to `nodes`, or to all if that is NULL. `done` is called once, when all have
 * answered, with the first failure or else the last answer. With an empty set, it is called before
 * this returns. */
void command_nodes(struct job_tree *tree, const struct rank_set *nodes,
                   struct node_command command);

/* Commands with this context no longer call their `done`. */
void node_commands_forget(struct job_tree *tree, const void *context);

/* A node_command_done_fn that passes the answer to the request that is its context. */
void answer_request(void *request, const struct answer *answer);

struct host_event {
    int32_t code;
    const char *source_nspace;
    uint32_t source_rank;
    struct attrs info; /* freed when it is raised */
};

/* Raises an event at exactly these ranks, wherever they run. `done` may be NULL. */
void raise_event(struct job_tree *tree, const struct rank_set *targets, struct host_event event,
                 node_command_done_fn *done, void *context);
