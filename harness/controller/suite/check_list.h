/* The checks that clients have, as their --list gives them. */
#pragma once

#include "util/error.h"
#include "util/words.h"

struct check_list {
    char *program;
    struct words names;
    struct words requirements; /* for each name, ids separated by spaces */
    uint32_t *needs;           /* of enum check_need */
    uint64_t *slots;
};

/* Start with `= {0}`. */
struct check_lists {
    struct check_list *lists;
    size_t count;
};

/* Asks each program once. NULL on failure; otherwise valid until the next call. */
const struct check_list *check_lists_get(struct check_lists *lists, const char *program,
                                         struct error *error);
void check_lists_free(struct check_lists *lists);
