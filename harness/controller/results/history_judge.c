#include "results/history_judge.h"

#include "wire/check_needs.h"

#include <stdlib.h>

static bool always_fails(const struct rule *rule)
{
    const struct step *step = rule->steps;

    return rule->node == RULE_ANY && rule->rank == RULE_ANY && rule->step_count == 1 &&
           step->count == STEP_FOREVER && step->chance == 0 &&
           (step->action == ACTION_ERROR || step->action == ACTION_REFUSE);
}

struct world world_of_plan(const struct plan *plan)
{
    const struct host_plan *host = &plan->host;
    struct world world = world_of(&plan->job.placement);

    world.is_real_host = plan->shared.launcher.command || profile_is_set(&host->profile);
    if (profile_is_set(&host->profile))
        world.failing = ~plan_slots_served(host, 0);
    for (uint32_t i = 0; i < host->rules.count; i++) {
        if (always_fails(&host->rules.rules[i]) || rule_is_absent(&host->rules.rules[i]))
            world.failing |= SLOT_BIT(host->rules.rules[i].callback);
    }
    return world;
}

static void add_violation(struct results *results, uint32_t cycle, const struct program *program,
                          const struct violation *violation)
{
    const struct program_step *step = &program->steps[violation->index];
    struct text location = {0};
    struct text message = {0};

    text_add_step(&location, step);
    text_add(&location, step->is_implied ? " (implied)" : "");
    text_add(&message, "at ");
    text_add_actor(&message, violation->actor);
    text_printf(&message, ", %s %s",
                violation->is_of_handler ? "a handler" : step_forms[step->kind].function,
                violation->symptom);
    results_add_failure(results, NULL,
                        &(struct failure){.outcome = OUTCOME_FAIL,
                                          .cycle = cycle,
                                          .rank = NOBODY,
                                          .node = NOBODY,
                                          .message = text_string(&message),
                                          .location = text_string(&location),
                                          .expected = violation->expected,
                                          .actual = violation->observed});
    text_free(&message);
    text_free(&location);
}

static bool load_model(struct model *model, const struct plan *plan, struct error *error)
{
    const struct world world = world_of_plan(plan);
    struct program *program = xcalloc(1, sizeof(*program));
    const bool is_loaded =
        program_parse(program, plan->job.argv.items + 1, error) &&
        (program_ranks(program) == plan->job.placement.size ||
         FAIL(error, "the job has fewer ranks than '%s'", plan->job.argv.items[1])) &&
        model_load(model, &world, program, error);

    free(program);
    return is_loaded;
}

static bool has_crash(const struct results *results)
{
    for (size_t i = 0; i < results->failure_count; i++) {
        if (results->failures[i].outcome == OUTCOME_CRASH)
            return true;
    }
    return false;
}

void history_judge(struct results *results, uint32_t cycle, bool has_ended_well)
{
    struct history history = history_take_cycle(&results->history, cycle);
    /* What follows a crash says nothing, and a job that was cut off is merely unfinished. */
    const bool can_object = !has_crash(results) && (has_ended_well || results->has_failed);
    struct error error;

    if (!history.count || results->signal || results->cannot_judge) {
        history_free(&history);
        return;
    }

    struct model *model = xcalloc(1, sizeof(*model));

    violations_free(&results->violations);
    if (load_model(model, results->plan, &error)) {
        results->violations = model_judge(model, &history);
    } else {
        results->cannot_judge = EXIT_USAGE;
        results_add_failure(
            results, NULL,
            &(struct failure){
                .outcome = OUTCOME_ERROR, .rank = NOBODY, .node = NOBODY, .message = error.text});
    }
    for (size_t i = 0; can_object && i < results->violations.count; i++)
        add_violation(results, cycle, &model->program, &results->violations.items[i]);
    free(model);
    history_free(&history);
}
