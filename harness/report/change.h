/* The words of a comparison's results.json, for those that write it and those that show it. */
#pragma once

#include <jansson.h>

#define KIND_COMPARISON "comparison"
#define KIND_MATRIX "matrix"

/* In the order in which they are reported. */
enum change {
    CHANGE_REGRESSION,
    CHANGE_ACCEPTED,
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

struct change_count {
    size_t groups;
    size_t cases;
};

struct change_count count_change(const json_t *record, enum change change);

/* What a server may pile up over cycles. */
struct resource {
    const char *key;
    const char *label;
    double least_growth; /* in a cycle, to be worth a word */
};

/* Ends with a NULL key. */
extern const struct resource resources[];

/* Of a run's outline; "?" if no server started. */
const char *server_version_of(const json_t *outline);

/* What that is the version of: "PMIx", or the run's launcher. */
const char *server_name_of(const json_t *outline);

/* A copy of a case's entry with only what its story needs. */
json_t *entry_story(const json_t *entry);
