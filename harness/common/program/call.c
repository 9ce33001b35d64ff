#include "program/call.h"

#include <pmix_common.h>

#define KEY(macro) ((struct named_key){#macro, macro})
#define CONSTANT(macro) ((struct named_number){#macro, macro})

struct proc_name proc_name_of(uint32_t actor)
{
    return (struct proc_name){actor < FIRST_CHILD ? SPACE_RANKS : SPACE_CHILDREN,
                              {NULL, rank_of_actor(actor)}};
}

uint32_t step_value(const struct program_step *step, uint32_t actor)
{
    return step->arguments[ARGUMENT_VALUE] * 100 + actor;
}

uint32_t step_second_code(const struct program_step *step)
{
    return step->arguments[ARGUMENT_CODE] % MOST_CODES + 1;
}

static void add_proc(struct step_call *call, enum proc_space space, struct named_number rank)
{
    call->procs[call->proc_count++] = (struct proc_name){space, rank};
}

/* The list starts at `first`, and wraps round. */
static void add_list(struct step_call *call, uint64_t actors, uint32_t first, bool is_reversed)
{
    for (uint32_t i = 0; i < ACTOR_COUNT; i++) {
        const uint32_t actor = is_reversed ? ACTOR_COUNT - 1 - i : (first + i) % ACTOR_COUNT;

        if (actors & BIT(actor))
            call->procs[call->proc_count++] = proc_name_of(actor);
    }
}

static void add_participants(struct step_call *call, const struct program_step *step,
                             uint32_t actor)
{
    if (step->kind != STEP_CONSTRUCT && step->arguments[ARGUMENT_GROUP]) {
        add_proc(call, SPACE_GROUP, CONSTANT(PMIX_RANK_WILDCARD));
    } else if (step_has(step, OPT_WILDCARD)) {
        if (step->actors & RANK_ACTORS)
            add_proc(call, SPACE_RANKS, CONSTANT(PMIX_RANK_WILDCARD));
        if (step->actors & CHILD_ACTORS)
            add_proc(call, SPACE_CHILDREN, CONSTANT(PMIX_RANK_WILDCARD));
    } else if (!step_has(step, OPT_NULL)) {
        add_list(call, step->actors, step_has(step, OPT_ROTATED) ? actor : 0,
                 step_has(step, OPT_REVERSED));
    }
}

/* A member's position in the list that the group was constructed with. */
static uint32_t group_rank(const struct program *program, uint32_t group, uint32_t member)
{
    const struct program_step *construct =
        &program->steps[program_definition(program, ARGUMENT_GROUP, group)];

    return set_size(step_has(construct, OPT_REVERSED) ? construct->actors >> (member + 1)
                                                      : construct->actors & (BIT(member) - 1));
}

static void add_owner(struct step_call *call, const struct program *program,
                      const struct program_step *step, uint32_t owner)
{
    const struct proc_name name = proc_name_of(owner);
    const uint32_t group = step->arguments[ARGUMENT_GROUP];

    if (group)
        add_proc(call, SPACE_GROUP, (struct named_number){NULL, group_rank(program, group, owner)});
    else if (step_has(step, OPT_JOB_SIZE))
        add_proc(call, name.space, CONSTANT(PMIX_RANK_WILDCARD));
    else if (step_has(step, OPT_ANY_RANK))
        add_proc(call, name.space, CONSTANT(PMIX_RANK_UNDEF));
    else if (!step_has(step, OPT_NULL))
        add_proc(call, name.space, name.rank);
}

static void add_directive(struct step_call *call, struct named_key key, enum directive_type type,
                          uint32_t number)
{
    call->directives[call->directive_count++] = (struct directive_form){key, type, {NULL, number}};
}

static void add_options(struct step_call *call, const struct program_step *step)
{
    EACH_MEMBER(option, step->options) {
        const struct directive_form *form = &option_forms[option].directive;

        if (BIT(option) & (step->kind == STEP_NOTIFY ? RANGE_OPTIONS : SCOPE_OPTIONS))
            call->reach = form->value;
        else if (form->type)
            call->directives[call->directive_count++] = *form;
        else if (form->key.key)
            call->keys[call->key_count++] = form->key;
    }
    if (step_has(step, OPT_PROC_TABLE))
        add_directive(call, KEY(PMIX_NSPACE), DIRECTIVE_JOB, 0);
}

static void add_event_arguments(struct step_call *call, const struct program_step *step)
{
    const uint32_t *given = step->arguments;
    const struct named_number custom = CONSTANT(PMIX_RANGE_CUSTOM);

    if (given[ARGUMENT_CODE])
        call->codes[call->code_count++] = given[ARGUMENT_CODE];
    if (step_has(step, OPT_TWO_CODES))
        call->codes[call->code_count++] = step_second_code(step);
    if (step->kind == STEP_REGISTER) {
        add_directive(call, KEY(PMIX_EVENT_HDLR_NAME), DIRECTIVE_HANDLER, given[ARGUMENT_HANDLER]);
    } else {
        add_directive(call, (struct named_key){"\"" EVENT_LABEL_KEY "\"", EVENT_LABEL_KEY},
                      DIRECTIVE_UINT32, given[ARGUMENT_EVENT]);
        add_directive(call, (struct named_key){"\"" EVENT_JOB_KEY "\"", EVENT_JOB_KEY},
                      DIRECTIVE_JOB, 0);
    }
    if (given[ARGUMENT_BEFORE])
        add_directive(call, KEY(PMIX_EVENT_HDLR_BEFORE), DIRECTIVE_HANDLER, given[ARGUMENT_BEFORE]);
    if (given[ARGUMENT_AFTER])
        add_directive(call, KEY(PMIX_EVENT_HDLR_AFTER), DIRECTIVE_HANDLER, given[ARGUMENT_AFTER]);
    if (given[ARGUMENT_ABOUT])
        add_directive(call, KEY(PMIX_EVENT_AFFECTED_PROC), DIRECTIVE_PROC,
                      set_next(given[ARGUMENT_ABOUT], 0));
    if (given[ARGUMENT_FROM])
        call->directives[call->directive_count++] =
            (struct directive_form){KEY(PMIX_RANGE), DIRECTIVE_RANGE, custom};
    if (given[ARGUMENT_TO])
        call->reach = custom;
    add_list(call, given[ARGUMENT_FROM] | given[ARGUMENT_TO], 0, false);
    if (call->proc_count)
        add_directive(call, KEY(PMIX_EVENT_CUSTOM_RANGE), DIRECTIVE_PROCS, 0);
}

struct step_call step_call(const struct program *program, const struct program_step *step,
                           uint32_t actor)
{
    struct step_call call = {.reach = step->kind == STEP_NOTIFY ? CONSTANT(PMIX_RANGE_SESSION)
                                                                : CONSTANT(PMIX_GLOBAL)};
    const uint32_t other = step->arguments[ARGUMENT_OF] | step->arguments[ARGUMENT_BESIDE];

    add_options(&call, step);
    if (other)
        add_owner(&call, program, step, set_next(other, 0));
    else if (step->kind == STEP_REGISTER || step->kind == STEP_NOTIFY)
        add_event_arguments(&call, step);
    else if (step_forms[step->kind].cast == CAST_COLLECTIVE && step->kind != STEP_DESTRUCT)
        add_participants(&call, step, actor);
    return call;
}
