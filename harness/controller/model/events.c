/* Handlers, their chains, and the events that must and must not reach them. A `handler` here is the
 * act that registers it. */
#include "model/semantics.h"

/* The order of a chain, by EVT-02 and EVT-03. */
enum category { FIRST, SINGLE_CODE, MULTI_CODE, DEFAULT, LAST };

static enum category category_of(struct act handler)
{
    return has(handler, OPT_FIRST)             ? FIRST
           : has(handler, OPT_LAST)            ? LAST
           : !argument(handler, ARGUMENT_CODE) ? DEFAULT
           : has(handler, OPT_TWO_CODES)       ? MULTI_CODE
                                               : SINGLE_CODE;
}

/* The deregister or the reinit that ends it; its `step` is NULL if there is none. */
static struct act end_of(struct act handler)
{
    EACH_STEP(end, handler.model, STEP_DEREGISTER, BIT(handler.actor)) {
        if (argument(end, ARGUMENT_HANDLER) == argument(handler, ARGUMENT_HANDLER))
            return end;
    }
    return act_find(handler.model, STEP_REINIT, BIT(handler.actor), handler.index);
}

static bool is_gone_before(struct act handler, struct act act)
{
    const struct act end = end_of(handler);

    return end.step && precedes(end, act);
}

static bool is_registered_for(struct act handler, struct act act)
{
    return handler.step->actors & BIT(act.actor) && precedes(handler, act) && !end_of(handler).step;
}

static bool can_go_beside(struct act act, enum step_argument side, enum step_option edge)
{
    if (!argument(act, side))
        return true;

    const struct act other = act_defining(act, side, ARGUMENT_HANDLER);

    return !(act.step->options & PLACE_OPTIONS) && is_registered_for(other, act) &&
           category_of(other) == category_of(act) && !has(other, edge);
}

static bool can_register(struct act act)
{
    const uint64_t edges = OPTIONS_BETWEEN(OPT_FIRST, OPT_LAST_IN_CATEGORY);

    /* EVT-04: an end of the chain, or of a category, has one holder. */
    EACH_STEP(other, act.model, STEP_REGISTER, BIT(act.actor)) {
        if (other.step->options & act.step->options & edges &&
            category_of(other) == category_of(act) && !is_gone_before(other, act))
            return false;
    }
    return (argument(act, ARGUMENT_CODE) || !has(act, OPT_TWO_CODES)) &&
           !(argument(act, ARGUMENT_FROM) && act.step->options & RANGE_OPTIONS) &&
           !(argument(act, ARGUMENT_BEFORE) && argument(act, ARGUMENT_AFTER)) &&
           can_name(act, argument(act, ARGUMENT_FROM) | argument(act, ARGUMENT_ABOUT)) &&
           can_go_beside(act, ARGUMENT_BEFORE, OPT_FIRST_IN_CATEGORY) &&
           can_go_beside(act, ARGUMENT_AFTER, OPT_LAST_IN_CATEGORY);
}

const struct semantics register_semantics = {.is_legal = can_register};

static bool can_deregister(struct act act)
{
    /* A pending registration may be placed beside it. */
    EACH_STEP(other, act.model, STEP_REGISTER, BIT(act.actor)) {
        if (!precedes(other, act) &&
            (argument(other, ARGUMENT_BEFORE) || argument(other, ARGUMENT_AFTER)))
            return false;
    }
    return is_registered_for(act_defining(act, ARGUMENT_HANDLER, ARGUMENT_HANDLER), act);
}

const struct semantics deregister_semantics = {.is_legal = can_deregister};

static bool can_notify(struct act act)
{
    return !(argument(act, ARGUMENT_TO) && act.step->options & RANGE_OPTIONS) &&
           can_name(act, argument(act, ARGUMENT_TO) | argument(act, ARGUMENT_ABOUT));
}

