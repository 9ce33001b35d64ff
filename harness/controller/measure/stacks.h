/* The stacks of our own stuck processes, taken by gdb or eu-stack. */
#pragma once

#include "util/text.h"

#include <stdint.h>

#define STACKS_FOLDER "stacks"

enum { MOST_STACKS = 16 };

/* Start with `= {0}`. */
struct stack_list {
    struct {
        int32_t pid;
        char *name;
    } items[MOST_STACKS];
    uint32_t count;
    uint32_t left_out;
};

/* Adds a process if it is still a child of `parent`. Takes ownership of `name`, which names the
 * stack's file. */
void stack_list_add(struct stack_list *list, int32_t pid, int32_t parent, char *name);

/* Adds the descendants of the items from index `first` on, such as the program behind a script. */
void stack_list_add_descendants(struct stack_list *list, uint32_t first);

/* Writes the files under `logs`, adds lines that name them or say why there are none, and empties
 * the list. It blocks for a limited time, or until a signal tells us to end. */
void stacks_take(struct stack_list *list, const char *logs, struct text *lines);
