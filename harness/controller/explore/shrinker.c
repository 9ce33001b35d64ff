#include "explore/shrinker.h"

#include "results/document.h"
#include "util/clock.h"
#include "util/number.h"

#include <stdlib.h>

enum { MOST_RUNS_MEASURED = 40, SURE_STREAK = 5, SURE_STREAK_OF_HANGS = 3, MOST_TRIES = 30 };

enum { SHRINKING_IN_TIMEOUTS = 20 };

struct cutter {
    struct shrinking *shrinking;
    int64_t deadline;
    bool has_cut;
    struct experiment candidate;
    struct model model;
};

static json_t *run_for_symptom(struct shrinking *shrinking, const struct experiment *experiment,
                               struct run_conditions conditions)
{
    json_t *document =
        shrinking->is_interrupted ? NULL : lab_run(shrinking->lab, experiment, conditions);
    json_t *symptom;
    size_t index;

    shrinking->is_interrupted = !document;
    json_array_foreach(json_object_get(document, "symptoms"), index, symptom) {
        if (symptoms_are_alike(symptom, shrinking->symptom)) {
            json_decref(shrinking->symptom);
            shrinking->symptom = json_incref(symptom);
            return document;
        }
    }
    json_decref(document);
    return NULL;
}

int64_t shrinking_deadline(const struct shrinking *shrinking, uint32_t timeouts)
{
    return clock_micros() + timeouts * shrinking->lab->timeout;
}

json_t *shrinking_rerun(struct shrinking *shrinking, struct run_conditions conditions)
{
    return run_for_symptom(shrinking, &shrinking->experiment, conditions);
}

static bool shows(struct shrinking *shrinking, const struct experiment *experiment)
{
    json_t *document = run_for_symptom(shrinking, experiment, (struct run_conditions){0});

    json_decref(document);
    return document != NULL;
}

/* A streak from the start shows that there is no race. A hang takes too long to be counted often.
 */
static void measure(struct shrinking *shrinking)
{
    const bool is_hang = is(shrinking->symptom, "outcome", "timeout");
    const uint32_t enough = is_hang ? SURE_STREAK_OF_HANGS : SURE_STREAK;
    const int64_t deadline = shrinking_deadline(shrinking, RERUNS_IN_TIMEOUTS);
    struct recurrence seen = {0};

    while (seen.runs < MOST_RUNS_MEASURED && !shrinking->is_interrupted &&
           clock_micros() < deadline &&
           (seen.shown < enough || (!is_hang && seen.shown < seen.runs))) {
        seen.shown += shows(shrinking, &shrinking->experiment);
        seen.runs++;
    }
    if (!shrinking->is_interrupted)
        shrinking->recurrence = seen;
}

uint32_t recurrence_tries(struct recurrence recurrence)
{
    if (recurrence.shown == recurrence.runs)
        return 1;

    const uint32_t tries = recurrence.shown ? 2 * recurrence.runs / recurrence.shown : MOST_TRIES;

    return tries < MOST_TRIES ? tries : MOST_TRIES;
}

static bool is_over(const struct cutter *cutter)
{
    return cutter->shrinking->is_interrupted || clock_micros() > cutter->deadline;
}

/* Drops what an edit has made illegal. */
static void repair(struct cutter *cutter)
{
    struct experiment *candidate = &cutter->candidate;
    struct model *model = &cutter->model;
    struct bench bench;

    bench_open(&bench, cutter->shrinking->lab, &candidate->setting, NULL, false);
    model_start(model, &bench.world, setting_ranks(&candidate->setting));
    for (uint32_t index = 1; index < candidate->program.count; index++) {
        struct program_step step = candidate->program.steps[index];

        step.actors &= step.is_implied ? 0 : model->program.present;
        step.actors = model_consider(model, &step);
        if (step.actors)
            model_append(model, &step);
    }
    model_close(model);
    candidate->program = model->program;
    bench_close(&bench);
}

static struct experiment *begin_edit(struct cutter *cutter)
{
    cutter->candidate = cutter->shrinking->experiment;
    return &cutter->candidate;
}

