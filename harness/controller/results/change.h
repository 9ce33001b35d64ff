/* The names in a comparison's results.json, shared by the code that writes it and the reports. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#define KIND_COMPARISON "comparison"
#define KIND_EXPLORATION "exploration"
#define KIND_MATRIX "matrix"

/* In the order in which they are reported. */
enum change {
    CHANGE_REGRESSION,
    CHANGE_UNJUDGED, /* it may hide a regression, so there is no verdict */
    CHANGE_ACCEPTED,
    CHANGE_UNEXPLAINED, /* a bundled case fails on both sides, with no known defect */
    CHANGE_FIX,
    CHANGE_WARNING,
    CHANGE_VANISHED,
    CHANGE_SKIPPED,
    CHANGE_UNSTABLE,
    CHANGE_OTHER,
    CHANGE_NONE,
};

const char *change_name(enum change change);
enum change change_from_name(const char *name);
enum change change_of_finding(const json_t *finding);

/* What a regression means for a site, in the order of reports. */
enum impact { IMPACT_STOPS_JOBS, IMPACT_TOUCHES, IMPACT_UNRANKED, IMPACT_ELSEWHERE, IMPACT_COUNT };

/* NULL for IMPACT_UNRANKED. */
const char *impact_name(enum impact impact);
enum impact impact_of_finding(const json_t *finding);

/* Whether the finding is of that kind, and bears on the verdict. */
bool finding_counts_as(const json_t *finding, enum change change);

struct change_count {
    size_t groups;
    size_t cases;
};

/* Leaves out the findings that are elsewhere. */
struct change_count count_change(const json_t *document, enum change change);
size_t count_impact(const json_t *document, enum impact impact); /* of regressions */

/* A resource that a server may leak over cycles. */
struct resource {
    const char *key;
    const char *label;
    double least_growth; /* per cycle; less is not reported */
};

/* Ends with a NULL key. */
extern const struct resource resources[];

/* The server's version in a run_outline; "?" if no server started. */
const char *server_version_of(const json_t *outline);

/* `PMIx 5.0.8`, or `srun 22.05.8 with PMIx 4.2.2`. The caller frees it. */
char *server_title_of(const json_t *outline);

/* `PMIx 4.2.2 to 5.0.8`, or the titles of both. The caller frees it. */
char *upgrade_title_of(const json_t *comparison);

/* `Slurm 22.05.8`, or both sides' hosts if they differ; NULL for our own. The caller frees it. */
char *imitation_title_of(const json_t *comparison);

/* A copy of a case's entry with only what text_add_case_story needs. */
json_t *entry_story(const json_t *entry);
