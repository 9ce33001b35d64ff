#include "host/rank_control.h"

#include "host/proc_lookup.h"
#include "wire/arguments.h"
#include "wire/jobctl.h"

#include <signal.h>

int32_t rank_action_read(const struct attrs *directives, const struct action_keys *keys,
                         struct rank_action *action)
{
    const struct {
        const char *key;
        struct rank_action action;
    } flags[] = {{keys->kill, {SIGKILL, true}},
                 {keys->terminate, {SIGTERM, true}},
                 {keys->pause, {SIGSTOP, false}},
                 {keys->resume, {SIGCONT, false}}};
    uint32_t named = 0;

    if (attrs_find(directives, keys->signal)) {
        const int64_t number = attrs_number(directives, keys->signal, 0);

        if (number < 1 || number > SIGRTMAX)
            return PMIX_ERR_BAD_PARAM;
        *action = (struct rank_action){(int)number, false};
        named++;
    }
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flags[i].key && attrs_flag(directives, flags[i].key)) {
            *action = flags[i].action;
            named++;
        }
    }
    return named == 1 ? PMIX_SUCCESS : named ? PMIX_ERR_BAD_PARAM : PMIX_ERR_NOT_SUPPORTED;
}

void rank_action_apply(struct job_tree *tree, struct rank_action action,
                       const struct rank_set *targets, node_command_done_fn *done, void *context)
{
    struct node_command command = {.name = COMMAND_SIGNAL, .done = done, .context = context};
    struct rank_set nodes = nodes_of_ranks(tree, targets);

    for (uint32_t i = 0; i < targets->count; i++) {
        struct rank *rank = tree->ranks[targets->ranks[i]];

        if (rank_has_ended(rank))
            continue;
        if (action.signal == SIGSTOP || action.signal == SIGCONT)
            rank->is_paused = action.signal == SIGSTOP;
        else if (action.signal)
            rank->requested_signals |= UINT64_C(1) << (action.signal - 1);
    }
    if (action.ends_ranks && action.signal == SIGTERM) {
        ranks_stop(tree, targets);
        /* Nodes handle messages in order, so the answer to this SIGCONT shows that they have begun
         * to stop the ranks. */
        action.signal = SIGCONT;
    }
    attrs_add_ranks(&command.arguments, ARG_PROCS, tree, targets);
    attrs_add_number(&command.arguments, ARG_SIGNAL, PMIX_INT, action.signal);
    command_nodes(tree, &nodes, command);
    rank_set_free(&nodes);
}