/* Keeps the edit if the symptom still shows. */
static bool try_edit(struct cutter *cutter)
{
    struct shrinking *shrinking = cutter->shrinking;

    repair(cutter);
    for (uint32_t tries = recurrence_tries(shrinking->recurrence); tries && !is_over(cutter);
         tries--) {
        if (shows(shrinking, &cutter->candidate)) {
            shrinking->experiment = cutter->candidate;
            cutter->has_cut = true;
            return true;
        }
    }
    return false;
}

static bool drop_run_of_steps(struct cutter *cutter, uint32_t first, uint32_t end)
{
    struct program *program = &begin_edit(cutter)->program;
    bool has_any = false;

    for (uint32_t index = first; index < end && index < program->count; index++) {
        has_any |= !program->steps[index].is_implied;
        program->steps[index].actors = 0;
    }
    return has_any && try_edit(cutter);
}

static bool drop_kinds(struct cutter *cutter, uint64_t kinds)
{
    struct program *program = &begin_edit(cutter)->program;
    bool has_any = false;

    for (struct program_step *step = program->steps + 1; step < program->steps + program->count;
         step++) {
        if (kinds & BIT(step->kind)) {
            has_any |= !step->is_implied;
            step->actors = 0;
        }
    }
    return has_any && try_edit(cutter);
}

/* Cuts that remove much come first, since each one that works costs a hang its whole timeout. */
static void drop_steps_boldly(struct cutter *cutter)
{
    const struct program *program = &cutter->shrinking->experiment.program;
    const json_t *violation = json_object_get(cutter->shrinking->symptom, "violation");

    if (violation && !is(cutter->shrinking->symptom, "kind", "handler"))
        drop_run_of_steps(cutter, (uint32_t)number_at(violation, "step") + 1, MOST_STEPS);
    for (uint32_t length = program->written / 2; length > 1; length /= 2) {
        for (uint32_t end = program->count; end > 1; end = end > length ? end - length : 0)
            drop_run_of_steps(cutter, end > length ? end - length : 1, end);
    }
    for (enum step_kind kind = 0; kind < STEP_KIND_COUNT; kind++)
        drop_kinds(cutter, BIT(kind));
}

static void drop_steps(struct cutter *cutter)
{
    for (uint32_t index = cutter->shrinking->experiment.program.count; index-- > 1;)
        drop_run_of_steps(cutter, index, index + 1);
}

static void drop_traits(struct cutter *cutter)
{
    const uint64_t traits = cutter->shrinking->experiment.setting.traits;

    begin_edit(cutter)->setting.traits = 0;
    if (!traits || try_edit(cutter) || set_size(traits) == 1)
        return;
    EACH_MEMBER(trait, traits) {
        begin_edit(cutter)->setting.traits &= ~BIT(trait);
        try_edit(cutter);
    }
}

static void remove_node(struct setting *setting, uint32_t node)
{
    for (; node < MOST_EXPERIMENT_NODES; node++)
        setting->ranks_on[node] =
            node + 1 < MOST_EXPERIMENT_NODES ? setting->ranks_on[node + 1] : 0;
}

static void merge_nodes(struct cutter *cutter)
{
    for (uint32_t node = setting_nodes(&cutter->shrinking->experiment.setting); node-- > 1;) {
        struct setting *setting = &begin_edit(cutter)->setting;

        setting->ranks_on[node - 1] += setting->ranks_on[node];
        remove_node(setting, node);
        try_edit(cutter);
    }
}

/* The set once that rank is gone and the higher ones have moved down. Where it was alone, `heir`
 * takes its place. */
static uint64_t without_rank(uint64_t actors, uint32_t rank, uint64_t heir)
{
    const uint64_t lower = BIT(rank) - 1;
    const uint64_t left = actors == BIT(rank) ? heir : actors;

    return (left & (lower | ~RANK_ACTORS)) | ((left & RANK_ACTORS) >> 1 & ~lower);
}

