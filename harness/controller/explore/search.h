/* The search itself: a pool that runs new programs, and shrinks what they find. */
#pragma once

#include "explore/findings.h"
#include "explore/generator.h"
#include "suite/campaign.h"

struct search {
    struct campaign campaign;
    struct lab lab;
    struct generator generator;
    struct findings findings;
    uint32_t workers;
    int64_t duration;                         /* or 0 */
    uint32_t most_programs;                   /* or 0 */
    void (*on_change)(struct search *search); /* of the findings */

    int64_t start;
    int64_t latest_program; /* when it ended */
    int64_t latest_progress;
    uint32_t started;
    uint32_t programs;
    uint32_t pairs[FEATURE_COUNT][FEATURE_COUNT]; /* the programs that had both features */
    uint32_t unjudged;
    struct words warnings;
    struct inquest_task *inquests;
    size_t inquest_count;
};

/* Returns the signal that ended it, or 0. */
int search_run(struct search *search);

/* Of the pairs of features that it may use, how many some program has had. */
uint32_t search_pairs_met(const struct search *search);
uint32_t search_pairs_possible(const struct search *search);
size_t search_finding_count(const struct search *search);

/* Whether too many programs could not be judged for the rest to mean anything. */
bool search_is_troubled(const struct search *search);

void search_free(struct search *search);
