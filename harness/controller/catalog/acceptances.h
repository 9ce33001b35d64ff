/* The regressions that a site accepts, each with its reason. Start with `= {0}`. */
#pragma once

#include "util/error.h"
#include "util/words.h"

struct acceptances {
    struct words patterns; /* of cases, or ids of defects */
    struct words reasons;  /* one for each; "" for none */
};

void acceptances_add(struct acceptances *list, const char *pattern, const char *reason);

/* Adds a YAML file's lines of `PATTERN: REASON`. */
bool acceptances_load(struct acceptances *list, const char *path, struct error *error);
void acceptances_free(struct acceptances *list);
