#include "program/program.h"

struct program_step program_opening(uint32_t ranks)
{
    return (struct program_step){.kind = STEP_INIT, .actors = BIT(ranks) - 1};
}

uint32_t program_ranks(const struct program *program)
{
    return set_size(program->steps[0].actors);
}

uint32_t program_find(const struct program *program, enum step_kind kind)
{
    for (uint32_t index = 0; index < program->count; index++) {
        if (program->steps[index].kind == kind)
            return index;
    }
    return NO_STEP;
}

uint32_t program_definition(const struct program *program, enum step_argument argument,
                            uint32_t label)
{
    for (uint32_t index = 0; index < program->count; index++) {
        const struct program_step *step = &program->steps[index];

        if (step_forms[step->kind].defined == BIT(argument) && step->arguments[argument] == label)
            return index;
    }
    return NO_STEP;
}

/* Nobody, if there is no such step. */
static uint64_t actors_of(const struct program *program, enum step_kind kind)
{
    const uint32_t index = program_find(program, kind);

    return index == NO_STEP ? 0 : program->steps[index].actors;
}

static bool has_sound_labels(const struct program *program, const struct program_step *step,
                             struct error *error)
{
    static const enum step_argument uses[][2] = {
        {ARGUMENT_GROUP, ARGUMENT_GROUP},     {ARGUMENT_EVENT, ARGUMENT_EVENT},
        {ARGUMENT_HANDLER, ARGUMENT_HANDLER}, {ARGUMENT_BEFORE, ARGUMENT_HANDLER},
        {ARGUMENT_AFTER, ARGUMENT_HANDLER},   {ARGUMENT_VALUE, ARGUMENT_VALUE}};

    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        const uint32_t label = step->arguments[uses[i][0]];
        const bool is_new = step_forms[step->kind].defined == BIT(uses[i][0]);

        if (label && is_new != (program_definition(program, uses[i][1], label) == NO_STEP))
            return FAIL(error, is_new ? "%s %u is taken" : "there is no %s %u yet",
                        argument_forms[uses[i][1]].name, label);
    }
    return true;
}

bool program_admits(const struct program *program, const struct program_step *step,
                    struct error *error)
{
    const bool is_opening = step->kind == STEP_INIT && step->actors <= RANK_ACTORS &&
                            step->actors == BIT(set_size(step->actors)) - 1;

    if (!program->count)
        return is_opening || FAIL(error, "a program starts with the init of all its ranks");
    if (program->written == MOST_WRITTEN_STEPS)
        return FAIL(error, "a program has at most %d steps", MOST_WRITTEN_STEPS);
    if (step->kind == STEP_INIT || step->kind == STEP_FINALIZE)
        return FAIL(error, "this step is implied");
    if (step->actors & ~program->present)
        return FAIL(error, "one of its processes is not running");
    if ((step->kind == STEP_SPAWN || step->kind == STEP_ATTACH) &&
        (actors_of(program, step->kind) || step->actors > RANK_ACTORS))
        return FAIL(error, "only a rank takes this step, and only once");
    if (step->kind == STEP_DETACH &&
        (step->actors != actors_of(program, STEP_ATTACH) || actors_of(program, STEP_DETACH)))
        return FAIL(error, "this rank has no tool");
    return has_sound_labels(program, step, error);
}

static void add(struct program *program, struct program_step step)
{
    if (step.kind == STEP_INIT)
        program->present |= step.actors;
    if (step.kind == STEP_FINALIZE || step.kind == STEP_DIE)
        program->present &= ~step.actors;
    if (step.actors)
        program->steps[program->count++] = step;
    program->written += !step.is_implied;
}

static void imply(struct program *program, enum step_kind kind, uint64_t actors, uint64_t options)
{
    add(program, (struct program_step){
                     .kind = kind, .is_implied = true, .actors = actors, .options = options});
}

void program_append(struct program *program, const struct program_step *step)
{
    if (step->kind == STEP_DETACH) {
        imply(program, STEP_WAIT, BIT(TOOL_ACTOR), 0);
        imply(program, STEP_FINALIZE, BIT(TOOL_ACTOR), 0);
    }
    add(program, *step);
    if (step->kind == STEP_SPAWN)
        imply(program, STEP_INIT,
              step_has(step, OPT_TWO_CHILDREN) ? CHILD_ACTORS : BIT(FIRST_CHILD), 0);
    if (step->kind == STEP_ATTACH)
        imply(program, STEP_INIT, BIT(TOOL_ACTOR), 0);
}

/* Nobody ends while another may still ask for its data. */
void program_close(struct program *program)
{
    const uint64_t ranks = program->present & RANK_ACTORS;
    const uint64_t children = program->present & CHILD_ACTORS;

    imply(program, STEP_WAIT, program->present, 0);
    if (program->present & BIT(TOOL_ACTOR)) {
        imply(program, STEP_FINALIZE, BIT(TOOL_ACTOR), 0);
        imply(program, STEP_DETACH, actors_of(program, STEP_ATTACH), 0);
    }
    if (children)
        imply(program, STEP_FENCE, children | actors_of(program, STEP_SPAWN), 0);
    if (set_size(ranks) > 1)
        imply(program, STEP_FENCE, ranks, ranks == program->steps[0].actors ? BIT(OPT_NULL) : 0);
    imply(program, STEP_FINALIZE, program->present, 0);
}

bool program_parse(struct program *program, char *const words[], struct error *error)
{
    *program = (struct program){0};
    for (; *words; words++) {
        struct program_step step;

        if (!step_parse(&step, *words, error) || !program_admits(program, &step, error))
            return FAIL(error, "bad step '%s': %s", *words, error->text);
        program_append(program, &step);
    }
    if (!program->count)
        return FAIL(error, "there are no steps; give each as an argument, as in 'init 0,1'");
    program_close(program);
    return true;
}

struct words program_words(const struct program *program)
{
    struct words words = {0};

    for (uint32_t index = 0; index < program->count; index++) {
        struct text text = {0};

        text_add_step(&text, &program->steps[index]);
        if (!program->steps[index].is_implied)
            words_add(&words, text_string(&text));
        text_free(&text);
    }
    return words;
}
