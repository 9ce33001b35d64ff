/* Groups or process sets by name: one service keeps them, and others read them. */
#pragma once

#include "wire/attr.h"

struct named_set {
    char *name;
    struct attrs members; /* PMIX_PROC, in their order */
};

/* Start with `= {0}`. */
struct named_sets {
    struct named_set *sets;
    size_t count;
};

/* NULL if there is none. Valid until the next change. */
struct named_set *named_sets_find(const struct named_sets *sets, const char *name);

/* Finds the set, or adds it with no members. */
struct named_set *named_sets_open(struct named_sets *sets, const char *name);

void named_sets_remove(struct named_sets *sets, const char *name);
void named_sets_free(struct named_sets *sets);
