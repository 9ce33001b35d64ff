/* The keys of a comparison's results.json, and its verdict. */
#pragma once

#include "compare/evidence.h"

/* Takes the findings. `broke_off` is the exit code of whatever ended the work early, or 0. Sets the
 * exit code. */
json_t *comparison_keys(const struct evidence *evidence, json_t *findings, int broke_off,
                        int *code);

/* A run's outline, which a comparison or a matrix keeps: its libraries, folder and counts. */
json_t *run_outline(const json_t *document);

/* Copies to `rows` the document's requirements that the entry cites, so that a report of the case
 * can quote them. */
void requirements_quote(json_t *rows, const json_t *document, const json_t *entry);
