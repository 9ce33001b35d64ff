#include "measure/fault_trail.h"

#include "util/alloc.h"

#include <stdlib.h>

void fault_trail_add(struct fault_trail *trail, struct upcall_source source)
{
    for (size_t i = 0; i < trail->source_count; i++) {
        struct upcall_source *known = &trail->sources[i];

        if (known->callback == source.callback && known->node == source.node &&
            known->rank == source.rank) {
            known->count += source.count;
            return;
        }
    }
    trail->sources = xreallocarray(trail->sources, trail->source_count + 1, sizeof(source));
    trail->sources[trail->source_count++] = source;
}

void fault_trail_free(struct fault_trail *trail)
{
    free(trail->sources);
    *trail = (struct fault_trail){0};
}

json_t *fault_trail_to_json(const struct fault_trail *trail)
{
    if (!trail->source_count && !trail->was_unheard && !trail->was_told)
        return NULL;

    json_t *sources = json_array();

    for (size_t i = 0; i < trail->source_count; i++) {
        const struct upcall_source *source = &trail->sources[i];

        json_array_append_new(
            sources, json_pack("{ss sI so* sI}", "callback", callback_name(source->callback),
                               "node", (json_int_t)source->node, "rank",
                               source->rank == NO_SOURCE_RANK ? NULL : json_integer(source->rank),
                               "count", (json_int_t)source->count));
    }
    return must_have(json_pack("{so sb sb}", "sources", sources, "unheard", trail->was_unheard,
                               "told", trail->was_told));
}

struct fault_trail fault_trail_from_json(const json_t *object)
{
    struct fault_trail trail = {.was_unheard = json_is_true(json_object_get(object, "unheard")),
                                .was_told = json_is_true(json_object_get(object, "told"))};
    json_t *item;
    size_t index;

    json_array_foreach(json_object_get(object, "sources"), index, item) {
        const char *name = NULL;
        enum callback callback;
        json_int_t node = 0;
        json_int_t rank = NO_SOURCE_RANK;
        json_int_t count = 0;

        if (json_unpack(item, "{ss sI s?I sI}", "callback", &name, "node", &node, "rank", &rank,
                        "count", &count) == 0 &&
            callback_from_name(name, &callback))
            fault_trail_add(&trail, (struct upcall_source){callback, (uint32_t)node, (uint32_t)rank,
                                                           (uint32_t)count});
    }
    return trail;
}
