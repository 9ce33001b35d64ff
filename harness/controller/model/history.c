#include "model/history.h"

#include "util/number.h"

#include <stdlib.h>

static void append(struct history *history, struct history_entry entry)
{
    history->entries = xreallocarray(history->entries, history->count + 1, sizeof(entry));
    history->entries[history->count++] = entry;
}

bool history_add(struct history *history, uint32_t cycle, bool is_handler, char *const fields[])
{
    struct history_entry entry = {.cycle = cycle, .is_handler = is_handler};

    if (!parse_u32(fields[0], MOST_STEPS - 1, &entry.index) ||
        !parse_u32(fields[1], ACTOR_COUNT - 1, &entry.actor) ||
        !parse_i32(fields[2], &entry.status))
        return false;
    entry.detail = xstrdup(fields[3]);
    append(history, entry);
    return true;
}

struct history history_take_cycle(struct history *history, uint32_t cycle)
{
    struct history taken = {0};
    size_t kept = 0;

    for (size_t i = 0; i < history->count; i++) {
        if (history->entries[i].cycle == cycle)
            append(&taken, history->entries[i]);
        else
            history->entries[kept++] = history->entries[i];
    }
    history->count = kept;
    return taken;
}

const struct history_entry *history_result(const struct history *history, uint32_t index,
                                           uint32_t actor, const struct history_entry *previous)
{
    for (size_t i = previous ? (size_t)(previous - history->entries) + 1 : 0; i < history->count;
         i++) {
        const struct history_entry *entry = &history->entries[i];

        if (!entry->is_handler && entry->index == index && entry->actor == actor)
            return entry;
    }
    return NULL;
}

void history_free(struct history *history)
{
    for (size_t i = 0; i < history->count; i++)
        free(history->entries[i].detail);
    free(history->entries);
    *history = (struct history){0};
}
