/* A rule means the same when it is written out afresh, and the engine can follow it. */
#include "target.h"

#include "rule/engine.h"

#include <string.h>

enum { UPCALLS = 70 };

static void add_plainly(struct text *text, const struct rule *rule)
{
    text_add(text, callback_name(rule->callback));
    if (rule->rank != RULE_ANY)
        text_printf(text, " rank=%u", rule->rank);
    if (rule->node != RULE_ANY)
        text_printf(text, " node=%u", rule->node);
    for (uint32_t i = 0; i < rule->step_count; i++) {
        const struct step *step = &rule->steps[i];

        text_add(text, i ? " -> " : " ");
        if (step->chance > 0)
            text_add(text, "50%");
        else if (step->count != STEP_FOREVER)
            text_printf(text, "%u*", step->count);
        text_add(text, step->text);
    }
}

static void require_same_step(const struct step *step, const struct step *again)
{
    PROMISE(step->action == again->action && step->count == again->count);
    PROMISE(step->delay == again->delay && step->delay >= 0);
    PROMISE(step->status == again->status && step->damage == again->damage);
    PROMISE((step->status < 0) == (step->action == ACTION_ERROR || step->action == ACTION_REFUSE));
    PROMISE((step->hold != NULL) == (step->action == ACTION_HOLD));
    PROMISE(step->count > 0 && step->chance >= 0 && step->chance <= 1);
}

static void require_same_when_rewritten(const struct rule *rule)
{
    struct rule_list list = {0};
    struct text text = {0};
    struct error error;

    add_plainly(&text, rule);
    PROMISE(rule_list_add(&list, text_string(&text), &error));
    PROMISE(list.rules->callback == rule->callback && list.rules->step_count == rule->step_count);
    PROMISE(list.rules->node == rule->node && list.rules->rank == rule->rank);
    for (uint32_t i = 0; i < rule->step_count; i++)
        require_same_step(&rule->steps[i], &list.rules->steps[i]);
    text_free(&text);
    rule_list_free(&list);
}

static void require_counts_kept(const struct rule_list *list)
{
    const struct rule *rule = list->rules;
    struct rule_engine *engine =
        rule_engine_create(list, rule->node == RULE_ANY ? 0 : rule->node, 1);
    struct decision decisions[UPCALLS];

    for (size_t i = 0; i < UPCALLS; i++) {
        const struct step *step =
            (decisions[i] = rule_engine_decide(engine, rule->callback, NULL)).step;
        uint32_t taken = 0;

        for (size_t earlier = 0; earlier <= i; earlier++)
            taken += decisions[earlier].step == step;
        PROMISE(decisions[i].rule == NO_RULE ? step->action == ACTION_OK
                                             : step->chance > 0 || taken <= step->count);
    }
    rule_engine_destroy(engine);
}

static bool read_rule(const struct text *input)
{
    struct rule_list list = {0};
    struct error error;
    const bool valid = rule_list_add(&list, text_string(input), &error);

    PROMISE(list.count == valid);
    if (valid) {
        /* Ranks get the rules with a semicolon after each. */
        PROMISE(!strchr(list.rules->text, ';'));
        require_same_when_rewritten(list.rules);
        require_counts_kept(&list);
    } else {
        PROMISE(starts_with(error.text, "bad rule '") && strstr(error.text, "': "));
    }
    rule_list_free(&list);
    return valid;
}

static void add_samples(struct samples *samples)
{
    static const char *const rules[] = {
        "fence node=1 rank=3 2*ok -> 12.5%delay(50ms) -> hang",
        "dmodex corrupt(flip)->corrupt( truncate ) -> 3 * corrupt(empty)",
        "publish error(PMIX_ERR_TIMEOUT) -> refuse(-47) -> done",
        " lookup hold(gate-1.a) -> inline -> 100%crash\n", "log absent"};

    samples_add_strings(samples, rules, COUNT_OF(rules));
}

const struct target rules_target = {"rules", read_rule, add_samples, mutate_bytes};