const struct semantics notify_semantics = {CALLBACK_NOTIFY_EVENT, true, .is_legal = can_notify};

static bool takes_code(struct act handler, struct act notify)
{
    const uint32_t code = argument(notify, ARGUMENT_CODE);

    return !argument(handler, ARGUMENT_CODE) || argument(handler, ARGUMENT_CODE) == code ||
           (has(handler, OPT_TWO_CODES) && step_second_code(handler.step) == code);
}

/* Why the event is not for that handler, or NULL. */
static const char *mismatch(struct act handler, struct act notify)
{
    if (!is_in_range(notify, notify.actor, handler.actor))
        return "runs for an event that is out of range";
    if (!argument(handler, ARGUMENT_CODE) && has(notify, OPT_NON_DEFAULT))
        return "runs for an event that skips default handlers";
    if (!takes_code(handler, notify))
        return "runs for another code";
    if (!is_in_range(handler, handler.actor, notify.actor))
        return "runs for a source that it excludes";
    if (argument(handler, ARGUMENT_ABOUT) && argument(notify, ARGUMENT_ABOUT) &&
        argument(handler, ARGUMENT_ABOUT) != argument(notify, ARGUMENT_ABOUT))
        return "runs for an event about another process";
    return is_gone_before(handler, notify) ? "runs after it was deregistered" : NULL;
}

static bool is_placed_by(struct act handler, enum step_argument side, struct act other)
{
    return argument(handler, side) == argument(other, ARGUMENT_HANDLER);
}

/* Whether `a` has to run before `b`. The Standard promises no adjacency. */
static bool goes_before(struct act a, struct act b)
{
    if (category_of(a) != category_of(b))
        return category_of(a) < category_of(b);
    if (has(a, OPT_FIRST_IN_CATEGORY) || has(b, OPT_LAST_IN_CATEGORY) ||
        is_placed_by(a, ARGUMENT_BEFORE, b) || is_placed_by(b, ARGUMENT_AFTER, a))
        return true;
    if (has(b, OPT_FIRST_IN_CATEGORY) || has(a, OPT_LAST_IN_CATEGORY))
        return false;
    return (has(a, OPT_PREPEND) && precedes(b, a)) || (has(b, OPT_APPEND) && precedes(a, b));
}

static bool can_await(struct act act)
{
    const struct act handler = act_defining(act, ARGUMENT_HANDLER, ARGUMENT_HANDLER);
    const struct act notify =
        act_at(act.model, act_defining(act, ARGUMENT_EVENT, ARGUMENT_EVENT).index);
    const bool is_late = !precedes(handler, notify);

    if (!is_registered_for(handler, act) || mismatch(handler, notify) || is_doomed(notify) ||
        is_unsteady(act.model, notify.actor))
        return false;
    /* An event that names no affected process may or may not pass a filter on them. */
    if (argument(handler, ARGUMENT_ABOUT) && !argument(notify, ARGUMENT_ABOUT))
        return false;
    /* EVT-10: the server keeps an event for a later registration, but perhaps not once it has sent
     * it to that process. */
    if (is_late && (has(notify, OPT_NO_CACHE) || is_unsteady(act.model, act.actor)))
        return false;
    /* Whether that holds for the sender too is open, unless the event is for it alone. */
    if (is_late && notify.actor == act.actor && !has(notify, OPT_IN_PROCESS))
        return false;
    EACH_STEP(other, act.model, STEP_REGISTER, BIT(act.actor)) {
        if (other.index == handler.index)
            continue;
        if (is_late ? takes_code(other, notify)
                    : has(other, OPT_COMPLETES) && !mismatch(other, notify) &&
                          !goes_before(handler, other))
            return false;
    }
    return true;
}

/* `companion` is the other handler that matters, or has no `step` if any may. */
static void describe_delivery(struct act handler, struct act notify, struct act companion,
                              struct text *words)
{
    struct program_step others = {.kind = STEP_REGISTER};
    bool has_company = false;
    bool has_departure = false;
    bool has_default = false;
    bool has_latecomer = false;

