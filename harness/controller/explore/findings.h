/* What an exploration has found so far. Symptoms that seem to have one cause share a finding. */
#pragma once

#include "explore/shrinker.h"

enum finding_state {
    FINDING_WAITING, /* to be shrunk */
    FINDING_SHRINKING,
    FINDING_SETTLED,
    FINDING_OF_BASELINE, /* which has it too */
    FINDING_MERGED,      /* into an earlier one, once it was shrunk */
    FINDING_UNCONFIRMED, /* a hang that never came again, as on a machine that was busy */
};

struct finding {
    uint32_t number;
    enum finding_state state;
    json_t *entry; /* a case of the document, with the experiment, its `symptom` and `recurrence` */
    struct words conditions; /* the words of its shrunk step, which any duplicate has too */
    uint32_t programs;       /* that have shown it */
    uint32_t merges;
};

struct findings {
    struct finding **items;
    size_t count;
    json_t *known; /* {ID: {known_defect, programs}} */
};

/* Takes the symptoms of one program, which `result` also describes. Calls `on_new` for each that
 * starts a finding. */
void findings_take(struct findings *findings, const json_t *result,
                   void (*on_new)(void *context, struct finding *finding), void *context);

/* Takes the entry that shrinking gave, and settles the finding's state. */
void findings_settle(struct findings *findings, struct finding *finding, json_t *entry);

/* The first in that state, or NULL. */
struct finding *findings_first(const struct findings *findings, enum finding_state state);
size_t findings_count(const struct findings *findings, enum finding_state state);

/* Whether it counts against the library. */
bool finding_stands(const struct finding *finding);

/* Whether such a step is certain to end its program in a way that has been found already. */
bool findings_avoid(const struct findings *findings, const char *words);

void findings_free(struct findings *findings);
