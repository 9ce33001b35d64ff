/* What the Standard allows a generated program to do, and to get. It knows nothing of our host.
 *
 * The model orders steps only as the program itself does, by its collectives, and so needs no
 * clock. A result is wrong only if no order that the program permits would give it. */
#pragma once

#include "model/history.h"
#include "util/placement.h"

#define NEVER_COMPLETES "never completes"

/* What a program runs on. */
struct world {
    uint32_t node_of[MOST_PROGRAM_RANKS];
    uint64_t failing;  /* callbacks that the host lacks, or always answers with an error */
    bool is_real_host; /* which may refuse anything, and need give few reserved keys */
};

struct model {
    struct world world;
    struct program program;
    uint32_t node_of[ACTOR_COUNT];
    /* When actor A starts step S, B is known to have ended all its steps before known[S][A][B]. */
    uint8_t known[MOST_STEPS + 1][ACTOR_COUNT][ACTOR_COUNT];
    /* The step by whose end an actor's step is complete: itself, a wait, or NO_STEP. */
    uint8_t done[MOST_STEPS + 1][ACTOR_COUNT];
};

struct world world_of(const struct placement *placement);

void model_start(struct model *model, const struct world *world, uint32_t ranks);

/* The step's actors for which it is legal as the next one. For a collective, that is all or none.
 */
uint64_t model_consider(struct model *model, const struct program_step *step);

/* Words for what is particular about an actor's step, separated by spaces; by them, a known defect
 * is recognised. The index may be that of the step that was considered last. */
void model_describe(const struct model *model, uint32_t index, uint32_t actor, struct text *words);

void model_append(struct model *model, const struct program_step *step);
void model_close(struct model *model);

/* Starts, fills and closes the model. Fails at the first step that is not legal. */
bool model_load(struct model *model, const struct world *world, const struct program *program,
                struct error *error);

struct violation {
    uint32_t index;
    uint32_t actor;
    bool is_of_handler;
    bool is_final; /* later steps were not judged */
    char *symptom; /* the same for the same kind of fault */
    char *words;
    char *expected;
    char *observed;
    int32_t status;
    char *detail; /* as recorded; for a handler, the labels of all that ran for the event */
};

struct violations {
    struct violation *items;
    size_t count;
};

/* Judging ends at a step whose failure leaves the later ones without meaning. */
struct violations model_judge(const struct model *model, const struct history *history);
void violations_free(struct violations *violations);
