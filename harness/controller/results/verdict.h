/* Turns outcomes into verdicts, given the known defects, and a run's verdicts into its exit
 * code. */
#pragma once

#include "results/results.h"

enum verdict {
    VERDICT_AS_OUTCOME,
    VERDICT_XFAIL, /* failed as a known defect says */
    VERDICT_XPASS, /* passed although a known defect says it fails */
    VERDICT_FLAKY, /* passed in one cycle and failed in another */
    VERDICT_NONE,  /* the run ended before the case did */
};

struct case_judgement {
    enum outcome outcome;
    enum verdict verdict;
    const struct defect *defect; /* with XFAIL and XPASS */
};

struct case_judgement judge_case(const struct results *results, const struct test_case *test_case);
const char *verdict_name(struct case_judgement judgement);

int results_exit_code(const struct results *results);
