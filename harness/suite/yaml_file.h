/* Reading a YAML file, with errors that give its name and line. */
#pragma once

#include "util/error.h"
#include "util/suggest.h"
#include "util/words.h"

#include <yaml.h>

struct yaml_file {
    const char *path;
    yaml_document_t document;
    struct error *error; /* where every function below explains a false or NULL result */
};

bool yaml_file_open(struct yaml_file *file, const char *path, struct error *error);
void yaml_file_close(struct yaml_file *file);

/* Writes `PATH:LINE: message`. Always false. */
bool yaml_fail(const struct yaml_file *file, const yaml_node_t *node, const char *format, ...)
    PRINTF_LIKE(3);

/* Checks that `node` is a mapping whose keys are valid and distinct. */
bool yaml_check_keys(struct yaml_file *file, const yaml_node_t *node, name_at_fn *key_at);

/* The value of a key in a checked mapping; NULL, and no error, if it is not there. */
const yaml_node_t *yaml_find(struct yaml_file *file, const yaml_node_t *mapping, const char *key);

/* A required key's text, which lasts as long as the file is open. */
const char *yaml_text(struct yaml_file *file, const yaml_node_t *mapping, const char *key);

/* A required key's list of texts; one text alone is a list of one. */
bool yaml_texts(struct yaml_file *file, const yaml_node_t *mapping, const char *key,
                struct words *texts);
