/* What job control and session control do to ranks, on a process's request. */
#pragma once

#include "host/node_command.h"

/* The directive key for each action, or NULL if this kind of request lacks the action. */
struct action_keys {
    const char *signal;
    const char *kill;
    const char *terminate;
    const char *pause;
    const char *resume;
};

struct rank_action {
    int signal;
    bool ends_ranks; /* if SIGTERM does not, SIGKILL follows */
};

/* PMIX_ERR_NOT_SUPPORTED if the directives name no action; PMIX_ERR_BAD_PARAM if they name several,
 * or an invalid signal. */
int32_t rank_action_read(const struct attrs *directives, const struct action_keys *keys,
                         struct rank_action *action);

/* No target may be a tool. `done`, which may be NULL, is called once the signals have been sent. */
void rank_action_apply(struct job_tree *tree, struct rank_action action,
                       const struct rank_set *targets, node_command_done_fn *done, void *context);
