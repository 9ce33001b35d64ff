/* What the terminal shows while a run is under way. */
#pragma once

#include "report/results.h"
#include "wire/message.h"

void live_begin(const struct plan *plan);

/* A line for the cycle that just ended, or on a terminal a step of the progress bar. */
void live_cycle(const struct results *results, double seconds);

/* Takes the progress bar off the screen. */
void live_end(void);

void live_line(const char *format, ...) PRINTF_LIKE(1);

/* `spawned_job` is 0 for the main job. */
void live_rank_output(uint32_t spawned_job, uint32_t rank, enum stream stream, struct bytes line);

/* `harness: ...` on standard error. */
void live_error(const char *format, ...) PRINTF_LIKE(1);

/* Whether standard output is a pipe that nobody reads any more. */
bool live_reader_is_gone(void);
