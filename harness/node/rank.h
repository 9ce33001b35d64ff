/* One rank's process: its start, its input and output, its channel and its end. */
#pragma once

#include "wire/message.h"

#include <sys/types.h>

struct job;
struct rank;

struct rank *rank_create(const struct job *job, uint32_t number);
void rank_destroy(struct rank *rank);

/* Adds the rank's own variables to `env`, and starts it. Reports the start, or the error, to the
 * controller. */
bool rank_start(struct rank *rank, const struct app_spec *app, struct words *env);

/* Signals the rank and its process group. False if the rank is not running. */
bool rank_signal(const struct rank *rank, int number);

/* SIGTERM, and SIGKILL after the grace period, to the rank and its process group. A rank that is
 * connecting first gets a moment to finish. */
void rank_stop(struct rank *rank);

/* Writes a line to the rank's channel. */
void rank_tell(const struct rank *rank, struct bytes line);

/* From now on, the rank's output on these PMIx channels also goes to the controller as
 * NOTICE_OUTPUT. */
void rank_report_output(struct rank *rank, uint32_t channels);

/* Writes to the rank's stdin; see input_feed. */
int32_t rank_feed(struct rank *rank, struct bytes bytes, bool is_last);

/* For a rank whose process has ended but has not been waited for. */
void rank_reap(struct rank *rank);

/* 0 unless the rank is running. */
pid_t rank_pid(const struct rank *rank);
bool rank_has_ended(const struct rank *rank);
