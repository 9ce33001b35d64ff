/* What the ranks of one launched job have reported, and the judgement of it. */
#pragma once

#include "report/results.h"
#include "wire/relay.h"

struct ledger;

enum job_course {
    COURSE_STARTING,
    COURSE_RUNNING,
    COURSE_FALTERING, /* a rank has failed or skipped a check; the others may yet report */
    COURSE_DECIDED,   /* nothing more can be learnt, so the job is to be cancelled */
};

struct ledger *ledger_create(struct results *results);
void ledger_destroy(struct ledger *ledger);

/* A relay_reader's `on_record`. */
void ledger_take(void *context, struct relay_source *source, const struct words *fields);

enum job_course ledger_course(const struct ledger *ledger);

/* The patience of a defect that is known to make the check in progress hang, or 0. */
int64_t ledger_known_hang(const struct ledger *ledger);

/* Each of these decides the job. */
void ledger_give_up(struct ledger *ledger, enum exit_code code, const char *format, ...)
    PRINTF_LIKE(3);
void ledger_time_out(struct ledger *ledger, int64_t limit);

/* The launcher has ended without being cancelled, and all its output has been read. */
void ledger_launcher_ended(struct ledger *ledger, int wait_status);

/* Enters the outcomes in the results. Returns whether checks are left for a fresh job. */
bool ledger_conclude(struct ledger *ledger);
