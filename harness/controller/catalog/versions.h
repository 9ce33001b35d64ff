/* Sets of releases, as suites, known defects and host profiles write them. */
#pragma once

#include "catalog/yaml_file.h"

#include <stdint.h>

/* Of VERSION_NUMBERs. `last` is UINT32_MAX if the range is open. */
struct version_range {
    uint32_t first;
    uint32_t last;
};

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

bool versions_contain_number(const struct versions *versions, uint32_t number);

/* The newest release of PMIx that is older than `version` and not in the set, or 0. */
uint32_t versions_last_before(const struct versions *versions, const char *version);

/* The oldest release of PMIx that is newer than `version` and not in the set, or 0. */
uint32_t versions_first_after(const struct versions *versions, const char *version);

/* Whether a range has no last version. */
bool versions_are_open(const struct versions *versions);
void versions_free(struct versions *versions);
