/* What the terminal shows while a run is under way. */
#pragma once

#include "results/results.h"
#include "wire/message.h"

void live_begin(const struct plan *plan);

/* For a run of suites. With `is_silent`, standard output is kept for the report. */
void live_begin_suites(const struct plan *plan, uint32_t cases, uint32_t workers, bool is_silent);

/* For one of the several runs of a comparison or a matrix: shows one line for the run, and none for
 * each case. */
void live_begin_stage(const struct plan *plan, const char *title, uint32_t cases, bool is_silent);

/* For an exploration, which has no count of cases. */
void live_begin_search(const struct plan *plan, bool is_silent);

/* On a terminal, the line replaces the one before. Elsewhere it is shown only if it `is_due`. */
void live_progress(const char *line, bool is_due);

/* A line, unless the run is quiet. */
void live_news(const char *format, ...) PRINTF_LIKE(1);

/* For a case's own process: shows no cycles, and starts every other line with the case's name. */
void live_begin_case(const char *name);

/* Shows that a case has ended. */
void live_case(const char *line, uint32_t finished);

/* A line for the cycle that just ended, or on a terminal a step of the progress bar. */
void live_cycle(const struct results *results, uint32_t cycle, double seconds);

/* Takes the progress bar off the screen. */
void live_end(void);

void live_line(const char *format, ...) PRINTF_LIKE(1);

/* `spawned_job` is 0 for the main job. */
void live_rank_output(uint32_t spawned_job, uint32_t rank, enum stream stream, struct bytes line);

/* `harness: ...` on standard error. */
void live_error(const char *format, ...) PRINTF_LIKE(1);

/* Whether standard output is a pipe that nobody reads any more. */
bool live_reader_is_gone(void);
