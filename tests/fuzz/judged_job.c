#include "judged_job.h"
#include "target.h"

#include "results/results_file.h"
#include "results/verdict.h"
#include "wire/record.h"

#include <stdlib.h>
#include <string.h>

void judged_job_start(struct judged_job *job)
{
    const struct words arguments = {(char *[]){"-n", "2", "-N", "2", NULL}, 4};
    struct error error;

    *job = (struct judged_job){0};
    PROMISE(options_parse_case(&job->options, &arguments, &error));
    job->options.plan.job.program = xstrdup("/nowhere/fence");
    job->options.plan.shared.command = xstrdup("harness");
    results_init(&job->results, &job->options.plan);
    job->results.cycles_run = 1;
}

void judged_job_note(struct judged_job *job, const struct words *fields)
{
    enum outcome outcome;

    if (fields->count != 6 || strcmp(fields->items[0], RECORD_END) != 0 ||
        !outcome_from_name(fields->items[1], &outcome))
        outcome = OUTCOME_SKIP;
    job->must_not_pass |= outcome_is_failure(outcome);
    job->has_asserted |= outcome == OUTCOME_PASS || words_contain(fields, EXPECT_BE_ABORTED);
}

bool judged_job_finish(struct judged_job *job)
{
    struct results *results = &job->results;

    results_end_cycle(results, 1);
    results->is_final = true;

    const bool has_passed = results_exit_code(results) == EXIT_AS_EXPECTED;
    json_t *document = results_to_json(results, NULL);
    char *saved = json_dumps(document, 0);

    PROMISE(!has_passed || !job->must_not_pass);
    PROMISE(!has_passed || !results->has_checks || job->has_asserted);
    PROMISE(results->has_failed == (results->failure_count > 0));
    PROMISE(saved != NULL);
    /* A check that a failure cut short has no verdict, and is left out. */
    PROMISE(!has_passed ||
            json_array_size(json_object_get(document, "cases")) == results->case_count);
    free(saved);
    json_decref(document);
    results_free(results);
    options_free(&job->options);
    return has_passed;
}
