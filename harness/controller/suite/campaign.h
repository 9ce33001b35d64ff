/* A campaign is the several runs (stages) of a comparison or a matrix. They share one selection of
 * cases and one folder, and whatever ends one early ends them all. */
#pragma once

#include "cli/options.h"
#include "results/workspace.h"
#include "suite/selection.h"

struct campaign {
    const struct options *options;
    struct selection selection;
    struct workspace workspace;
    int signals;
    int64_t start;
    int broke_off; /* the exit code of whatever ended it early, or 0 */
};

struct stage {
    const char *folder; /* under the campaign's logs */
    const char *title;
    const struct library_choice *server;
    const struct library_choice *client;
    const struct selection *cases; /* in place of the campaign's, or NULL */
    const json_t *names;           /* an object whose keys are the cases to run; NULL for all */
    const json_t *known; /* earlier entries by case, from which time limits follow; or NULL */
    const json_t *hangs; /* earlier entries by case, which show the cases that will hang; or NULL */
    bool is_repeat;      /* its cases run even if no job starts */
    bool is_timed;       /* one case at a time */
    bool is_quiet;       /* it prints no title */
};

/* Claims the folder, and saves `keys` there as the document of an unfinished campaign. Takes
 * ownership of `keys`. On failure it says why, and returns the exit code. Close the campaign either
 * way. */
int campaign_open(struct campaign *campaign, json_t *keys);

/* Takes `keys`, and saves them as the document of an unfinished campaign. */
bool campaign_save(const struct campaign *campaign, json_t *keys, struct error *error);

/* Whether --client-pmix gives every stage the same clients. */
bool campaign_pins_clients(const struct campaign *campaign);

/* The run's document. NULL if it has no cases, or the campaign has broken off. */
json_t *campaign_run(struct campaign *campaign, const struct stage *stage);

/* Takes `keys`, saves and prints the document, and returns the exit code. */
int campaign_report(struct campaign *campaign, json_t *keys, int code);

void campaign_close(struct campaign *campaign);
