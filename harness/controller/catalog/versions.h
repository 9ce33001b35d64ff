/* Sets of PMIx releases, as suites and known defects write them. */
#pragma once

#include "catalog/yaml_file.h"

struct versions {
    struct version_range *ranges;
    size_t count;
    char *text; /* as it was written */
};

/* A list of `6.1.0`, `4.2.0 to 5.0.8` or `4.2.0 on`. Free the set even if this fails. */
bool versions_read(struct yaml_file *file, const yaml_node_t *mapping, const char *key,
                   struct versions *versions);

/* `version` is as a library gives it, or NULL. */
bool versions_contain(const struct versions *versions, const char *version);

/* Whether a range has no last version. */
bool versions_are_open(const struct versions *versions);
void versions_free(struct versions *versions);
