/* Publish, lookup and unpublish. A key has one publication at a time, since the Standard leaves
 * duplicates and overlapping ranges open. */
#include "model/semantics.h"

#include <string.h>

static bool names_key(struct act act, uint32_t key)
{
    return argument(act, ARGUMENT_KEY) == key || argument(act, ARGUMENT_SECOND_KEY) == key;
}

static uint64_t range_of(struct act act)
{
    return act.step->options & RANGE_OPTIONS & ~BIT(OPT_IN_SESSION);
}

/* The unpublish that removes it; its `step` is NULL if there is none. */
static struct act removal_of(struct act publish)
{
    EACH_STEP(unpublish, publish.model, STEP_UNPUBLISH, BIT(publish.actor)) {
        if (unpublish.index > publish.index &&
            (!argument(unpublish, ARGUMENT_KEY) ||
             names_key(unpublish, argument(publish, ARGUMENT_KEY))))
            return unpublish;
    }
    return (struct act){0};
}

static bool is_removed_before(struct act publish, struct act act)
{
    const struct act removal = removal_of(publish);

    return removal.step && !is_doomed(removal) && precedes(removal, act);
}

/* Whether a lookup may still be waiting for its key when the act starts. */
static bool is_awaited(struct act publish, struct act act)
{
    EACH_STEP(lookup, act.model, STEP_LOOKUP, ANY_ACTOR) {
        EACH_MEMBER(reader, lookup.step->actors) {
            if (has(lookup, OPT_WAIT) && names_key(lookup, argument(publish, ARGUMENT_KEY)) &&
                !precedes(act_of(act.model, lookup.index, reader), act))
                return true;
        }
    }
    return false;
}

static bool can_publish(struct act act)
{
    EACH_STEP(earlier, act.model, STEP_PUBLISH, ANY_ACTOR) {
        if (names_key(earlier, argument(act, ARGUMENT_KEY)) && !is_removed_before(earlier, act))
            return false;
    }
    return true;
}

static void judge_request(struct act act, struct judgement *judgement)
{
    expect_success_unless(judgement, is_doomed(act));
}

const struct semantics publish_semantics = {CALLBACK_PUBLISH, true, .is_legal = can_publish,
                                            .judge = judge_request};

static bool can_unpublish(struct act act)
{
    bool has_any = false;

    EACH_STEP(publish, act.model, STEP_PUBLISH, BIT(act.actor)) {
        if (argument(act, ARGUMENT_KEY) && !names_key(act, argument(publish, ARGUMENT_KEY)))
            continue;
        if (is_removed_before(publish, act))
            continue;
        if (removal_of(publish).step || !precedes(publish, act) || is_doomed(publish) ||
            is_forgotten(publish, act.index) || has(publish, OPT_FIRST_READ) ||
            range_of(publish) != range_of(act) || is_awaited(publish, act))
            return false;
        has_any = true;
    }
    return has_any;
}

const struct semantics unpublish_semantics = {CALLBACK_UNPUBLISH, true, .is_legal = can_unpublish,
                                              .judge = judge_request};

/* Whether another lookup may read the publication before this one ends. */
static bool has_rival(struct act publish, struct act lookup)
{
    EACH_STEP(other, lookup.model, STEP_LOOKUP, ANY_ACTOR) {
        EACH_MEMBER(reader, other.step->actors) {
            const struct act rival = act_of(lookup.model, other.index, reader);

            if (names_key(rival, argument(publish, ARGUMENT_KEY)) && !precedes(lookup, rival) &&
                (rival.index != lookup.index || reader != lookup.actor))
                return true;
        }
    }
    return false;
}

/* Whether the lookup is certain to find it, once it has been published. */
static bool stays_for(struct act publish, struct act lookup)
{
    const struct act removal = removal_of(publish);
    /* The closing fence keeps a rank there until all others are done. */
    const bool outlasts_readers = BIT(publish.actor) & RANK_ACTORS &&
                                  !host_fails(publish.model, CALLBACK_FENCE) &&
                                  !is_unsteady(publish.model, publish.actor);

    return !is_doomed(publish) && range_of(publish) == range_of(lookup) &&
           is_in_range(publish, publish.actor, lookup.actor) &&
           (!removal.step || precedes(lookup, removal)) &&
           (outlasts_readers || has(publish, OPT_LASTING) || publish.actor == lookup.actor) &&
           !(has(publish, OPT_FIRST_READ) && (has(lookup, OPT_WAIT) || has_rival(publish, lookup)));
}

