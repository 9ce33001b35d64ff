/* Shows the "usage", "timings" and "launch" of a job or a case. */
#pragma once

#include "util/text.h"

#include <jansson.h>

/* Each adds a line without its newline, or nothing if `holder` has no such figures. */
void text_add_growth(struct text *text, const json_t *holder);
void text_add_timings(struct text *text, const json_t *holder);
void text_add_launch(struct text *text, const json_t *holder);

/* Adds both growth and timings, as whole lines with labels. */
void text_add_measurements(struct text *text, const char *indent, const json_t *holder);