    add_words_of(words, "", handler.step);
    add_words_of(words, "event-", notify.step);
    add_relation(words, handler, notify.actor);
    EACH_STEP(other, handler.model, STEP_REGISTER, BIT(handler.actor)) {
        has_latecomer |= other.index != handler.index && !precedes(other, notify);
        if (other.index == handler.index || (companion.step && other.index != companion.index))
            continue;
        has_company = true;
        has_departure |= end_of(other).step != NULL;
        has_default |= !argument(other, ARGUMENT_CODE);
        others.options |= other.step->options;
        for (enum step_argument given = 0; given < ARGUMENT_COUNT; given++)
            others.arguments[given] |= argument(other, given);
    }
    add_words_of(words, "company-", &others);
    add_word(words, has_company, "company");
    add_word(words, has_default, "company-default");
    add_word(words, has_departure, "company-gone");
    add_word(words, has_latecomer, "company-late");
    add_word(words, !precedes(handler, notify), "late");
    add_word(words, notify.actor == TOOL_ACTOR, "from-tool");
}

static void describe_await(struct act act, struct text *words)
{
    describe_delivery(act_defining(act, ARGUMENT_HANDLER, ARGUMENT_HANDLER),
                      act_at(act.model, act_defining(act, ARGUMENT_EVENT, ARGUMENT_EVENT).index),
                      (struct act){0}, words);
}

const struct semantics await_semantics = {.is_legal = can_await, .describe = describe_await};

/* What is wrong with `later` running after `earlier` for one event, or NULL. A handler that may
 * have been registered after the event gets it in a chain of its own. */
static const char *misorder(struct act earlier, struct act later, struct act notify)
{
    if (earlier.index == later.index)
        return "runs twice for one event";
    if (!precedes(earlier, notify) || !precedes(later, notify))
        return NULL;
    if (has(earlier, OPT_COMPLETES))
        return "runs after another has completed the chain";
    return goes_before(later, earlier) ? "runs too late in its chain" : NULL;
}

/* Its `step` is NULL unless the entry is that actor's run of a handler for the event. */
static struct act handler_in(const struct history_entry *entry, struct act notify, uint32_t actor)
{
    const uint32_t index =
        program_definition(&notify.model->program, ARGUMENT_HANDLER, (uint32_t)entry->status);

    return entry->is_handler && entry->index == notify.index && entry->actor == actor &&
                   index != NO_STEP
               ? act_of(notify.model, index, actor)
               : (struct act){0};
}

void judge_chain(struct act notify, uint32_t actor, struct judgement *judgement, struct text *words)
{
    const struct history *history = judgement->history;

    for (size_t i = 0; i < history->count; i++) {
        const struct act handler = handler_in(&history->entries[i], notify, actor);
        struct act companion = {0};

        if (!handler.step)
            continue;

        const char *symptom = mismatch(handler, notify);

        for (size_t earlier = 0; !symptom && earlier < i; earlier++) {
            companion = handler_in(&history->entries[earlier], notify, actor);
            symptom = companion.step ? misorder(companion, handler, notify) : NULL;
        }
        if (!symptom && *history->entries[i].detail)
            symptom = "is given a wrong code or source";
        if (!symptom)
            continue;
        text_add(&judgement->symptom, symptom);
        text_printf(&judgement->expected, "no such run of handler %u",
                    argument(handler, ARGUMENT_HANDLER));
        text_add(words, "handler");
        add_word(words, BIT(actor) & CHILD_ACTORS, "by-child");
        add_word(words, actor == TOOL_ACTOR, "by-tool");
        add_word(words, is_unsteady(notify.model, actor), "after-reinit");
        describe_delivery(handler, notify,
                          companion.index == handler.index ? (struct act){0} : companion, words);
        return;
    }
}
