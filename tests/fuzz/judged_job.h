/* One cycle of a job of two ranks on two nodes, for the targets that feed it records. */
#pragma once

#include "cli/options.h"
#include "results/results.h"

enum { JUDGED_RANKS = 2 };

struct judged_job {
    struct options options;
    struct results results;
    bool must_not_pass;
    bool has_asserted;
};

void judged_job_start(struct judged_job *job);

/* Notes what a rank's record rules out or allows. */
void judged_job_note(struct judged_job *job, const struct words *fields);

/* Requires a verdict that fits the records, frees the job, and returns whether it passed. */
bool judged_job_finish(struct judged_job *job);
