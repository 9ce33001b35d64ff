#include "control/rank_control.h"

#include "control/directory.h"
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

void rank_action_apply(struct session *session, struct rank_action action,
                       const struct rank_set *targets, order_done_fn *done, void *context)
{
    struct order order = {.name = ORDER_SIGNAL, .done = done, .context = context};
    struct rank_set nodes = nodes_of_ranks(session, targets);

    for (uint32_t i = 0; i < targets->count; i++) {
        struct rank *rank = session->ranks[targets->ranks[i]];

        if (rank_has_ended(rank))
            continue;
        if (action.signal == SIGSTOP || action.signal == SIGCONT)
            rank->is_paused = action.signal == SIGSTOP;
        else if (action.signal)
            rank->requested_signals |= UINT64_C(1) << (action.signal - 1);
    }
    if (action.ends_ranks && action.signal == SIGTERM) {
        ranks_stop(session, targets);
        /* Nodes work in order, so this answers once they have begun. */
        action.signal = SIGCONT;
    }
    attrs_add_ranks(&order.arguments, ARG_PROCS, session, targets);
    attrs_add_number(&order.arguments, ARG_SIGNAL, PMIX_INT, action.signal);
    order_nodes(session, &nodes, order);
    rank_set_free(&nodes);
}
