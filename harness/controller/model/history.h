/* What the actors of generated programs have recorded. Start with `= {0}`. */
#pragma once

#include "program/program.h"

struct history_entry {
    uint32_t cycle;
    bool is_handler; /* the run of a handler, whose label is the status */
    uint32_t index;
    uint32_t actor;
    int32_t status;
    char *detail;
};

struct history {
    struct history_entry *entries;
    size_t count;
};

/* `fields` are those of RECORD_RESULT or RECORD_HANDLED. False if they make no sense. */
bool history_add(struct history *history, uint32_t cycle, bool is_handler, char *const fields[]);

/* Moves one cycle's entries to a history of their own. */
struct history history_take_cycle(struct history *history, uint32_t cycle);

/* The first result of that actor's step after `previous`, which may be NULL; or NULL. */
const struct history_entry *history_result(const struct history *history, uint32_t index,
                                           uint32_t actor, const struct history_entry *previous);
void history_free(struct history *history);
