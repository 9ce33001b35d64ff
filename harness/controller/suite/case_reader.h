/* Reads one entry of a suite. */
#pragma once

#include "suite/suite.h"

struct case_source {
    struct yaml_file *file;
    const yaml_node_t *entry;
    const yaml_node_t *defaults; /* or NULL */
    struct suite_context *context;
    const char *host; /* the one of its `imitate` that is being read, or NULL */
};

/* The keys of a case and of a suite's defaults, then NULL. */
const char *case_key_at(size_t index);

/* The mapping that has the key: the entry, else the defaults, else NULL. */
const yaml_node_t *case_holder(const struct case_source *source, const char *key);

/* For an entry whose keys have been checked. Fills all but the selector. The name is the case's
 * own, without its suite's. */
bool case_read(const struct case_source *source, struct suite_case *result);

/* case_expectations.c */
bool case_read_expectations(const struct case_source *source, struct suite_case *result);
