/* Runs cases again on NEW with something changed, to learn what a regression depends on. */
#pragma once

#include "suite/campaign.h"

struct trials {
    struct campaign *campaign;
    const struct library_choice *old;
    const struct library_choice *new;
    const json_t *known; /* earlier entries by case, from which time limits follow */
    uint32_t rounds;
};

struct trial {
    const json_t *item; /* of a finding */
    struct variation variation;
};

/* Runs them side by side, and returns a list of their entries. It is empty if they could not run.
 */
json_t *trials_run(struct trials *trials, const struct trial list[], size_t count);

/* What a finding's case runs with. */
struct case_setting {
    struct imitation imitation;
    uint32_t running_ranks;
    uint32_t job_ranks;
};

struct case_setting trials_setting_of(const struct trials *trials, const json_t *item);
