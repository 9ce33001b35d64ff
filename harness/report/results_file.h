/* results.json, the one record of a run. docs/results.md gives the format. */
#pragma once

#include "report/results.h"

#include <jansson.h>

#define RESULTS_FILE "results.json"

/* `logs` is the folder that keeps them, or NULL. */
json_t *results_to_json(const struct results *results, const char *logs);

/* Replaces the file in one step, so that it is valid at every moment. */
bool results_file_write(const char *folder, const json_t *record, struct error *error);

/* Whether the folder holds a results.json that the harness wrote. */
bool results_file_is_ours(const char *folder);
