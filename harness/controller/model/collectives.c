/* Fences, connects and groups. */
#include "model/semantics.h"

#include <string.h>

bool is_barrier(struct act act)
{
    return step_forms[act.step->kind].cast == CAST_COLLECTIVE && !is_doomed(act);
}

static bool has_same_group(struct act a, struct act b)
{
    return argument(a, ARGUMENT_GROUP) == argument(b, ARGUMENT_GROUP);
}

static bool is_dissolved(struct act construct, enum step_kind by)
{
    EACH_STEP(end, construct.model, by, ANY_ACTOR) {
        if (has_same_group(end, construct))
            return true;
    }
    return false;
}

bool group_is_usable(struct act act)
{
    const struct act construct = act_defining(act, ARGUMENT_GROUP, ARGUMENT_GROUP);

    return construct.step->actors & BIT(act.actor) && !is_doomed(construct) &&
           precedes(construct, act) && !is_dissolved(construct, STEP_DESTRUCT) &&
           !is_dissolved(construct, STEP_LEAVE);
}

/* The latest connect or disconnect of exactly those actors; its `step` is NULL if there is none. */
static struct act latest_link(struct act act, uint64_t actors)
{
    for (uint32_t index = act.index; index-- > 0;) {
        const struct act link = act_of(act.model, index, act.actor);

        if ((link.step->kind == STEP_CONNECT || link.step->kind == STEP_DISCONNECT) &&
            link.step->actors == actors)
            return link;
    }
    return (struct act){0};
}

bool is_bound_to_others(struct act act)
{
    EACH_STEP(construct, act.model, STEP_CONSTRUCT, BIT(act.actor)) {
        if (!is_dissolved(construct, STEP_DESTRUCT))
            return true;
    }
    EACH_STEP(connect, act.model, STEP_CONNECT, BIT(act.actor)) {
        if (latest_link(act, connect.step->actors).index == connect.index)
            return true;
    }
    return false;
}

static bool covers_whole_jobs(struct act act)
{
    EACH_STEP(init, act.model, STEP_INIT, act.step->actors) {
        if (init.step->actors & ~act.step->actors)
            return false;
    }
    return true;
}

static bool names_participants_well(struct act act)
{
    const uint64_t actors = act.step->actors;

    if (!can_name(act, actors))
        return false;
    if (has(act, OPT_NULL))
        return covers_whole_jobs(act) && !(actors & ~job_of_actor(act.actor));
    return !has(act, OPT_WILDCARD) || covers_whole_jobs(act);
}

static bool can_fence(struct act act)
{
    /* Only their participants tell two fences apart. */
    EACH_STEP(earlier, act.model, STEP_FENCE, BIT(act.actor)) {
        if (earlier.step->actors == act.step->actors && !precedes(earlier, act))
            return false;
    }
    if (!argument(act, ARGUMENT_GROUP))
        return names_participants_well(act);
    return !(act.step->options & NAMING_OPTIONS) && group_is_usable(act) &&
           act_defining(act, ARGUMENT_GROUP, ARGUMENT_GROUP).step->actors == act.step->actors;
}

static bool has_twin_pending(struct act act)
{
    for (uint32_t index = 0; index < act.index; index++) {
        const struct act earlier = act_of(act.model, index, act.actor);

        if (step_forms[earlier.step->kind].cast == CAST_COLLECTIVE &&
            earlier.step->actors == act.step->actors && !precedes(earlier, act))
            return true;
    }
    return false;
}

static void describe_collective(struct act act, struct text *words)
{
    const uint64_t actors = act.step->actors;
    bool has_neighbours = false;
    bool has_unsteady = false;

    EACH_MEMBER(a, actors) {
        EACH_MEMBER(b, actors & ~BIT(a)) {
            has_neighbours |= share_node(act.model, a, b);
            has_unsteady |=
                share_node(act.model, a, b) && is_forgotten(act_of(act.model, 0, b), act.index);
        }
    }
    add_word(words, spans_nodes(act.model, actors), "other-node");
    add_word(words, has_neighbours, "neighbour");
    add_word(words, has_unsteady, "unsteady-neighbour");
    add_word(words, set_size(actors) == 1, "alone");
    add_word(words, actors & RANK_ACTORS && actors & CHILD_ACTORS, "other-job");
    add_word(words, has_twin_pending(act), "twin");
    if (act.step->kind != STEP_CONSTRUCT && argument(act, ARGUMENT_GROUP))
        add_words_of(words, "group-", act_defining(act, ARGUMENT_GROUP, ARGUMENT_GROUP).step);
}