static bool drop_rank(struct cutter *cutter, uint32_t rank, uint64_t heir)
{
    struct experiment *candidate = begin_edit(cutter);
    struct program *program = &candidate->program;
    uint32_t node = 0;

    for (uint32_t end = candidate->setting.ranks_on[0]; end <= rank;)
        end += candidate->setting.ranks_on[++node];
    if (--candidate->setting.ranks_on[node] == 0)
        remove_node(&candidate->setting, node);
    for (struct program_step *step = program->steps; step < program->steps + program->count;
         step++) {
        step->actors = without_rank(step->actors, rank, heir);
        for (enum step_argument argument = 0; argument < ARGUMENT_COUNT; argument++) {
            if (argument_forms[argument].sort != SORT_NUMBER)
                step->arguments[argument] =
                    (uint32_t)without_rank(step->arguments[argument], rank, heir);
        }
    }
    return try_edit(cutter);
}

static void drop_ranks(struct cutter *cutter)
{
    const struct setting *setting = &cutter->shrinking->experiment.setting;

    for (uint32_t rank = setting_ranks(setting); rank-- > 0 && setting_ranks(setting) > 1;) {
        if (!drop_rank(cutter, rank, BIT(rank ? rank - 1 : 1)) && rank &&
            rank + 1 < setting_ranks(setting))
            drop_rank(cutter, rank, BIT(rank + 1));
    }
}

/* Takes these away from the step at `index`, or with NO_STEP from all that have them. */
static bool strip(struct cutter *cutter, uint32_t index, struct program_step removed)
{
    struct program *program = &begin_edit(cutter)->program;
    bool has_any = false;

    for (uint32_t at = 1; at < program->count; at++) {
        struct program_step *step = &program->steps[at];
        const uint64_t optional = step_forms[step->kind].optional;

        if (step->is_implied || (index != NO_STEP && at != index))
            continue;
        has_any |= step->options & removed.options || step->actors & removed.actors;
        step->options &= ~removed.options;
        step->actors &= ~removed.actors;
        EACH_MEMBER(argument, optional) {
            has_any |= step->arguments[argument] && removed.arguments[argument];
            step->arguments[argument] = removed.arguments[argument] ? 0 : step->arguments[argument];
        }
    }
    return has_any && try_edit(cutter);
}

static void simplify_step(struct cutter *cutter, uint32_t index)
{
    const struct program_step *step = &cutter->shrinking->experiment.program.steps[index];
    const uint64_t actors = step->actors;

    if (set_size(step->options) < 2 ||
        !strip(cutter, index, (struct program_step){.options = step->options})) {
        EACH_MEMBER(option, step->options)
            strip(cutter, index, (struct program_step){.options = BIT(option)});
    }
    EACH_MEMBER(argument, step_forms[step->kind].optional) {
        struct program_step removed = {0};

        removed.arguments[argument] = 1;
        strip(cutter, index, removed);
    }
    EACH_MEMBER(actor, actors) {
        if (set_size(step->actors) > 1)
            strip(cutter, index, (struct program_step){.actors = BIT(actor)});
    }
}

static void simplify_steps(struct cutter *cutter)
{
    strip(cutter, NO_STEP, (struct program_step){.options = BIT(OPT_NB)});
    for (uint32_t index = cutter->shrinking->experiment.program.count; index-- > 1;)
        simplify_step(cutter, index);
}

void shrink(struct shrinking *shrinking)
{
    struct cutter *cutter = xcalloc(1, sizeof(*cutter));

    cutter->shrinking = shrinking;
    cutter->deadline = shrinking_deadline(shrinking, SHRINKING_IN_TIMEOUTS);
    measure(shrinking);
    if (shrinking->recurrence.shown) {
        drop_steps_boldly(cutter);
        /* Fewer steps often make a race likelier, and so the rest cheaper. */
        if (shrinking->recurrence.shown < shrinking->recurrence.runs)
            measure(shrinking);
        do {
            cutter->has_cut = false;
            drop_traits(cutter);
            drop_steps(cutter);
            drop_ranks(cutter);
            merge_nodes(cutter);
            simplify_steps(cutter);
        } while (cutter->has_cut && !is_over(cutter));
        shrinking->is_minimal = !is_over(cutter);
        measure(shrinking);
    }
    free(cutter);
}
