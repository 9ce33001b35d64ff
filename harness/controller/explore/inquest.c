#include "explore/inquest.h"

#include "results/document.h"
#include "util/clock.h"
#include "util/files.h"

#include <stdlib.h>
#include <string.h>

enum { TRIES_FACTOR = 2 };

/* Returns the document of a run that shows the symptom, or NULL. */
static json_t *catch_in_the_act(struct shrinking *shrinking, struct run_conditions conditions)
{
    const int64_t deadline = shrinking_deadline(shrinking, RERUNS_IN_TIMEOUTS);
    json_t *document = NULL;

    for (uint32_t tries = TRIES_FACTOR * recurrence_tries(shrinking->recurrence);
         !document && tries && shrinking->recurrence.shown && !shrinking->is_interrupted &&
         clock_micros() < deadline;
         tries--) {
        remove_tree(conditions.logs);
        document = shrinking_rerun(shrinking, conditions);
    }
    return document;
}

/* Those of the program itself, or of what --memcheck found if that is the symptom. */
static json_t *failures_in(const json_t *document, const json_t *symptom)
{
    json_t *failures = NULL;
    const json_t *test_case;
    size_t index;

    json_array_foreach(json_object_get(document, "cases"), index, test_case) {
        const bool is_symptom =
            case_is_in(test_case, MEMORY_AREA) &&
            is(symptom, "symptom", text_at(test_case, "name") + strlen(MEMORY_AREA));

        if (is_symptom || (!failures && is(test_case, "name", EXPLORER)))
            failures = json_object_get(test_case, "failures");
    }
    return failures;
}

/* The sanitizer's runtime reports where a process crashes, or the memory error that leads to it. */
static void add_crash_stacks(const struct shrinking *shrinking, json_t *failures,
                             const char *folder)
{
    char *logs = xasprintf("%s/memcheck", folder);
    json_t *document =
        lab_run(shrinking->lab, &shrinking->experiment,
                (struct run_conditions){.is_patient = true, .checks_memory = true, .logs = logs});
    const json_t *test_case;
    json_t *failure;
    size_t c;
    size_t f;

    json_array_foreach(json_object_get(document, "cases"), c, test_case) {
        json_array_foreach(json_object_get(test_case, "failures"), f, failure) {
            if (json_array_size(json_object_get(failure, "detail")) &&
                !is(failure, "expected", "no leak") && !is(failure, "outcome", "timeout"))
                json_array_append(failures, failure);
        }
    }
    json_decref(document);
    free(logs);
}

static bool baseline_fails_too(struct shrinking *shrinking)
{
    const int64_t deadline = shrinking_deadline(shrinking, RERUNS_IN_TIMEOUTS);
    bool fails = false;

    for (uint32_t tries = TRIES_FACTOR * recurrence_tries(shrinking->recurrence);
         !fails && tries && !shrinking->is_interrupted && clock_micros() < deadline; tries--) {
        json_t *document = lab_run(shrinking->lab, &shrinking->experiment,
                                   (struct run_conditions){.is_baseline = true});
        const json_t *symptom;
        size_t index;

        shrinking->is_interrupted = !document;
        /* Of leaks, which have no kind, only the same one counts. */
        json_array_foreach(json_object_get(document, "symptoms"), index, symptom)
            fails |= *text_at(symptom, "kind") || !is(symptom, "outcome", "fail") ||
                     is(symptom, "symptom", text_at(shrinking->symptom, "symptom"));
        json_decref(document);
    }
    return fails;
}

static void gather_evidence(struct shrinking *shrinking, json_t *entry, const char *folder)
{
    const struct shared_plan *shared = &shrinking->lab->options->plan.shared;
    char *logs = xasprintf("%s/logs", folder);
    json_t *document =
        catch_in_the_act(shrinking, (struct run_conditions){.is_patient = true, .logs = logs});
    json_t *failures = failures_in(document, shrinking->symptom);

    if (failures && is(shrinking->symptom, "outcome", "crash") && !shared->checks_memory &&
        !shared->launcher.command)
        add_crash_stacks(shrinking, failures, folder);
    json_object_set(entry, "failures", failures);
    if (!document && !shrinking->is_interrupted && is(shrinking->symptom, "outcome", "timeout"))
        put_at(entry, "is_unconfirmed", json_true());
    json_decref(document);
    free(logs);
}

json_t *inquest_hold(const struct lab *lab, const struct finding *finding, const char *folder)
{
    struct shrinking *shrinking = xcalloc(1, sizeof(*shrinking));
    json_t *entry = must_have(json_object());

    shrinking->lab = lab;
    shrinking->symptom = json_incref(json_object_get(finding->entry, "symptom"));
    experiment_from_json(&shrinking->experiment, finding->entry);
    shrink(shrinking);
    if (lab->baseline.name && baseline_fails_too(shrinking))
        put_at(entry, "is_of_baseline", json_true());
    else
        gather_evidence(shrinking, entry, folder);
    experiment_put(entry, &shrinking->experiment);
    put_at(entry, "symptom", shrinking->symptom);
    put_at(entry, "is_minimal", json_boolean(shrinking->is_minimal));
    put_at(entry, "recurrence",
           json_pack("{sI sI}", "shown", (json_int_t)shrinking->recurrence.shown, "runs",
                     (json_int_t)shrinking->recurrence.runs));
    free(shrinking);
    return entry;
}
