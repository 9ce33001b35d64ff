/* The features that a program and its setting can combine. A set of them has a bit for each. */
#pragma once

#include "util/error.h"

#include <stdint.h>

enum feature {
    FEATURE_DATA,
    FEATURE_FENCES,
    FEATURE_PUBLISHING,
    FEATURE_EVENTS,
    FEATURE_GROUPS,
    FEATURE_CONNECTS,
    FEATURE_SPAWNS,
    FEATURE_QUERIES,
    FEATURE_TOOLS,
    FEATURE_REINIT,
    FEATURE_OVERLAP,
    FEATURE_DEATHS,
    FEATURE_NODES,
    FEATURE_HASH,
    FEATURE_IMITATION,
    FEATURE_REPLIES,
    FEATURE_ERRORS,
    FEATURE_COUNT,
};

#define ALL_FEATURES (((uint64_t)1 << FEATURE_COUNT) - 1)

/* NULL past the last. */
const char *feature_name_at(size_t index);

/* Reads names that are separated by commas. */
bool features_parse(const char *text, uint64_t *features, struct error *error);

/* The features for which a host serves the slots, given as in wire/check_needs.h. */
uint64_t features_served(uint64_t slots);
