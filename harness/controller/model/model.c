#include "model/semantics.h"

#include <string.h>

const struct semantics plain_semantics = {0};

const struct semantics *const semantics[STEP_KIND_COUNT] = {
    [STEP_INIT] = &plain_semantics,
    [STEP_FINALIZE] = &plain_semantics,
    [STEP_REINIT] = &reinit_semantics,
    [STEP_NEST] = &nest_semantics,
    [STEP_DIE] = &die_semantics,
    [STEP_WAIT] = &wait_semantics,
    [STEP_SPAWN] = &spawn_semantics,
    [STEP_ATTACH] = &attach_semantics,
    [STEP_DETACH] = &plain_semantics,
    [STEP_PUT] = &put_semantics,
    [STEP_COMMIT] = &commit_semantics,
    [STEP_GET] = &get_semantics,
    [STEP_GET_RESERVED] = &get_reserved_semantics,
    [STEP_FENCE] = &fence_semantics,
    [STEP_CONNECT] = &connect_semantics,
    [STEP_DISCONNECT] = &disconnect_semantics,
    [STEP_CONSTRUCT] = &construct_semantics,
    [STEP_DESTRUCT] = &destruct_semantics,
    [STEP_LEAVE] = &leave_semantics,
    [STEP_PUBLISH] = &publish_semantics,
    [STEP_LOOKUP] = &lookup_semantics,
    [STEP_UNPUBLISH] = &unpublish_semantics,
    [STEP_REGISTER] = &register_semantics,
    [STEP_DEREGISTER] = &deregister_semantics,
    [STEP_NOTIFY] = &notify_semantics,
    [STEP_AWAIT] = &await_semantics,
    [STEP_QUERY] = &query_semantics,
    [STEP_RESOLVE] = &resolve_semantics,
};

struct world world_of(const struct placement *placement)
{
    struct world world = {0};

    for (uint32_t rank = 0; rank < placement->size && rank < MOST_PROGRAM_RANKS; rank++)
        world.node_of[rank] = placement_node_of(placement, rank);
    return world;
}

/* `learner` comes to know what `teacher` knew when it started the step at `index`. */
static void learn(struct model *model, uint32_t now, uint32_t learner, uint32_t index,
                  uint32_t teacher)
{
    for (uint32_t other = 0; other < ACTOR_COUNT; other++) {
        uint8_t *known = &model->known[now][learner][other];

        if (model->known[index][teacher][other] > *known)
            *known = model->known[index][teacher][other];
    }
}

/* The act is complete by the end of the step at `index`. */
static void complete(struct model *model, struct act act, uint32_t index)
{
    model->done[act.index][act.actor] = (uint8_t)index;
    if (!is_barrier(act))
        return;
    EACH_MEMBER(participant, act.step->actors)
        learn(model, index + 1, act.actor, act.index, participant);
}

static void follow_act(struct model *model, struct act act)
{
    const uint32_t next = act.index + 1;

    if (!has(act, OPT_NB))
        complete(model, act, act.index);
    for (uint32_t index = 0; act.step->kind == STEP_WAIT && index < act.index; index++) {
        if (model->program.steps[index].actors & BIT(act.actor) &&
            model->done[index][act.actor] == NO_STEP)
            complete(model, act_of(model, index, act.actor), act.index);
    }
    if (act.step->kind == STEP_DETACH)
        learn(model, next, act.actor, act.index, TOOL_ACTOR);
    if (act.step->kind == STEP_SPAWN || act.step->kind == STEP_ATTACH) {
        const bool is_spawn = act.step->kind == STEP_SPAWN;

        EACH_MEMBER(newcomer, is_spawn ? CHILD_ACTORS : BIT(TOOL_ACTOR)) {
            model->node_of[newcomer] =
                model->node_of[is_spawn ? actor_in(act, ARGUMENT_BESIDE) : act.actor];
            learn(model, next, newcomer, act.index, act.actor);
        }
    }
}

/* Orders the steps from that index on. */
static void follow(struct model *model, uint32_t first)
{
    for (uint32_t index = first; index < model->program.count; index++) {
        memcpy(model->known[index + 1], model->known[index], sizeof(model->known[index]));
        for (uint32_t actor = 0; actor < ACTOR_COUNT; actor++)
            model->known[index + 1][actor][actor] = (uint8_t)(index + 1);
        EACH_MEMBER(actor, model->program.steps[index].actors)
            follow_act(model, act_of(model, index, actor));
    }
}

void model_start(struct model *model, const struct world *world, uint32_t ranks)
{
    const struct program_step opening = program_opening(ranks);

    *model = (struct model){.world = *world};
    memcpy(model->node_of, world->node_of, sizeof(world->node_of));
    memset(model->done, NO_STEP, sizeof(model->done));
    model_append(model, &opening);
}

void model_append(struct model *model, const struct program_step *step)
{
    const uint32_t first = model->program.count;

    program_append(&model->program, step);
    follow(model, first);
}

void model_close(struct model *model)
{
    const uint32_t first = model->program.count;

    program_close(&model->program);
    follow(model, first);
}

uint64_t model_consider(struct model *model, const struct program_step *step)
{
    const uint32_t index = model->program.count;
    bool (*const is_legal)(struct act) = semantics[step->kind]->is_legal;
    uint64_t able = 0;
    struct error ignored;

    if (!step_is_well_formed(step, &ignored) || !program_admits(&model->program, step, &ignored))
        return 0;
    model->program.steps[index] = *step;
    EACH_MEMBER(actor, step->actors) {
        if (!is_legal || is_legal(act_of(model, index, actor)))
            able |= BIT(actor);
    }
    return able == step->actors || step_forms[step->kind].cast == CAST_SOME ? able : 0;
}

bool model_load(struct model *model, const struct world *world, const struct program *program,
                struct error *error)
{
    model_start(model, world, program_ranks(program));
    for (const struct program_step *step = program->steps + 1;
         step < program->steps + program->count; step++) {
        struct text text = {0};

        if (step->is_implied)
            continue;
        if (model_consider(model, step) == step->actors) {
            model_append(model, step);
            continue;
        }
        text_add_step(&text, step);
        error_format(error,
                     "bad step '%s': the Standard does not allow it there, or leaves open whether "
                     "it completes",
                     text_string(&text));
        text_free(&text);
        return false;
    }
    model_close(model);
    return true;
}

void model_describe(const struct model *model, uint32_t index, uint32_t actor, struct text *words)
{
    const struct act act = act_of(model, index, actor);

    add_word(words, true, step_forms[act.step->kind].name);
    add_words_of(words, "", act.step);
    add_word(words, BIT(actor) & CHILD_ACTORS, "by-child");
    add_word(words, actor == TOOL_ACTOR, "by-tool");
    add_word(words, act.step->kind != STEP_WAIT && has_pending(act), "overlapping");
    add_word(words, is_forgotten(act_of(model, 0, actor), index), "after-reinit");
    add_word(words, program_find(&model->program, STEP_DIE) < index, "after-death");
    add_word(words, is_doomed(act), "host-fails");
    if (semantics[act.step->kind]->describe)
        semantics[act.step->kind]->describe(act, words);
}
