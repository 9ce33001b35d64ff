#include "host/state/assemblages.h"

#include "util/alloc.h"

#include <stdlib.h>

struct assemblage {
    enum bond bond;
    struct rank_set members;
    struct rank_set departed; /* members whose departure has been reported */
};

static void remove_at(struct assemblages *table, size_t index)
{
    rank_set_free(&table->items[index].members);
    rank_set_free(&table->items[index].departed);
    table->items[index] = table->items[--table->count];
}

void assemblages_free(struct assemblages *table)
{
    while (table->count)
        remove_at(table, table->count - 1);
    free(table->items);
    table->items = NULL;
}

/* The index of the assemblage with these members, or the table's count if there is none. */
static size_t index_of(const struct assemblages *table, const struct rank_set *members)
{
    size_t index = 0;

    while (index < table->count && !rank_set_equal(&table->items[index].members, members))
        index++;
    return index;
}

void assemblages_connect(struct assemblages *table, const struct rank_set *members, enum bond bond)
{
    const size_t index = index_of(table, members);

    if (index < table->count)
        remove_at(table, index);
    table->items = xreallocarray(table->items, table->count + 1, sizeof(*table->items));
    table->items[table->count++] =
        (struct assemblage){.bond = bond, .members = rank_set_copy(members)};
}

static bool is_subset(const struct rank_set *part, const struct rank_set *whole)
{
    for (uint32_t i = 0; i < part->count; i++) {
        if (!rank_set_has(whole, part->ranks[i]))
            return false;
    }
    return true;
}

bool assemblages_disconnect(struct assemblages *table, const struct rank_set *members)
{
    const size_t index = index_of(table, members);

    if (index == table->count)
        return false;
    remove_at(table, index);
    for (size_t i = table->count; i-- > 0;) {
        if (table->items[i].bond == BOND_SPAWN && is_subset(&table->items[i].members, members))
            remove_at(table, i);
    }
    return true;
}

struct rank_set assemblages_depart(struct assemblages *table, uint32_t rank,
                                   enum departure departure)
{
    struct rank_set audience = {0};

    for (size_t i = 0; i < table->count; i++) {
        struct assemblage *assemblage = &table->items[i];

        if (!rank_set_has(&assemblage->members, rank) ||
            rank_set_has(&assemblage->departed, rank) ||
            (assemblage->bond == BOND_SPAWN && departure == DEPARTURE_ORDERLY))
            continue;
        rank_set_add(&assemblage->departed, rank);
        for (uint32_t at = 0; at < assemblage->members.count; at++) {
            if (!rank_set_has(&assemblage->departed, assemblage->members.ranks[at]))
                rank_set_add(&audience, assemblage->members.ranks[at]);
        }
    }
    return audience;
}
