/* A job under --launcher: collects the records that its ranks send, and judges the job. */
#pragma once

#include "results/results.h"
#include "wire/stdout_channel.h"

struct launched_job;

enum job_course {
    COURSE_STARTING,
    COURSE_RUNNING,
    COURSE_FALTERING, /* a rank has failed or skipped a check; the others may yet report */
    COURSE_DECIDED,   /* nothing more can be learnt, so the job is to be cancelled */
};

struct launched_job *launched_job_create(struct results *results);
void launched_job_destroy(struct launched_job *job);

/* A stdout_reader's `on_record`. */
void launched_job_take(void *context, struct stdout_source *source, const struct words *fields);

enum job_course launched_job_course(const struct launched_job *job);

/* The `patience` of a known defect that makes the check in progress hang, or 0. */
int64_t launched_job_known_hang(const struct launched_job *job);

/* Each of these moves the job to COURSE_DECIDED. */
void launched_job_give_up(struct launched_job *job, enum exit_code code, const char *format, ...)
    PRINTF_LIKE(3);
void launched_job_time_out(struct launched_job *job, int64_t limit);

/* Times the job out only if a known defect accounts for the hang. */
bool launched_job_time_out_if_known(struct launched_job *job, int64_t limit);

/* Call it when the launcher has ended without being cancelled, and all its output has been read. */
void launched_job_launcher_ended(struct launched_job *job, int wait_status);

/* Enters the outcomes in the results. Call it once, before destroying the job. Returns whether
 * checks are left for a fresh job. */
bool launched_job_conclude(struct launched_job *job);