/* A library may complete a collective of one node by itself. */
static void judge_collective(struct act act, struct judgement *judgement)
{
    expect_success_unless(judgement, is_doomed(act) && spans_nodes(act.model, act.step->actors));
}

const struct semantics fence_semantics = {CALLBACK_FENCE, true, .is_legal = can_fence,
                                          .describe = describe_collective,
                                          .judge = judge_collective};

static bool can_connect(struct act act)
{
    const struct act link = latest_link(act, act.step->actors);

    return names_participants_well(act) &&
           (!link.step || (link.step->kind == STEP_DISCONNECT && precedes(link, act)));
}

const struct semantics connect_semantics = {CALLBACK_CONNECT, true, .is_legal = can_connect,
                                            .describe = describe_collective,
                                            .judge = judge_collective};

static bool can_disconnect(struct act act)
{
    const struct act link = latest_link(act, act.step->actors);

    return link.step && link.step->kind == STEP_CONNECT && !is_doomed(link) &&
           precedes(link, act) && has(link, OPT_WILDCARD) == has(act, OPT_WILDCARD);
}

const struct semantics disconnect_semantics = {
    CALLBACK_DISCONNECT, true, .is_legal = can_disconnect, .describe = describe_collective,
    .judge = judge_collective};

/* GRP-06: all members get one id, which no other group that may exist at that time has. */
static void judge_context_id(struct act act, struct judgement *judgement)
{
    const char *own = judgement->result->detail;

    if (!*own) {
        expect_detail(judgement, "gives no context id", "a context id");
        return;
    }
    EACH_STEP(other, act.model, STEP_CONSTRUCT, ANY_ACTOR) {
        const struct history_entry *theirs =
            history_result(judgement->history, other.index, other.actor, NULL);

        if (!theirs || !*theirs->detail || other.index > act.index || judgement->symptom.length)
            continue;
        if (other.index == act.index)
            expect_detail(judgement, "gives its members different context ids", "%s",
                          theirs->detail);
        else if (strcmp(own, theirs->detail) == 0 && has(other, OPT_CONTEXT_ID) &&
                 !is_dissolved(other, STEP_DESTRUCT))
            expect_detail(judgement, "gives two groups one context id", "another id");
    }
}

static void judge_construct(struct act act, struct judgement *judgement)
{
    judge_collective(act, judgement);
    if (!judgement->symptom.length && has(act, OPT_CONTEXT_ID))
        judge_context_id(act, judgement);
}

const struct semantics construct_semantics = {
    CALLBACK_GROUP, true, .is_legal = names_participants_well, .describe = describe_collective,
    .judge = judge_construct};

/* Whether those members are certain to be done with the group. */
static bool is_idle_group(struct act act, uint64_t members)
{
    for (uint32_t index = 0; index < act.index; index++) {
        EACH_MEMBER(member, act.model->program.steps[index].actors & members) {
            const struct act use = act_of(act.model, index, member);

            if (has_same_group(use, act) && !precedes(use, act))
                return false;
        }
    }
    return true;
}

static bool can_destruct(struct act act)
{
    return group_is_usable(act) && is_idle_group(act, BIT(act.actor)) &&
           act_defining(act, ARGUMENT_GROUP, ARGUMENT_GROUP).step->actors == act.step->actors;
}

const struct semantics destruct_semantics = {CALLBACK_GROUP, true, .is_legal = can_destruct,
                                             .describe = describe_collective,
                                             .judge = judge_collective};

static bool can_leave(struct act act)
{
    return group_is_usable(act) && is_idle_group(act, ANY_ACTOR);
}

const struct semantics leave_semantics = {.is_legal = can_leave, .describe = describe_collective};
