/* How much a known defect matters, and what sort of thing it is. */
#pragma once

#include <stddef.h>

/* The gravest first. A defect that is not rated sorts in the middle. */
enum severity {
    SEVERITY_CRITICAL,
    SEVERITY_MAJOR,
    SEVERITY_UNRATED,
    SEVERITY_MINOR,
    SEVERITY_COUNT
};

enum defect_kind {
    DEFECT_BUG,
    DEFECT_UNCLASSED,
    DEFECT_DELIBERATE,
    DEFECT_CHANGE,
    DEFECT_KIND_COUNT
};

/* NULL for SEVERITY_UNRATED and DEFECT_UNCLASSED, which any unknown name also gives. */
const char *severity_name(enum severity severity);
const char *defect_kind_name(enum defect_kind kind);
enum severity severity_from_name(const char *name);
enum defect_kind defect_kind_from_name(const char *name);

/* The order of reports: lower for a graver defect, and among equals for a bug. */
size_t defect_rank(enum severity severity, enum defect_kind kind);

enum { DEFECT_RANKS = SEVERITY_COUNT * DEFECT_KIND_COUNT };
