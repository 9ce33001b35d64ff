/* results.json, the one record of a run. docs/results.md gives the format. */
#pragma once

#include "report/results.h"

#include <jansson.h>

#define RESULTS_FILE "results.json"

enum { RESULTS_FORMAT = 1, STILL_RUNNING = -1 };

/* Any bytes, as a string that JSON and a terminal can both carry. NULL becomes null. */
json_t *json_text(const char *bytes);
json_t *json_texts(char *const *items, size_t count);
json_t *json_defect(const struct defect *defect);

/* The keys that every record starts with. `exit_code` may be STILL_RUNNING. */
json_t *record_start(const struct plan *plan, int exit_code);

/* Takes the value. */
void record_put(json_t *record, const char *key, json_t *value);

/* The counts, and which slots no program could have covered. `server_version` may be NULL. */
void record_put_upcalls(json_t *record, const uint64_t counts[CALLBACK_COUNT],
                        const char *server_version);

/* The record of one job. `logs` is the folder that keeps them, or NULL. */
json_t *results_to_json(const struct results *results, const char *logs);

/* Replaces the file in one step, so that it is valid at every moment. */
bool results_file_write(const char *folder, const json_t *record, struct error *error);

/* `path` is the folder, or the file itself. NULL on failure. Its texts are safe to show. */
json_t *results_file_read(const char *path, struct error *error);

/* Whether the folder holds a results.json that the harness wrote. */
bool results_file_is_ours(const char *folder);
