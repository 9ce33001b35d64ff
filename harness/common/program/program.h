/* A generated program: one list of steps, of which each actor takes its own in order. A step waits
 * only for earlier ones, so a legal program cannot deadlock.
 *
 * Some steps are implied, and never written: a child's or a tool's init, and an orderly end. */
#pragma once

#include "program/step.h"
#include "util/words.h"

#define EXPLORER "explorer" /* the client that runs a program */

/* Its records. Their fields are a step's index, an actor, a status and a detail. */
#define RECORD_RESULT "step-result"
#define RECORD_HANDLED \
    "step-handled" /* a handler ran; the step is the notify, the status its label */
enum { STEP_RECORD_FIELDS = 4 };

enum { MOST_WRITTEN_STEPS = 100, MOST_STEPS = MOST_WRITTEN_STEPS + 12, NO_STEP = UINT8_MAX };

/* Start with `= {0}`, and append the ranks' init. */
struct program {
    uint32_t count;
    uint32_t written;
    uint64_t present; /* the actors that are running after the latest step */
    struct program_step steps[MOST_STEPS + 1]; /* one more, for a step that is being considered */
};

/* The step for that many ranks with which a program starts. */
struct program_step program_opening(uint32_t ranks);
uint32_t program_ranks(const struct program *program);

/* Whether the step's actors are running, and it can come next. */
bool program_admits(const struct program *program, const struct program_step *step,
                    struct error *error);
void program_append(struct program *program, const struct program_step *step);
void program_close(struct program *program);

/* Reads a step from each word, and closes the program. */
bool program_parse(struct program *program, char *const words[], struct error *error);
struct words program_words(const struct program *program);

/* The first step of that kind, or NO_STEP. */
uint32_t program_find(const struct program *program, enum step_kind kind);

/* The step that defines that label, or NO_STEP. */
uint32_t program_definition(const struct program *program, enum step_argument argument,
                            uint32_t label);
