/* One rank's process: its start, its output, its channel and its end. */
#pragma once

#include "wire/message.h"

#include <sys/types.h>

struct rank;

struct rank *rank_create(uint32_t job, uint32_t number);
void rank_destroy(struct rank *rank);

/* Adds the rank's own variables to `env`. Reports the start, or what went wrong, itself. */
bool rank_start(struct rank *rank, const char *path, const struct words *argv, struct words *env,
                const char *log_folder);

/* SIGTERM now, and SIGKILL after the grace period, to the rank and its process group. */
void rank_stop(struct rank *rank);

/* Writes a line to its channel. */
void rank_tell(const struct rank *rank, struct bytes line);

/* For a rank whose process has ended but has not been waited for. */
void rank_reap(struct rank *rank);

bool rank_has_pid(const struct rank *rank, pid_t pid);
bool rank_has_ended(const struct rank *rank);
