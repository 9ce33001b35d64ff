/* The results that a comparison has gathered for each library. All its conclusions come from
 * them. */
#pragma once

#include "catalog/acceptances.h"
#include "catalog/defects.h"
#include "catalog/uses.h"
#include "util/words.h"

#include <jansson.h>

enum pairing {
    PAIRING_OLD,
    PAIRING_NEW,
    PAIRING_OLD_CLIENTS, /* on the new server */
    PAIRING_COUNT,
};

struct observations {
    const char *name; /* as the user gave it */
    bool is_saved;
    bool is_partial;  /* of OLD: it ran only the cases that could have regressed */
    json_t *document; /* of the first run, or NULL if there was none */
    json_t *entries;  /* by case name: a list with an entry for each run of the case */
    json_t *timed;    /* as `entries`, for the interleaved timing rounds alone */
};

/* What --for names. All zero without it. */
struct site {
    const struct words *operands;
    struct words programs; /* the names of its cases */
    struct uses recorded;  /* from bundled records */
};

struct evidence {
    struct site site;
    struct observations of[PAIRING_COUNT];
    const struct acceptances *accepted;
    const struct defect_list *defects; /* rates those that saved results name, but did not rate */
    const char *shared_file;           /* the library that both sides load, or NULL */
    struct words bundled_suites;
    struct words selectors; /* of the cases to compare; empty for all */
};

/* The pairing's key in results.json. */
const char *pairing_key(enum pairing pairing);

/* Adds the document's entries to a table of lists by case, which may start as NULL. */
void entries_add(json_t **entries, const json_t *document);

/* Takes ownership of the document. The first one added is the main run, and the others are
 * repeats. */
void observations_add(struct observations *observations, json_t *document);

/* The entry of the case's first run, or NULL. */
json_t *observations_first(const struct observations *observations, const char *name);

/* Whether the first run went through all its cases. */
bool observations_are_whole(const struct observations *observations);

/* Whether the case is a launch check. */
bool is_launch_case(const char *name);

/* Whether one of its cases is the check that any job starts. */
bool finding_stops_every_job(const json_t *finding);

/* Whether the case passed, or one of its checks did. */
bool entry_has_a_pass(const json_t *entry);

/* Whether the case passed, and skipped none of its checks. */
bool entry_is_all_passes(const json_t *entry);

/* The cases of OLD, then those that only NEW has, as the keys of a new object. */
json_t *evidence_case_names(const struct evidence *evidence);

void evidence_free(struct evidence *evidence);
