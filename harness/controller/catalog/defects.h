/* suites/known-defects.yaml: failures that are known to be the library's. */
#pragma once

#include "catalog/sighting.h"
#include "catalog/versions.h"
#include "catalog/weight.h"
#include "util/error.h"
#include "util/outcome.h"
#include "util/words.h"

#include <stdint.h>

enum defect_side { SIDE_SERVER, SIDE_CLIENT, SIDE_EITHER, SIDE_LAUNCHER };

#define DEFECTS_FILE "known-defects.yaml"
#define LAUNCHER_DEFECTS_FILE "launcher-defects.yaml"
#define MEMORY_DEFECTS_FILE "memory-defects.yaml"

struct defect {
    char *id;
    char *summary;
    char *evidence;
    struct words cases; /* shell patterns */
    enum defect_side side;
    char *launcher; /* with SIDE_LAUNCHER: the launcher that `versions` refers to */
    struct versions versions;
    struct versions peer_versions; /* of the other side, for a defect of mixed versions; or empty */
    enum severity severity;
    enum defect_kind kind;
    struct words fixed_by;     /* commits */
    struct words upstream;     /* addresses of issues and pull requests */
    struct words unrelated_to; /* requirements that its checks cite, but that it does not break */
    bool outcomes[OUTCOME_COUNT]; /* several if the library reads invalid memory */
    char *signature;              /* a pattern */
    struct words leaks; /* sites, for --memcheck; such a defect has no cases and no signature */
    struct words errors;
    struct words shown_in; /* if any, the only cases that report this breach of a law */
    struct sightings sightings;
    int64_t patience; /* microseconds without progress after which the check counts as hung */
    bool spoils_job;  /* later checks need a fresh job even if every process survived */
    bool is_intermittent;
    bool needs_memcheck; /* it shows only there */
    bool is_conditional; /* it depends on the job's shape or on timing, so a pass is no surprise */
};

struct defect_list {
    struct defect *defects;
    size_t count;
    const char *launcher; /* that the run is under, or NULL */
    const char *launcher_version;
    bool is_imitated; /* the host only imitates a real one, which may have no launcher */
    bool checks_memory;
};

/* A case as it ran. A version that is not known is NULL. */
struct defect_query {
    const char *case_name;
    const char *server_version;
    const char *client_version;
};

/* Adds a file's entries. Free the list even if this fails. */
bool defects_load(struct defect_list *list, const char *path, struct error *error);
/* The same without checking the patterns, which the unit tests have done. */
bool defects_load_bundled(struct defect_list *list, const char *path, struct error *error);
void defects_free(struct defect_list *list);

/* Keeps only the defects with `shown_in`, whose breaches would otherwise fail every case. Those
 * with sightings stay too, to name findings by, and lose their cases. */
void defects_drop_excuses(struct defect_list *list);

/* NULL if there is no such entry, or no list. */
const struct defect *defects_find(const struct defect_list *list, const char *id);

/* Whether those libraries, or the list's launcher, have the defect. */
bool defects_affect(const struct defect_list *list, const struct defect *defect,
                    struct defect_query query);

/* Whether the pattern is found in the failure's text, with or without its call places. */
bool signature_matches(const char *signature, const char *failure);

/* The defect that accounts for exactly this failure, or NULL. */
const struct defect *defects_explain(const struct defect_list *list, struct defect_query query,
                                     enum outcome outcome, const char *failure);

/* The longest `patience` of the known defects that make the case hang, or 0. */
int64_t defects_predict_hang(const struct defect_list *list, struct defect_query query);

/* A known defect that is certain to make the case fail, or NULL. */
const struct defect *defects_predict(const struct defect_list *list, struct defect_query query);