static bool must_find(struct act publish, struct act lookup)
{
    return stays_for(publish, lookup) && publish.index < lookup.index &&
           (has(lookup, OPT_WAIT) || precedes(publish, lookup));
}

static bool is_consumed_before(struct act publish, struct act lookup)
{
    EACH_STEP(other, lookup.model, STEP_LOOKUP, ANY_ACTOR) {
        if (has(publish, OPT_FIRST_READ) && names_key(other, argument(publish, ARGUMENT_KEY)) &&
            must_find(publish, other) && precedes(other, lookup))
            return true;
    }
    return false;
}

/* A host may widen a range. */
static bool may_find(struct act publish, struct act lookup)
{
    return !is_doomed(publish) && !precedes(lookup, publish) &&
           !is_removed_before(publish, lookup) && !is_consumed_before(publish, lookup);
}

static bool will_find(struct act lookup, uint32_t key)
{
    EACH_STEP(publish, lookup.model, STEP_PUBLISH, ANY_ACTOR) {
        if (names_key(publish, key) && must_find(publish, lookup))
            return true;
    }
    return false;
}

static bool can_lookup(struct act act)
{
    const uint32_t second = argument(act, ARGUMENT_SECOND_KEY);

    return second != argument(act, ARGUMENT_KEY) &&
           (!has(act, OPT_WAIT) ||
            (will_find(act, argument(act, ARGUMENT_KEY)) && (!second || will_find(act, second))));
}

/* Adds what the lookup may give for the key, and returns what is wrong with `item`, or NULL. */
static const char *check_item(struct act lookup, uint32_t key, const char *item,
                              struct text *expected)
{
    const bool may_miss = !will_find(lookup, key);
    const bool is_missing = strcmp(item, "none") == 0;
    const char *symptom = !is_missing ? "gives a value that nobody published"
                          : may_miss  ? NULL
                                      : "misses a key that is published";
    const char *separator = "";

    EACH_STEP(publish, lookup.model, STEP_PUBLISH, ANY_ACTOR) {
        struct text value = {0};

        if (!names_key(publish, key))
            continue;
        text_add_value_of(&value, publish);
        text_printf(&value, " from %u", rank_of_actor(publish.actor));
        if (strcmp(text_string(&value), item) == 0)
            symptom = may_find(publish, lookup) ? NULL : "gives a value that is not published";
        if (may_find(publish, lookup)) {
            text_printf(expected, "%s%s", separator, text_string(&value));
            separator = " or ";
        }
        text_free(&value);
    }
    if (may_miss)
        text_printf(expected, "%snone", separator);
    return symptom;
}

static void judge_lookup(struct act act, struct judgement *judgement)
{
    struct words items = words_split(judgement->result->detail, ',');
    const uint32_t keys[] = {argument(act, ARGUMENT_KEY), argument(act, ARGUMENT_SECOND_KEY)};
    const uint32_t asked = keys[1] ? 2 : 1;
    const char *symptom = NULL;
    uint32_t found = 0;

    for (uint32_t i = 0; i < asked; i++) {
        const char *item = i < items.count ? items.items[i] + strspn(items.items[i], " ") : "none";

        text_separate(&judgement->expected, ", ");

        const char *fault = check_item(act, keys[i], item, &judgement->expected);

        symptom = symptom ? symptom : fault;
        found += strcmp(item, "none") != 0;
    }
    words_free(&items);
    if (is_doomed(act)) {
        text_free(&judgement->expected);
        judge_request(act, judgement);
    } else if (expect_status(judgement, found == asked ? PMIX_SUCCESS
                                        : found        ? PMIX_ERR_PARTIAL_SUCCESS
                                                       : PMIX_ERR_NOT_FOUND)) {
        text_add(&judgement->symptom, symptom ? symptom : "");
    }
}

static void describe_lookup(struct act act, struct text *words)
{
    uint64_t options = 0;

    EACH_STEP(publish, act.model, STEP_PUBLISH, ANY_ACTOR)
        options |= names_key(act, argument(publish, ARGUMENT_KEY)) ? publish.step->options : 0;
    add_words_of(words, "publish-",
                 &(struct program_step){.kind = STEP_PUBLISH, .options = options});
}

const struct semantics lookup_semantics = {CALLBACK_LOOKUP,
                                           true,
                                           .only_reads = true,
                                           .is_legal = can_lookup,
                                           .describe = describe_lookup,
                                           .judge = judge_lookup};
