#include "rule/rule.h"

#include "abi/status.h"
#include "util/number.h"
#include "util/suggest.h"

#include <ctype.h>
#include <pmix_common.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS = 64, MAX_HOLD_NAME = 64 };

static const char blanks[] = " \t\r\n";

static const struct {
    const char *name;
    const char *example_argument; /* NULL if it takes none */
} actions[] = {
    [ACTION_OK] = {"ok", NULL},
    [ACTION_DELAY] = {"delay", "50ms"},
    [ACTION_HOLD] = {"hold", "NAME"},
    [ACTION_ERROR] = {"error", "PMIX_ERR_TIMEOUT"},
    [ACTION_REFUSE] = {"refuse", "PMIX_ERR_NOT_SUPPORTED"},
    [ACTION_INLINE] = {"inline", NULL},
    [ACTION_DONE] = {"done", NULL},
    [ACTION_HANG] = {"hang", NULL},
    [ACTION_CORRUPT] = {"corrupt", "flip"},
    [ACTION_ABSENT] = {"absent", NULL},
    [ACTION_CRASH] = {"crash", NULL},
    [ACTION_VANISH] = {"vanish", NULL},
    [ACTION_KILL] = {"kill", "0"},
};

static const char *action_name_at(size_t index)
{
    return index < COUNT_OF(actions) ? actions[index].name : NULL;
}

static char *trim(char *text)
{
    size_t end = strlen(text);

    while (end && strchr(blanks, text[end - 1]))
        text[--end] = '\0';
    return text + strspn(text, blanks);
}

/* Cuts the next word off `*cursor`. */
static char *take_word(char **cursor)
{
    char *word = *cursor + strspn(*cursor, blanks);
    char *end = word + strcspn(word, blanks);

    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

static bool parse_status(struct step *step, const char *name, struct error *error)
{
    if (!parse_i32(name, &step->status) && !status_from_name(name, &step->status)) {
        error_format(error, "unknown status '%s'", name);
        return error_suggest(error, name, status_name_at);
    }
    if (step->status >= PMIX_SUCCESS || step->status == PMIX_OPERATION_SUCCEEDED)
        return FAIL(error, "%s is not an error; use ok or done for a success", name);
    return true;
}

static bool parse_damage(struct step *step, const char *name, struct error *error)
{
    static const char *const names[] = {
        [DAMAGE_TRUNCATE] = "truncate", [DAMAGE_FLIP] = "flip", [DAMAGE_EMPTY] = "empty"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(names[i], name) == 0) {
            step->damage = (enum damage)i;
            return true;
        }
    }
    return FAIL(error, "corrupt takes truncate, flip or empty, not '%s'", name);
}

static bool parse_hold(struct step *step, const char *name, struct error *error)
{
    bool valid = strlen(name) <= MAX_HOLD_NAME;

    for (const char *at = name; valid && *at; at++)
        valid = isalnum((unsigned char)*at) || strchr("_-.", *at);
    if (!valid)
        return FAIL(error, "the name of a hold is up to %d letters, digits, '_', '-' and '.'",
                    MAX_HOLD_NAME);
    step->hold = xstrdup(name);
    return true;
}

static bool parse_argument(struct step *step, const char *argument, struct error *error)
{
    const char *name = actions[step->action].name;
    const char *example = actions[step->action].example_argument;

    if (!example)
        return !argument || FAIL(error, "%s takes no argument", name);
    if (!argument || !*argument)
        return FAIL(error, "%s needs an argument, as in %s(%s)", name, name, example);
    switch (step->action) {
    case ACTION_DELAY:
        return parse_duration(argument, BARE_IS_REFUSED, &step->delay, error);
    case ACTION_HOLD:
        return parse_hold(step, argument, error);
    case ACTION_CORRUPT:
        return parse_damage(step, argument, error);
    case ACTION_KILL:
        return parse_u32(argument, INT32_MAX, &step->victim) ||
               FAIL(error, "kill takes the number of a rank, not '%s'", argument);
    default:
        return parse_status(step, argument, error);
    }
}

static bool parse_action(struct step *step, char *text, struct error *error)
{
    char *argument = strchr(text, '(');

    if (!*text)
        return FAIL(error, "an action is missing");
    step->text = xstrdup(text);
    if (argument) {
        char *close = strchr(argument, ')');

        if (!close)
            return FAIL(error, "')' is missing in '%s'", step->text);
        if (close[1])
            return FAIL(error, "unexpected '%s'; join steps with ->", trim(close + 1));
        *close = *argument = '\0';
        argument = trim(argument + 1);
    }

    const char *name = take_word(&text);

    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        if (strcmp(actions[i].name, name) != 0)
            continue;
        if (*trim(text))
            return FAIL(error, "unexpected '%s' after %s; join steps with ->", trim(text), name);
        step->action = (enum action)i;
        return parse_argument(step, argument, error);
    }
    error_format(error, "unknown action '%s'", name);
    return error_suggest(error, name, action_name_at);
}

static bool parse_step(struct step *step, char *text, bool is_last, struct error *error)
{
    char *mark = text + strcspn(text, "*%(");
    const char kind = *mark;

    step->count = is_last ? STEP_FOREVER : 1;
    if (kind != '*' && kind != '%')
        return parse_action(step, trim(text), error);
    *mark = '\0';
    text = trim(text);
    if (kind == '*') {
        if (!parse_u32(text, STEP_FOREVER - 1, &step->count) || !step->count)
            return FAIL(error, "the count '%s' is not a whole number from 1 up", text);
    } else {
        const char *rest = scan_decimal(text, &step->chance);

        if (!rest || *rest || step->chance <= 0 || step->chance > 100)
            return FAIL(error, "the chance '%s%%' is not above 0 and at most 100", text);
        step->chance /= 100;
    }
    return parse_action(step, trim(mark + 1), error);
}

