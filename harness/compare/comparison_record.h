/* The keys of a comparison's results.json, and its verdict. */
#pragma once

#include "compare/evidence.h"

/* `broke_off` is the exit code of whatever ended the work early, or 0. Sets the exit code. */
json_t *comparison_keys(const struct evidence *evidence, int broke_off, int *code);

/* What a comparison and a matrix say of each run: its libraries, folder and counts. */
json_t *run_outline(const json_t *record);

/* Adds those of a run's requirements that the entry names, which its story quotes. */
void requirements_quote(json_t *rows, const json_t *record, const json_t *entry);
