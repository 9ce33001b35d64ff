/* "usage" and "timings" of a job's record or a case's entry: writing them, and showing them. */
#pragma once

#include "report/results.h"

#include <jansson.h>

/* Adds those that the run has. */
void record_put_measurements(json_t *record, const struct results *results);

/* Each adds a line without its newline, or nothing if `holder` has no such figures. */
void text_add_growth(struct text *text, const json_t *holder);
void text_add_timings(struct text *text, const json_t *holder);

/* Both, as whole lines with labels. */
void text_add_measurements(struct text *text, const char *indent, const json_t *holder);
