/* One rank's process: its start, its input and output, its channel and its end. */
#pragma once

#include "wire/message.h"

#include <sys/types.h>

struct job;
struct rank;

struct rank *rank_create(const struct job *job, uint32_t number);
void rank_destroy(struct rank *rank);

/* Adds the rank's own variables to `env`. Reports the start, or what went wrong, itself. */
bool rank_start(struct rank *rank, const struct app_spec *app, struct words *env);

/* To the rank and its process group. False if it is not running. */
bool rank_signal(const struct rank *rank, int number);

/* SIGTERM now, and SIGKILL after the grace period, to the rank and its process group. */
void rank_stop(struct rank *rank);

/* Writes a line to its channel. */
void rank_tell(const struct rank *rank, struct bytes line);

/* From now on, its output on these PMIx channels also goes to the controller as NEWS_OUTPUT. */
void rank_report_output(struct rank *rank, uint32_t channels);

/* To its stdin; see input_feed. */
int32_t rank_feed(struct rank *rank, struct bytes bytes, bool is_last);

/* For a rank whose process has ended but has not been waited for. */
void rank_reap(struct rank *rank);

/* 0 unless it is running. */
pid_t rank_pid(const struct rank *rank);
bool rank_has_ended(const struct rank *rank);
