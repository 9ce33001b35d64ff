/* Questions about acts that all kinds of step ask. */
#include "model/semantics.h"

struct act act_of(const struct model *model, uint32_t index, uint32_t actor)
{
    return (struct act){model, &model->program.steps[index], index, actor};
}

struct act act_at(const struct model *model, uint32_t index)
{
    return act_of(model, index, set_next(model->program.steps[index].actors, 0));
}

struct act act_defining(struct act act, enum step_argument argument, enum step_argument label)
{
    return act_of(act.model,
                  program_definition(&act.model->program, label, act.step->arguments[argument]),
                  act.actor);
}

struct act act_find(const struct model *model, enum step_kind kind, uint64_t actors, uint32_t first)
{
    for (uint32_t index = first; index < model->program.count; index++) {
        const struct program_step *step = &model->program.steps[index];

        if (step->kind == kind && step->actors & actors)
            return act_of(model, index, set_next(step->actors & actors, 0));
    }
    return (struct act){0};
}

uint32_t argument(struct act act, enum step_argument argument)
{
    return act.step->arguments[argument];
}

uint32_t actor_in(struct act act, enum step_argument argument)
{
    return set_next(act.step->arguments[argument], 0);
}

bool has(struct act act, enum step_option option)
{
    return step_has(act.step, option);
}

bool precedes(struct act first, struct act second)
{
    const struct model *model = first.model;

    return model->done[first.index][first.actor] <
           model->known[second.index][second.actor][first.actor];
}

bool has_pending(struct act act)
{
    for (uint32_t index = 0; index < act.index; index++) {
        const struct act earlier = act_of(act.model, index, act.actor);

        if (earlier.step->actors & BIT(act.actor) && !precedes(earlier, act))
            return true;
    }
    return false;
}

bool is_unsteady(const struct model *model, uint32_t actor)
{
    return act_find(model, STEP_DIE, BIT(actor), 0).step ||
           act_find(model, STEP_REINIT, BIT(actor), 0).step;
}

bool is_forgotten(struct act earlier, uint32_t index)
{
    const struct act reinit =
        act_find(earlier.model, STEP_REINIT, BIT(earlier.actor), earlier.index);

    return reinit.step && reinit.index < index;
}

bool can_name(struct act act, uint64_t actors)
{
    const struct act spawn = act_find(act.model, STEP_SPAWN, BIT(act.actor), 0);
    const bool knows_children =
        BIT(act.actor) & CHILD_ACTORS || (spawn.step && precedes(spawn, act));

    return !(actors & ~(act.model->program.present & (RANK_ACTORS | CHILD_ACTORS))) &&
           (knows_children || !(actors & CHILD_ACTORS));
}

bool share_node(const struct model *model, uint32_t a, uint32_t b)
{
    return model->node_of[a] == model->node_of[b];
}

bool spans_nodes(const struct model *model, uint64_t actors)
{
    EACH_MEMBER(actor, actors) {
        if (!share_node(model, actor, set_next(actors, 0)))
            return true;
    }
    return false;
}

bool host_fails(const struct model *model, enum callback callback)
{
    return model->world.failing & BIT(callback);
}

bool is_doomed(struct act act)
{
    const struct semantics *own = semantics[act.step->kind];

    return own->needs_host && host_fails(act.model, own->callback);
}

bool is_in_range(struct act act, uint32_t centre, uint32_t actor)
{
    const uint64_t listed = argument(act, ARGUMENT_FROM) | argument(act, ARGUMENT_TO);

    if (listed)
        return listed & BIT(actor);
    if (has(act, OPT_IN_PROCESS))
        return actor == centre;
    if (has(act, OPT_IN_NODE))
        return share_node(act.model, actor, centre);
    return !has(act, OPT_IN_NAMESPACE) || job_of_actor(actor) == job_of_actor(centre);
}

void add_word(struct text *words, bool holds, const char *word)
{
    if (holds) {
        text_separate(words, " ");
        text_add(words, word);
    }
}

void add_words_of(struct text *words, const char *prefix, const struct program_step *step)
{
    EACH_MEMBER(option, step->options)
        text_printf(words, " %s%s", prefix, option_forms[option].name);
    EACH_MEMBER(given, step_forms[step->kind].optional) {
        if (step->arguments[given])
            text_printf(words, " %s%s", prefix, argument_forms[given].name);
    }
}

/* Whether some child is certain to have initialized. */
static bool has_met_children(struct act act)
{
    const struct act init = act_find(act.model, STEP_INIT, CHILD_ACTORS, 0);

    EACH_MEMBER(child, init.step ? init.step->actors : 0) {
        if (precedes(act_of(act.model, init.index, child), act))
            return true;
    }
    return false;
}

/* A NULL process stands for no rank in the caller's own job. */
bool names_no_rank(struct act get)
{
    return has(get, OPT_ANY_RANK) || has(get, OPT_NULL);
}

/* Adds whether another get of the actor may be under way at the same time: one of the same process,
 * or one of which either names a whole job. Also whether one with no rank may have come before. */
void describe_fetch(struct act get, struct text *words)
{
    const uint64_t of_job = NAMING_OPTIONS | BIT(OPT_JOB_SIZE);
    bool is_joined = false;
    bool is_beside_job = false;
    bool follows_no_rank = false;

    for (enum step_kind kind = STEP_GET; kind <= STEP_GET_RESERVED; kind++) {
        EACH_STEP(other, get.model, kind, BIT(get.actor)) {
            if (other.index == get.index || precedes(other, get) || precedes(get, other))
                continue;
            is_joined |= argument(other, ARGUMENT_OF) == argument(get, ARGUMENT_OF) ||
                         (other.step->options | get.step->options) & NAMING_OPTIONS;
            is_beside_job |= get.step->kind == STEP_RESOLVE ||
                             (other.step->options | get.step->options) & of_job;
        }
    }
    if (argument(get, ARGUMENT_OF))
        add_relation(words, get, actor_in(get, ARGUMENT_OF));
    EACH_STEP(other, get.model, STEP_GET, BIT(get.actor))
        follows_no_rank |= names_no_rank(other) && other.index < get.index;
    add_word(words, follows_no_rank, "after-any-rank");
    add_word(words, is_joined, "joined");
    add_word(words, is_beside_job, "beside-job-get");
}

void add_relation(struct text *words, struct act act, uint32_t other)
{
    add_word(words, other == act.actor, "own");
    add_word(words, !share_node(act.model, other, act.actor), "other-node");
    add_word(words, job_of_actor(other) != job_of_actor(act.actor), "other-job");
    add_word(words, other != act.actor && is_unsteady(act.model, other), "unsteady-peer");
    add_word(words, BIT(other) & CHILD_ACTORS && !has_met_children(act), "unstarted");
}
