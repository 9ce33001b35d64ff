#include "results/check_judge.h"

#include "plan/library_choice.h"
#include "results/history_judge.h"
#include "util/clock.h"
#include "wire/record.h"

#include <stdlib.h>
#include <string.h>

struct check_judge check_judge_open(struct results *results, uint32_t cycle, const char *name,
                                    const char *requirements)
{
    struct test_case *test_case = results_case(results, name, requirements);

    results->has_checks = true;
    results_begin_case(results, test_case, cycle);
    return (struct check_judge){
        .results = results, .test_case = test_case, .cycle = cycle, .start = clock_micros()};
}

int64_t check_judge_patience(const struct check_judge *judge)
{
    const struct plan *plan = judge->results->plan;
    struct defect_query query = results_defect_query(judge->results, judge->test_case);
    const int64_t patience = defects_predict_hang(&plan->shared.defects, query);

    query.case_name = plan->job.case_name;
    return patience || !query.case_name ? patience
                                        : defects_predict_hang(&plan->shared.defects, query);
}

bool rank_report_parse(struct rank_report *report, char *const fields[])
{
    *report = (struct rank_report){.is_idle = strcmp(fields[0], OUTCOME_NAME_IDLE) == 0,
                                   .result = {.rank = NOBODY,
                                              .node = NOBODY,
                                              .location = fields[1],
                                              .message = fields[2],
                                              .expected = fields[3],
                                              .actual = fields[4]}};
    return report->is_idle || outcome_from_name(fields[0], &report->result.outcome);
}

static enum consequence fail_check(struct check_judge *judge, struct failure failure)
{
    failure.cycle = judge->cycle;

    const enum consequence consequence = judge_failure(judge->results, judge->test_case, &failure);

    if (consequence > judge->worst)
        judge->worst = consequence;
    return consequence;
}

enum consequence check_judge_take(struct check_judge *judge, const struct rank_report *report)
{
    if (report->is_idle)
        return CONSEQUENCE_NONE;
    if (outcome_is_failure(report->result.outcome))
        return fail_check(judge, report->result);
    if (report->result.outcome == OUTCOME_PASS)
        judge->anyone_passed = true;
    else if (!judge->skip_reason)
        judge->skip_reason = xstrdup(report->result.message);
    return CONSEQUENCE_NONE;
}

bool check_judge_is_abandoned(const struct check_judge *judge)
{
    return judge->worst != CONSEQUENCE_NONE || judge->skip_reason;
}

static void enter_outcome(struct check_judge *judge, bool is_complete)
{
    if (judge->skip_reason)
        results_add_skip(judge->test_case, judge->skip_reason);
    else if (is_complete && judge->anyone_passed)
        results_add_pass(judge->results, judge->test_case, judge->cycle);
    else if (is_complete)
        fail_check(judge, (struct failure){.outcome = OUTCOME_ERROR,
                                           .rank = NOBODY,
                                           .node = NOBODY,
                                           .message = "no rank asserted anything"});
}

enum consequence check_judge_close(struct check_judge *judge, int64_t end, bool is_complete)
{
    judge->test_case->seconds += to_seconds(end - judge->start);
    if (judge->worst == CONSEQUENCE_NONE && !judge->results->cannot_judge)
        enter_outcome(judge, is_complete);
    free(judge->skip_reason);
    judge->skip_reason = NULL;
    return judge->worst;
}

enum consequence judge_failure(struct results *results, struct test_case *test_case,
                               const struct failure *failure)
{
    const struct defect *defect = test_case ? results_excuse(results, test_case, failure) : NULL;

    if (!defect) {
        results_add_failure(results, test_case, failure);
        return CONSEQUENCE_RUN_FAILS;
    }
    /* A failure with no source location is a hang or a process that ended, so the job is
     * unusable. */
    if (!defect->spoils_job && failure->location && failure->outcome != OUTCOME_CRASH)
        return CONSEQUENCE_EXCUSED;
    test_case->spoils_jobs = true;
    return CONSEQUENCE_FRESH_JOB;
}

void judge_program(struct results *results, uint32_t cycle, int64_t start, bool has_ended_well)
{
    if (results->has_checks)
        return;

    struct test_case *program = results_program_case(results);

    history_judge(results, cycle, has_ended_well);
    program->seconds += to_seconds(clock_micros() - start);
    if (has_ended_well && !results->has_failed)
        results_add_pass(results, program, cycle);
}

bool judge_client_library(struct results *results, char *const fields[], struct error *error)
{
    const struct library_choice *choice = &results->plan->shared.client_library;
    const char *version = fields[0];
    const char *path = fields[1];

    if (!results->client.path)
        results->client = (struct library){xstrdup(version), xstrdup(path)};
    if (strcmp(results->client.path, path) != 0)
        results_warn(results, "some ranks loaded another libpmix: %s", path);
    return !choice->path || library_choice_is_met(choice, version, path, error) ||
           FAIL(error,
                "ignores %s %s: %s. A program's own DT_RPATH or a preloaded libpmix outranks the "
                "option. If it is meant to have a library of its own, give its case "
                "'client-pmix: " OWN_LIBRARY "', or add --client-pmix " OWN_LIBRARY,
                choice->option, choice->name, error->text);
}
