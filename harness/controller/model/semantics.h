/* Inside the model: what each kind of step means, and the order of steps. */
#pragma once

#include "abi/callback.h"
#include "model/model.h"
#include "program/call.h"

#include <pmix_common.h>

/* One actor's part in a step. */
struct act {
    const struct model *model;
    const struct program_step *step;
    uint32_t index;
    uint32_t actor;
};

struct act act_of(const struct model *model, uint32_t index, uint32_t actor);

/* The act of a step's lowest actor. */
struct act act_at(const struct model *model, uint32_t index);

/* The act of the same actor in the step that defines the label which `argument` gives. */
struct act act_defining(struct act act, enum step_argument argument, enum step_argument label);

/* The next step of that kind, from index `first` on, that one of the actors takes. Its `step` is
 * NULL if there is none, and its actor is the lowest of them. */
struct act act_find(const struct model *model, enum step_kind kind, uint64_t actors,
                    uint32_t first);

#define ANY_ACTOR UINT64_MAX

// NOLINTBEGIN(bugprone-macro-parentheses): a declarator cannot have them
#define EACH_STEP(name, model, kind, actors)                            \
    for (struct act name = act_find(model, kind, actors, 0); name.step; \
         name = act_find(model, kind, actors, name.index + 1))
// NOLINTEND(bugprone-macro-parentheses)

uint32_t argument(struct act act, enum step_argument argument);
uint32_t actor_in(struct act act, enum step_argument argument);
bool has(struct act act, enum step_option option);

/* Whether `first` is certain to be complete before `second` starts. */
bool precedes(struct act first, struct act second);

/* Whether the actor has a step that may still be under way when this one starts. */
bool has_pending(struct act act);

/* Whether the actor dies or initializes again, at any time. */
bool is_unsteady(const struct model *model, uint32_t actor);

/* Whether the actor of `earlier` has initialized again between that and the step at `index`. */
bool is_forgotten(struct act earlier, uint32_t index);

/* Whether the actor is running, and knows the namespaces of those actors. */
bool can_name(struct act act, uint64_t actors);
bool share_node(const struct model *model, uint32_t a, uint32_t b);
bool spans_nodes(const struct model *model, uint64_t actors);
bool host_fails(const struct model *model, enum callback callback);

/* Whether `actor` lies in the step's range, as seen from `centre`. */
bool is_in_range(struct act act, uint32_t centre, uint32_t actor);

void add_word(struct text *words, bool holds, const char *word);

/* Adds the options and arguments of another step, each with the prefix. */
void add_words_of(struct text *words, const char *prefix, const struct program_step *step);

/* Adds where another actor is, as seen from this one. */
void add_relation(struct text *words, struct act act, uint32_t other);

bool names_no_rank(struct act get);

/* For a get of either kind, or a resolve. */
void describe_fetch(struct act get, struct text *words);

struct judgement {
    const struct history *history;
    const struct history_entry *result;
    struct text symptom; /* empty while the result is allowed */
    struct text expected;
};

/* Returns whether the result has that status, and objects if not. */
bool expect_status(struct judgement *judgement, pmix_status_t status);

/* For a result that is no excused error. */
void expect_success_unless(struct judgement *judgement, bool host_has_failed_it);
void expect_detail(struct judgement *judgement, const char *symptom, const char *format, ...)
    PRINTF_LIKE(3);

/* As the explorer shows the value of that put or publish. */
void text_add_value_of(struct text *text, struct act act);

struct semantics {
    /* What must serve it. While that fails, the step orders nothing, and may fail too. */
    enum callback callback;
    bool needs_host;
    bool only_reads; /* so its failure leaves later steps their meaning */
    /* Each of these may be NULL. By default a step is legal, and must succeed. */
    bool (*is_legal)(struct act act);
    void (*describe)(struct act act, struct text *words);
    void (*judge)(struct act act, struct judgement *judgement);
};

extern const struct semantics *const semantics[STEP_KIND_COUNT];

/* Whether the host fails the callback that serves it. */
bool is_doomed(struct act act);

extern const struct semantics plain_semantics, reinit_semantics, nest_semantics, die_semantics,
    wait_semantics, spawn_semantics, attach_semantics, put_semantics, commit_semantics,
    get_semantics, get_reserved_semantics, fence_semantics, connect_semantics, disconnect_semantics,
    construct_semantics, destruct_semantics, leave_semantics, publish_semantics, lookup_semantics,
    unpublish_semantics, register_semantics, deregister_semantics, notify_semantics,
    await_semantics, query_semantics, resolve_semantics;

/* collectives.c */

/* Whether the act's actor can use the group that it names. */
bool group_is_usable(struct act act);
bool is_bound_to_others(struct act act); /* by a group or a connect */

/* Whether it makes each participant wait for the others. */
bool is_barrier(struct act act);

/* events.c */

/* Judges the handlers that ran for the event of `notify` at one actor, in their order. Describes
 * the handler at fault. */
void judge_chain(struct act notify, uint32_t actor, struct judgement *judgement,
                 struct text *words);
