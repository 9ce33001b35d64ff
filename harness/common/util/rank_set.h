/* A set of small numbers (ranks, or nodes), and its text form `0-3,7`. Start with `= {0}`. */
#pragma once

#include "util/text.h"

#include <stdbool.h>
#include <stdint.h>

struct rank_set {
    uint32_t *ranks; /* ascending, without repeats */
    uint32_t count;
};

void rank_set_add(struct rank_set *set, uint32_t rank);
void rank_set_add_range(struct rank_set *set, uint32_t first, uint32_t count);
void rank_set_add_all(struct rank_set *set, const struct rank_set *more);
bool rank_set_has(const struct rank_set *set, uint32_t rank);
bool rank_set_equal(const struct rank_set *a, const struct rank_set *b);
struct rank_set rank_set_copy(const struct rank_set *set);
void rank_set_free(struct rank_set *set);

/* The index at which `rank` is, or belongs. */
uint32_t rank_set_position(const struct rank_set *set, uint32_t rank);

/* Adds the members that `list` names. False if it is malformed or names one at or above `limit`. */
bool rank_set_parse(struct rank_set *set, const char *list, uint32_t limit);

/* `0-3,7` */
void text_add_rank_list(struct text *text, const struct rank_set *set);

/* `rank 2`, `ranks 0-3,7` or `no rank`, for the noun "rank". */
void text_add_named_set(struct text *text, const char *noun, const struct rank_set *set);
