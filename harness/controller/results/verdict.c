#include "results/verdict.h"

struct case_judgement judge_case(const struct results *results, const struct test_case *test_case)
{
    const struct kept_failure *excused = NULL;

    for (size_t i = 0; i < results->failure_count; i++) {
        const struct kept_failure *kept = &results->failures[i];

        if (kept->test_case != test_case)
            continue;
        if (kept->defect) {
            excused = kept;
            continue;
        }

        /* A failure outside any cycle, as in PMIx_server_finalize, has none to differ from. */
        const bool passed_elsewhere = kept->cycle && test_case->first_passed_cycle &&
                                      test_case->first_passed_cycle != kept->cycle;

        return (struct case_judgement){kept->outcome,
                                       passed_elsewhere ? VERDICT_FLAKY : VERDICT_AS_OUTCOME, NULL};
    }
    if (excused)
        return (struct case_judgement){excused->outcome, VERDICT_XFAIL, excused->defect};
    if (!test_case->first_passed_cycle)
        return test_case->skip_reason
                   ? (struct case_judgement){OUTCOME_SKIP, VERDICT_AS_OUTCOME, NULL}
                   : (struct case_judgement){OUTCOME_ERROR, VERDICT_NONE, NULL};

    const struct defect *predicted =
        defects_predict(&results->plan->shared.defects, results_defect_query(results, test_case));

    return (struct case_judgement){OUTCOME_PASS, predicted ? VERDICT_XPASS : VERDICT_AS_OUTCOME,
                                   predicted};
}

const char *verdict_name(struct case_judgement judgement)
{
    switch (judgement.verdict) {
    case VERDICT_XFAIL:
        return "xfail";
    case VERDICT_XPASS:
        return "xpass";
    case VERDICT_FLAKY:
        return "flaky";
    default:
        return outcome_name(judgement.outcome);
    }
}

int results_exit_code(const struct results *results)
{
    bool anything_ran = false;

    if (results->signal)
        return EXIT_SIGNAL_BASE + results->signal;
    if (results->cannot_judge)
        return (int)results->cannot_judge;
    if (results->has_failed)
        return EXIT_TEST_FAILED;
    /* A run that ended early with no failure does not pass: that is the harness's own fault. */
    if (results->cycles_passed + results->cycles_empty != results->plan->job.cycles)
        return EXIT_HARNESS;
    for (size_t i = 0; i < results->case_count; i++) {
        const struct case_judgement judgement = judge_case(results, results->cases[i]);

        if (judgement.verdict == VERDICT_NONE)
            return EXIT_HARNESS;
        if (judgement.verdict == VERDICT_XPASS && results->plan->shared.strict)
            return EXIT_TEST_FAILED;
        anything_ran |= judgement.outcome != OUTCOME_SKIP;
    }
    return anything_ran ? EXIT_AS_EXPECTED : EXIT_ALL_SKIPPED;
}
