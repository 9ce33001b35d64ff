/* Holds a history against the model. */
#include "abi/status.h"
#include "model/semantics.h"

#include <stdlib.h>
#include <string.h>

bool expect_status(struct judgement *judgement, pmix_status_t status)
{
    if (judgement->result->status == status)
        return true;
    text_add(&judgement->symptom, "gives ");
    text_add_status(&judgement->symptom, judgement->result->status);
    if (!judgement->expected.length)
        text_add_status(&judgement->expected, status);
    return false;
}

void expect_success_unless(struct judgement *judgement, bool host_has_failed_it)
{
    if (host_has_failed_it) {
        text_add(&judgement->symptom, "succeeds although the host failed it");
        text_add(&judgement->expected, "an error");
    } else {
        expect_status(judgement, PMIX_SUCCESS);
    }
}

void expect_detail(struct judgement *judgement, const char *symptom, const char *format, ...)
{
    va_list arguments;

    text_free(&judgement->expected);
    va_start(arguments, format);
    text_vprintf(&judgement->expected, format, arguments);
    va_end(arguments);
    if (strcmp(text_string(&judgement->expected), judgement->result->detail) != 0)
        text_add(&judgement->symptom, symptom);
}

static void add_violation(struct violations *found, struct violation violation,
                          struct judgement *judgement)
{
    violation.symptom = text_take(&judgement->symptom);
    violation.expected = text_take(&judgement->expected);
    found->items = xreallocarray(found->items, found->count + 1, sizeof(violation));
    found->items[found->count++] = violation;
}

static void object_to_result(struct violations *found, struct act act, struct judgement *judgement)
{
    const struct history_entry *result = judgement->result;
    struct text words = {0};
    struct text observed = {0};

    model_describe(act.model, act.index, act.actor, &words);
    if (result)
        text_add_status(&observed, result->status);
    if (result && *result->detail)
        text_printf(&observed, ": %s", result->detail);
    add_violation(found,
                  (struct violation){.index = act.index,
                                     .actor = act.actor,
                                     .is_final = !result || !semantics[act.step->kind]->only_reads,
                                     .words = text_take(&words),
                                     .observed = text_take(&observed),
                                     .status = result ? result->status : 0,
                                     .detail = xstrdup(result ? result->detail : "")},
                  judgement);
}

/* How the tool ended, if badly; otherwise NULL. Its rank learns that, and the host does not. */
static const char *end_of_tool(const struct model *model, const struct history *history)
{
    const struct act detach = act_find(model, STEP_DETACH, ANY_ACTOR, 0);
    const struct history_entry *result =
        detach.step ? history_result(history, detach.index, detach.actor, NULL) : NULL;

    return result && result->status ? result->detail : NULL;
}

static void judge_result(struct act act, struct judgement *judgement)
{
    const struct history_entry *result = judgement->result;
    const char *ending =
        act.actor == TOOL_ACTOR ? end_of_tool(act.model, judgement->history) : NULL;

    if (!result && ending) {
        text_printf(&judgement->symptom, "ends the tool, which %s", ending);
    } else if (!result) {
        text_add(&judgement->symptom, NEVER_COMPLETES);
    } else if (history_result(judgement->history, act.index, act.actor, result)) {
        text_add(&judgement->symptom, "completes twice");
        text_add(&judgement->expected, "one result, as a return value or in one callback");
    } else if (is_doomed(act) && result->status != PMIX_SUCCESS) {
        /* The library need not pass on the host's own status. */
    } else if (semantics[act.step->kind]->judge) {
        semantics[act.step->kind]->judge(act, judgement);
    } else {
        expect_status(judgement, PMIX_SUCCESS);
    }
}

static void judgement_free(struct judgement *judgement)
{
    text_free(&judgement->symptom);
    text_free(&judgement->expected);
}

/* Returns whether later steps can still be judged. */
static bool judge_step(struct violations *found, const struct model *model,
                       const struct history *history, uint32_t index)
{
    const struct program_step *step = &model->program.steps[index];
    bool goes_on = true;

    EACH_MEMBER(actor, step->actors) {
        const struct act act = act_of(model, index, actor);
        struct judgement judgement = {.history = history,
                                      .result = history_result(history, index, actor, NULL)};

        judge_result(act, &judgement);
        /* The others' results of a step that has failed for one actor may follow from that. */
        if (judgement.symptom.length && goes_on) {
            object_to_result(found, act, &judgement);
            goes_on &= !found->items[found->count - 1].is_final;
        }
        judgement_free(&judgement);
    }
    return goes_on;
}

static void judge_handlers(struct violations *found, struct act notify,
                           const struct history *history, uint32_t actor)
{
    struct judgement judgement = {.history = history};
    struct text words = {0};
    struct text labels = {0};

    judge_chain(notify, actor, &judgement, &words);
    for (size_t i = 0; i < history->count; i++) {
        const struct history_entry *entry = &history->entries[i];

        if (entry->is_handler && entry->index == notify.index && entry->actor == actor)
            text_printf(&labels, "%s%d%s%s", labels.length ? ", " : "", entry->status,
                        *entry->detail ? " with a wrong " : "", entry->detail);
    }
    if (judgement.symptom.length)
        add_violation(found,
                      (struct violation){.index = notify.index,
                                         .actor = actor,
                                         .is_of_handler = true,
                                         .words = text_take(&words),
                                         .observed = xasprintf("handler %s", text_string(&labels)),
                                         .detail = xstrdup(text_string(&labels))},
                      &judgement);
    text_free(&labels);
    text_free(&words);
    judgement_free(&judgement);
}

static void violation_free(struct violation *violation)
{
    free(violation->symptom);
    free(violation->words);
    free(violation->expected);
    free(violation->observed);
    free(violation->detail);
}

/* An event may fail to reach a handler because one that should not have run completed the chain.
 * That fault then replaces the wait in vain. */
static void blame_handlers(struct violations *found, const struct model *model,
                           const struct history *history)
{
    const size_t last = found->count - 1;
    const struct act stuck = act_of(model, found->items[last].index, found->items[last].actor);

    if (stuck.step->kind != STEP_AWAIT)
        return;
    judge_handlers(found, act_at(model, act_defining(stuck, ARGUMENT_EVENT, ARGUMENT_EVENT).index),
                   history, stuck.actor);
    if (found->count > last + 1) {
        violation_free(&found->items[last]);
        found->items[last] = found->items[--found->count];
        found->items[last].is_final = true;
    }
}

struct violations model_judge(const struct model *model, const struct history *history)
{
    struct violations found = {0};
    uint32_t index = 0;

    while (index < model->program.count && judge_step(&found, model, history, index))
        index++;
    if (index < model->program.count) {
        blame_handlers(&found, model, history);
        return found;
    }
    EACH_STEP(notify, model, STEP_NOTIFY, ANY_ACTOR) {
        for (uint32_t actor = 0; actor < ACTOR_COUNT; actor++)
            judge_handlers(&found, notify, history, actor);
    }
    return found;
}

void violations_free(struct violations *violations)
{
    for (size_t i = 0; i < violations->count; i++)
        violation_free(&violations->items[i]);
    free(violations->items);
    *violations = (struct violations){0};
}
