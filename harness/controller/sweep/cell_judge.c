#include "sweep/cell_judge.h"

#include "results/cell_result.h"
#include "results/document.h"
#include "results/results_file.h"

#include <string.h>

/* Those of all the job's cases that no known defect accounts for. */
static json_t *failures_of(const json_t *job)
{
    json_t *failures = must_have(json_array());
    const json_t *test_case;
    json_t *failure;
    size_t c;
    size_t f;

    json_array_foreach(json_object_get(job, "cases"), c, test_case) {
        json_array_foreach(json_object_get(test_case, "failures"), f, failure) {
            if (!json_object_get(failure, "known_defect"))
                json_array_append_new(failures, json_copy(failure));
        }
    }
    /* There is one cycle, and at most one rule. */
    json_array_foreach(failures, f, failure) {
        json_object_del(failure, "cycle");
        json_object_del(failure, "rule");
    }
    return failures;
}

static json_t *entry_of(const json_t *job)
{
    static const char *const kept[] = {"seconds", "rules", "warnings", "library_errors", "logs"};
    json_t *entry = must_have(json_pack("{so}", "failures", failures_of(job)));

    for (size_t i = 0; i < COUNT_OF(kept); i++)
        json_object_set(entry, kept[i], json_object_get(job, kept[i]));
    return entry;
}

static void set_outcome(json_t *entry, const char *outcome)
{
    put_at(entry, "outcome", json_string(outcome));
    put_at(entry, "verdict", json_string(outcome));
}

json_t *judge_clean_run(const json_t *job)
{
    json_t *entry = entry_of(job);
    const json_t *first = json_array_get(json_object_get(entry, "failures"), 0);

    set_outcome(entry, first ? text_at(first, "outcome") : text_at(job, "status"));
    if (is(job, "status", "skip"))
        put_at(entry, "reason", json_string("the program skipped all its checks"));
    return entry;
}

static enum cell_result result_of_failure(const json_t *failure, bool was_told)
{
    const char *message = text_at(failure, "message");
    const bool is_of_server = json_object_get(failure, "node") && !json_object_get(failure, "rank");

    if (is(failure, "outcome", "crash")) {
        if (is_of_server)
            return CELL_SERVER_CRASHED;
        return strstr(message, " in PMIx_") ? CELL_LIBRARY_CRASHED : CELL_PROGRAM_CRASHED;
    }
    if (!is(failure, "outcome", "timeout"))
        return CELL_ENDED_WITH_ERROR;
    if (is_of_server || strstr(message, "the server of node"))
        return CELL_SERVER_HUNG;
    return was_told ? CELL_HUNG_AFTER_ERROR : CELL_HUNG;
}

/* The gravest failure decides, and is moved to the front. */
static enum cell_result result_of_failures(json_t *failures, bool was_told)
{
    enum cell_result gravest = CELL_SURVIVED;
    size_t place = 0;
    const json_t *failure;
    size_t index;

    json_array_foreach(failures, index, failure) {
        const enum cell_result result = result_of_failure(failure, was_told);

        if (result > gravest) {
            gravest = result;
            place = index;
        }
    }
    if (place) {
        json_array_insert(failures, 0, json_array_get(failures, place));
        json_array_remove(failures, place + 1);
    }
    return gravest;
}

json_t *judge_cell(const json_t *job)
{
    struct fault_trail trail = fault_trail_from_json(json_object_get(job, "fault_trail"));
    json_t *entry = entry_of(job);
    const bool has_fired = number_at(json_array_get(json_object_get(job, "rules"), 0), "fired") > 0;
    enum cell_result result =
        result_of_failures(json_object_get(entry, "failures"), trail.was_told);
    const char *reason = NULL;

    if (is(job, "status", "error")) {
        result = CELL_UNJUDGED;
    } else if (!has_fired && result != CELL_PROGRAM_CRASHED) {
        result = CELL_NOT_FIRED;
        reason = "that upcall did not come, or its reply had nothing to damage";
    } else if (trail.was_unheard && result == CELL_SURVIVED) {
        result = CELL_NOT_FIRED;
        reason = "this library does not wait for that reply";
    } else if (is(job, "status", "skip")) {
        result = CELL_ENDED_WITH_ERROR;
    }

    const struct cell_meaning *meaning = &cell_meanings[result];

    put_at(entry, "result", json_string(meaning->name));
    set_outcome(entry, meaning->outcome);
    if (is(entry, "outcome", "skip"))
        put_at(entry, "reason", json_string(reason ? reason : meaning->title));
    else
        put_at(entry, "about", json_string(meaning->title));
    fault_trail_free(&trail);
    return entry;
}

json_t *job_that_never_ran(const char *cause)
{
    return must_have(json_pack("{ss si s[{s[{ss so}]}]}", "status", "error", "exit_code",
                               EXIT_HARNESS, "cases", "failures", "outcome", "error", "message",
                               json_text(cause)));
}
