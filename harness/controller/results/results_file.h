/* results.json, the one document of a run. docs/results.md gives the format. */
#pragma once

#include "results/results.h"

#include <jansson.h>

#define RESULTS_FILE "results.json"

enum { RESULTS_FORMAT = 1, STILL_RUNNING = -1 };

/* Any bytes, as a string that JSON and a terminal can both carry. NULL becomes null. */
json_t *json_text(const char *bytes);
json_t *json_texts(char *const *items, size_t count);

/* A command, which must still do the same once it is printable. */
json_t *json_command(const char *command);
json_t *json_defect(const struct defect *defect);

/* The keys that every document starts with. `exit_code` may be STILL_RUNNING. */
json_t *document_start(const struct plan *plan, int exit_code);

/* Adds the upcall counts, and the slots that no program could have covered. */
void document_put_upcalls(json_t *document, const uint64_t counts[CALLBACK_COUNT],
                          const struct layout *layout);

/* The document of one job. `logs` is the folder that keeps them, or NULL. */
json_t *results_to_json(const struct results *results, const char *logs);

/* Replaces the file in one step, so that it is valid at every moment. */
bool results_file_write(const char *folder, const json_t *document, struct error *error);

/* `path` is the folder, or the file itself. NULL on failure. The document's strings are safe to
 * print. */
json_t *results_file_read(const char *path, struct error *error);

/* Whether the folder holds a results.json that the harness wrote. */
bool results_file_is_ours(const char *folder);
