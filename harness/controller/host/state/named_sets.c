#include "host/state/named_sets.h"

#include <stdlib.h>
#include <string.h>

struct named_set *named_sets_find(const struct named_sets *sets, const char *name)
{
    for (size_t i = 0; name && i < sets->count; i++) {
        if (strcmp(sets->sets[i].name, name) == 0)
            return &sets->sets[i];
    }
    return NULL;
}

struct named_set *named_sets_open(struct named_sets *sets, const char *name)
{
    struct named_set *set = named_sets_find(sets, name);

    if (set)
        return set;
    sets->sets = xreallocarray(sets->sets, sets->count + 1, sizeof(*sets->sets));
    sets->sets[sets->count] = (struct named_set){.name = xstrdup(name)};
    return &sets->sets[sets->count++];
}

static void named_set_free(struct named_set *set)
{
    free(set->name);
    attrs_free(&set->members);
}

void named_sets_remove(struct named_sets *sets, const char *name)
{
    struct named_set *set = named_sets_find(sets, name);

    if (!set)
        return;
    named_set_free(set);
    sets->count--;
    memmove(set, set + 1, (size_t)(sets->sets + sets->count - set) * sizeof(*set));
}

void named_sets_free(struct named_sets *sets)
{
    for (size_t i = 0; i < sets->count; i++)
        named_set_free(&sets->sets[i]);
    free(sets->sets);
    *sets = (struct named_sets){0};
}
