/* The rule language: `CALLBACK [node=N] [rank=N] STEP [-> STEP]...`. See docs/rules.md. */
#pragma once

#include "abi/callback.h"
#include "util/error.h"

#include <stdint.h>

#define RULE_ANY UINT32_MAX
#define STEP_FOREVER UINT32_MAX

enum action {
    ACTION_OK,
    ACTION_DELAY,
    ACTION_HOLD,
    ACTION_ERROR,
    ACTION_REFUSE,
    ACTION_INLINE,
    ACTION_DONE,
    ACTION_HANG,
    ACTION_CORRUPT,
    ACTION_ABSENT,
    ACTION_CRASH,
    ACTION_VANISH,
    ACTION_KILL,
};

enum damage { DAMAGE_TRUNCATE, DAMAGE_FLIP, DAMAGE_EMPTY };

struct step {
    char *text;     /* the action as the user wrote it */
    uint32_t count; /* upcalls that the step applies to, or STEP_FOREVER; unused with a chance */
    double chance;  /* in (0, 1], or 0 for a counted step */
    enum action action;
    int64_t delay;      /* delay: microseconds */
    char *hold;         /* hold */
    int32_t status;     /* error, refuse */
    enum damage damage; /* corrupt */
    uint32_t victim;    /* kill: a rank of the main job */
};

struct rule {
    char *text;
    enum callback callback;
    uint32_t node; /* or RULE_ANY */
    uint32_t rank; /* or RULE_ANY */
    struct step *steps;
    uint32_t step_count;
};

struct rule_list {
    struct rule *rules;
    uint32_t count;
};

/* Parses `text` and appends it. The error quotes the rule. */
bool rule_list_add(struct rule_list *list, const char *text, struct error *error);
void rule_list_free(struct rule_list *list);

/* Whether the action ends a server or a rank, and so needs no reply to act on. */
bool action_is_loss(enum action action);

bool rule_is_absent(const struct rule *rule);

/* Whether taking this step counts as the rule firing. An `ok` step counts only if all steps are
 * `ok`. */
bool rule_step_fires(const struct rule *rule, uint32_t step);
