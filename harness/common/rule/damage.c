#include "rule/damage.h"

#include "rule/engine.h"

static void flip(uint64_t noise, struct attrs *attrs)
{
    struct attr *attr = &attrs->items[noise % attrs->count];

    if (attr->items.count)
        flip(noise / attrs->count, &attr->items);
    else if (attr->size && attr->type != PMIX_PROC)
        damage_payload(DAMAGE_FLIP, noise, attr->text, attr->size);
    else
        attr->number ^= 1;
}

void damage_results(enum damage damage, uint64_t noise, struct attrs *results)
{
    const size_t kept = damage == DAMAGE_EMPTY      ? 0
                        : damage == DAMAGE_TRUNCATE ? results->count / 2
                                                    : results->count;

    while (results->count > kept)
        attr_free(&results->items[--results->count]);
    if (damage == DAMAGE_FLIP && results->count)
        flip(noise, results);
}
