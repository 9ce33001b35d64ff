/* The start and end of processes, and of their use of the library. */
#include "model/semantics.h"

static bool is_rank(struct act act)
{
    return BIT(act.actor) & RANK_ACTORS;
}

static bool has_dependants(struct act act)
{
    return act_find(act.model, STEP_SPAWN, BIT(act.actor), 0).step ||
           act_find(act.model, STEP_ATTACH, BIT(act.actor), 0).step;
}

/* The Standard does not say what becomes of anything that is open when a process ends. */
static bool can_end(struct act act)
{
    return is_rank(act) && !has_pending(act) && !has_dependants(act) && !is_bound_to_others(act);
}

static void describe_end(struct act act, struct text *words)
{
    bool has_neighbour = false;

    EACH_MEMBER(other, act.model->program.steps[0].actors & ~BIT(act.actor))
        has_neighbour |= share_node(act.model, other, act.actor);
    add_word(words, has_neighbour, "neighbour");
}

const struct semantics reinit_semantics = {.is_legal = can_end, .describe = describe_end};

static bool can_die(struct act act)
{
    return can_end(act) && set_size(act.model->program.present & RANK_ACTORS) > 1 &&
           program_find(&act.model->program, STEP_DIE) == NO_STEP;
}

const struct semantics die_semantics = {.is_legal = can_die, .describe = describe_end};

static bool is_client(struct act act)
{
    return act.actor != TOOL_ACTOR;
}

const struct semantics nest_semantics = {.is_legal = is_client};
const struct semantics wait_semantics = {.is_legal = has_pending};

static bool can_spawn(struct act act)
{
    return !is_doomed(act) && argument(act, ARGUMENT_BESIDE) & act.model->program.steps[0].actors &&
           can_name(act, argument(act, ARGUMENT_BESIDE));
}

static void describe_spawn(struct act act, struct text *words)
{
    add_word(words, !share_node(act.model, act.actor, actor_in(act, ARGUMENT_BESIDE)),
             "other-node");
}

const struct semantics spawn_semantics = {CALLBACK_SPAWN, true, .is_legal = can_spawn,
                                          .describe = describe_spawn};

static bool can_attach(struct act act)
{
    return !is_doomed(act);
}

const struct semantics attach_semantics = {CALLBACK_TOOL_CONNECTED, true, .is_legal = can_attach};