static bool parse_steps(struct rule *rule, char *text, struct error *error)
{
    while (text) {
        char *arrow = strstr(text, "->");

        if (rule->step_count == MAX_STEPS)
            return FAIL(error, "it has more than the limit of %d steps", MAX_STEPS);
        if (arrow)
            *arrow = '\0';
        rule->steps = xreallocarray(rule->steps, rule->step_count + 1, sizeof(*rule->steps));

        struct step *step = &rule->steps[rule->step_count++];

        *step = (struct step){0};
        if (!parse_step(step, text, !arrow, error))
            return false;
        text = arrow ? arrow + 2 : NULL;
    }
    return true;
}

static bool parse_selector(struct rule *rule, char *word, struct error *error)
{
    char *value = strchrnul(word, '=');

    *value++ = '\0';

    uint32_t *target = strcmp(word, "node") == 0   ? &rule->node
                       : strcmp(word, "rank") == 0 ? &rule->rank
                                                   : NULL;

    if (!target)
        return FAIL(error, "unknown selector '%s='; use node= or rank=", word);
    if (*target != RULE_ANY)
        return FAIL(error, "%s= is given twice", word);
    if (!parse_u32(value, INT32_MAX, target))
        return FAIL(error, "%s= needs a whole number, not '%s'", word, value);
    return true;
}

static bool starts_with_selector(const char *text)
{
    text += strspn(text, blanks);
    return text[strcspn(text, "=( \t\r\n")] == '=';
}

static bool parse_rule(struct rule *rule, char *text, struct error *error)
{
    const char *name = take_word(&text);

    if (!*name)
        return FAIL(error, "it is empty; write CALLBACK [node=N] [rank=N] STEP [-> STEP]...");
    if (!callback_from_name(name, &rule->callback)) {
        error_format(error, "unknown callback '%s'", name);
        return error_suggest(error, name, callback_name_at);
    }
    while (starts_with_selector(text)) {
        if (!parse_selector(rule, take_word(&text), error))
            return false;
    }
    return parse_steps(rule, text, error);
}

/* Why the action makes no sense for the callback, or NULL if it does. */
static const char *mismatch(enum callback callback, enum action action)
{
    const bool uses_return_value = action == ACTION_REFUSE || action == ACTION_DONE;
    const bool uses_reply = !uses_return_value && action != ACTION_OK && action != ACTION_ABSENT &&
                            !action_is_loss(action);

    if (uses_return_value && callback_has(callback, TRAIT_RETURNS_VOID))
        return "the upcall returns no status";
    if (action == ACTION_DONE && callback_has(callback, TRAIT_NEEDS_PAYLOAD))
        return "its caller waits for data";
    if (action == ACTION_CORRUPT && !callback_has(callback, TRAIT_PAYLOAD))
        return "its reply has no payload";
    if (uses_reply && callback_has(callback, TRAIT_NO_LATER_REPLY))
        return "the library takes only its return value";
    return NULL;
}

static bool makes_sense(const struct rule *rule, struct error *error)
{
    const char *callback = callback_name(rule->callback);

    if (rule->rank != RULE_ANY && callback_has(rule->callback, TRAIT_NO_RANK))
        return FAIL(error, "rank= does not apply to %s: the upcall names no rank", callback);
    for (uint32_t i = 0; i < rule->step_count; i++) {
        const struct step *step = &rule->steps[i];
        const char *reason = mismatch(rule->callback, step->action);
        const bool stands_alone = rule->step_count == 1 && step->count == STEP_FOREVER &&
                                  step->chance == 0 && rule->rank == RULE_ANY;

        if (reason)
            return FAIL(error, "%s does not apply to %s: %s", actions[step->action].name, callback,
                        reason);
        if (step->action == ACTION_ABSENT && !stands_alone)
            return FAIL(error, "absent holds for a node's whole life, so it takes no count, "
                               "chance, rank= or other step");
    }
    return true;
}

static void rule_free(struct rule *rule)
{
    for (uint32_t i = 0; i < rule->step_count; i++) {
        free(rule->steps[i].text);
        free(rule->steps[i].hold);
    }
    free(rule->steps);
    free(rule->text);
}

bool rule_list_add(struct rule_list *list, const char *text, struct error *error)
{
    char *scratch = xstrdup(text);
    struct rule rule = {.text = xstrdup(trim(scratch)), .node = RULE_ANY, .rank = RULE_ANY};
    const bool valid = parse_rule(&rule, scratch, error) && makes_sense(&rule, error);

    free(scratch);
    if (!valid) {
        rule_free(&rule);
        return FAIL(error, "bad rule '%.300s': %s", text, error->text);
    }
    list->rules = xreallocarray(list->rules, list->count + 1, sizeof(*list->rules));
    list->rules[list->count++] = rule;
    return true;
}

void rule_list_free(struct rule_list *list)
{
    for (uint32_t i = 0; i < list->count; i++)
        rule_free(&list->rules[i]);
    free(list->rules);
    *list = (struct rule_list){0};
}

bool action_is_loss(enum action action)
{
    return action == ACTION_CRASH || action == ACTION_VANISH || action == ACTION_KILL;
}

bool rule_is_absent(const struct rule *rule)
{
    return rule->steps[0].action == ACTION_ABSENT;
}

bool rule_step_fires(const struct rule *rule, uint32_t step)
{
    if (rule->steps[step].action != ACTION_OK)
        return true;
    for (uint32_t i = 0; i < rule->step_count; i++) {
        if (rule->steps[i].action != ACTION_OK)
            return false;
    }
    return true;
}
