/* The verdict on one run of a check, from what its ranks report. Our own host and a launcher carry
 * those reports in different ways, and both bring them here. */
#pragma once

#include "results/results.h"

/* What a failure means for the run, from the least to the worst. */
enum consequence {
    CONSEQUENCE_NONE,
    CONSEQUENCE_EXCUSED,   /* a known defect accounts for it */
    CONSEQUENCE_FRESH_JOB, /* excused, but later checks need a new job and servers */
    CONSEQUENCE_RUN_FAILS,
};

struct check_judge {
    struct results *results;
    struct test_case *test_case;
    uint32_t cycle;
    int64_t start;
    bool anyone_passed;
    char *skip_reason;
    enum consequence worst; /* of its failures */
};

/* `requirements` are ids separated by spaces. */
struct check_judge check_judge_open(struct results *results, uint32_t cycle, const char *name,
                                    const char *requirements);

/* How long the check may make no progress, if a known defect makes it or its case hang. Otherwise
 * 0. */
int64_t check_judge_patience(const struct check_judge *judge);

/* A rank's part in a check. */
struct rank_report {
    bool is_idle; /* it had nothing to assert */
    struct failure result;
};

/* Reads the fields of an `end` record, and leaves the rank and node to the caller. */
bool rank_report_parse(struct rank_report *report, char *const fields[]);

enum consequence check_judge_take(struct check_judge *judge, const struct rank_report *report);

/* Whether a rank has failed or skipped the check, so that the others cannot finish it. */
bool check_judge_is_abandoned(const struct check_judge *judge);

/* Enters the outcome in the results. A check passes only if it `is_complete`: every rank has
 * reported. */
enum consequence check_judge_close(struct check_judge *judge, int64_t end, bool is_complete);

/* Adds a failure to the results, under a known defect if one accounts for it. A NULL case stands
 * for the program as a whole. */
enum consequence judge_failure(struct results *results, struct test_case *test_case,
                               const struct failure *failure);

/* Call it when a job has ended. A program that has no checks then counts as one case. */
void judge_program(struct results *results, uint32_t cycle, int64_t start, bool has_ended_well);

/* Takes the fields of a `library` record. False if the user chose another library. */
bool judge_client_library(struct results *results, char *const fields[], struct error *error);
