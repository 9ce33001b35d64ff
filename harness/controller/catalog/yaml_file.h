/* Reading a YAML file, with errors that give its name and line. */
#pragma once

#include "util/error.h"
#include "util/suggest.h"
#include "util/words.h"

#include <yaml.h>

enum { MAX_YAML_SIZE = 4 << 20, MAX_YAML_DEPTH = 16, MAX_YAML_KEYS = 1000 };

struct yaml_file {
    const char *path;
    yaml_document_t document;
    struct error *error; /* where every function below explains a false or NULL result */
    bool trusts_patterns;
};

bool yaml_file_open(struct yaml_file *file, const char *path, struct error *error);
void yaml_file_close(struct yaml_file *file);

/* Writes `PATH:LINE: message`. Always false. */
bool yaml_fail(const struct yaml_file *file, const yaml_node_t *node, const char *format, ...)
    PRINTF_LIKE(3);

/* Checks that `node` is a mapping whose keys are distinct texts, and gives them. */
bool yaml_keys(struct yaml_file *file, const yaml_node_t *node, struct words *keys);

/* Checks that `node` is a mapping whose keys are valid and distinct. */
bool yaml_check_keys(struct yaml_file *file, const yaml_node_t *node, name_at_fn *key_at);

/* The value of a key in a checked mapping; NULL, and no error, if it is not there. */
const yaml_node_t *yaml_find(struct yaml_file *file, const yaml_node_t *mapping, const char *key);

/* A required key's text, which lasts as long as the file is open. */
const char *yaml_text(struct yaml_file *file, const yaml_node_t *mapping, const char *key);

/* A required key's list of texts; one text alone is a list of one. */
bool yaml_texts(struct yaml_file *file, const yaml_node_t *mapping, const char *key,
                struct words *texts);

/* A required key's true or false, and a copy of its extended regular expression. */
bool yaml_flag(struct yaml_file *file, const yaml_node_t *mapping, const char *key, bool *flag);
bool yaml_pattern(struct yaml_file *file, const yaml_node_t *mapping, const char *key,
                  char **pattern);

/* The list's item at `index`, or NULL past the last. Any other node counts as a list of one. */
const yaml_node_t *yaml_item(struct yaml_file *file, const yaml_node_t *list, size_t index);

/* NULL unless the node is a text, which may be empty. */
const char *yaml_scalar(const yaml_node_t *node);

/* Whether the node is nothing at all, `~` or `null`, without quotes. */
bool yaml_is_null(const yaml_node_t *node);

/* Whether the node is NULL, null or an empty list. */
bool yaml_is_empty(const yaml_node_t *node);
