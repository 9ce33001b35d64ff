/* What programs use of PMIx, as the probe has recorded it. Start with `= {0}`. */
#pragma once

#include <jansson.h>

#include "util/error.h"
#include "util/words.h"

#define USES_FOLDER "uses"

enum use_kind { USE_CALL, USE_ATTRIBUTE, USE_TYPE, USE_KIND_COUNT };

struct uses {
    struct words of[USE_KIND_COUNT]; /* sorted, without repeats */
};

/* `kind` is a USED_ name of wire/record.h. False for any other. */
bool uses_add(struct uses *uses, const char *kind, const char *name);

/* Adds a YAML file's lists, or the "uses" of results.json, which may be NULL. */
bool uses_load(struct uses *uses, const char *path, struct error *error);
void uses_add_json(struct uses *uses, const json_t *lists);

/* NULL if no call was recorded. */
json_t *uses_to_json(const struct uses *uses);
void uses_free(struct uses *uses);
