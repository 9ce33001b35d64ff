/* The arguments of the PMIx call that an actor makes for a step. The explorer passes them to the
 * library, and a finding's standalone program has them as source. */
#pragma once

#include "program/program.h"

/* In an event's info */
#define EVENT_LABEL_KEY "explore.event"
#define EVENT_JOB_KEY "explore.job"

enum { MOST_DIRECTIVES = 10, SHORT_VALUE = 16, LONG_VALUE = 8000, ARRAY_ITEMS = 3 };

enum proc_space { SPACE_RANKS, SPACE_CHILDREN, SPACE_GROUP };

struct proc_name {
    enum proc_space space;
    struct named_number rank; /* it has a name only if it is special */
};

struct step_call {
    struct proc_name procs[ACTOR_COUNT];
    uint32_t proc_count; /* 0 stands for NULL */
    struct directive_form directives[MOST_DIRECTIVES];
    uint32_t directive_count;
    struct named_number reach;              /* a put's scope, or an event's range */
    struct named_key keys[MOST_DIRECTIVES]; /* reserved ones, or those of a query */
    uint32_t key_count;
    uint32_t codes[2]; /* below PMIX_EXTERNAL_ERR_BASE */
    uint32_t code_count;
};

struct step_call step_call(const struct program *program, const struct program_step *step,
                           uint32_t actor);

struct proc_name proc_name_of(uint32_t actor);

/* The number that an actor's put or publish carries, which no other does. */
uint32_t step_value(const struct program_step *step, uint32_t actor);

/* The second code of a handler with `two-codes`. */
uint32_t step_second_code(const struct program_step *step);
