#include "util/rank_set.h"

#include "util/number.h"
#include "util/words.h"

#include <stdlib.h>
#include <string.h>

uint32_t rank_set_position(const struct rank_set *set, uint32_t rank)
{
    uint32_t low = 0;
    uint32_t high = set->count;

    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;

        if (set->ranks[middle] < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool rank_set_has(const struct rank_set *set, uint32_t rank)
{
    const uint32_t at = rank_set_position(set, rank);

    return at < set->count && set->ranks[at] == rank;
}

void rank_set_add(struct rank_set *set, uint32_t rank)
{
    if (rank_set_has(set, rank))
        return;

    const uint32_t at = rank_set_position(set, rank);

    set->ranks = xreallocarray(set->ranks, set->count + 1, sizeof(*set->ranks));
    memmove(set->ranks + at + 1, set->ranks + at, (set->count - at) * sizeof(*set->ranks));
    set->ranks[at] = rank;
    set->count++;
}

void rank_set_add_range(struct rank_set *set, uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        rank_set_add(set, first + i);
}

void rank_set_add_all(struct rank_set *set, const struct rank_set *more)
{
    for (uint32_t i = 0; i < more->count; i++)
        rank_set_add(set, more->ranks[i]);
}

bool rank_set_equal(const struct rank_set *a, const struct rank_set *b)
{
    return a->count == b->count &&
           (!a->count || memcmp(a->ranks, b->ranks, a->count * sizeof(*a->ranks)) == 0);
}

struct rank_set rank_set_copy(const struct rank_set *set)
{
    return (struct rank_set){xmemdup(set->ranks, set->count * sizeof(*set->ranks)), set->count};
}

void rank_set_free(struct rank_set *set)
{
    free(set->ranks);
    *set = (struct rank_set){0};
}

bool rank_set_parse(struct rank_set *set, const char *list, uint32_t limit)
{
    struct words ranges = words_split(list, ',');
    bool valid = limit > 0;

    for (size_t i = 0; valid && i < ranges.count; i++) {
        char *dash = strchr(ranges.items[i], '-');
        uint32_t first = 0;
        uint32_t last = 0;

        if (dash)
            *dash = '\0';
        valid = parse_u32(ranges.items[i], limit - 1, &first) &&
                parse_u32(dash ? dash + 1 : ranges.items[i], limit - 1, &last) && first <= last;
        if (valid)
            rank_set_add_range(set, first, last - first + 1);
    }
    words_free(&ranges);
    return valid;
}

void text_add_rank_list(struct text *text, const struct rank_set *set)
{
    for (uint32_t first = 0, last = 0; first < set->count; first = ++last) {
        while (last + 1 < set->count && set->ranks[last + 1] == set->ranks[last] + 1)
            last++;
        text_printf(text, "%s%u", first ? "," : "", set->ranks[first]);
        if (last > first)
            text_printf(text, "-%u", set->ranks[last]);
    }
}

void text_add_named_set(struct text *text, const char *noun, const struct rank_set *set)
{
    if (!set->count) {
        text_printf(text, "no %s", noun);
        return;
    }
    text_printf(text, "%s%s ", noun, plural(set->count));
    text_add_rank_list(text, set);
}
