/* From cases to requirements: which of them a run found met, unmet or untested. */
#pragma once

#include "catalog/requirements.h"

#include <jansson.h>

#define NOT_SELECTED_REASON "no case of this run tests it"

/* The `requirements` of results.json: every one if `is_complete`, or else those that a case cites.
 * A known defect excuses a case, but its requirement has failed all the same. */
json_t *conformance_rows(const struct requirement_list *list, const json_t *cases,
                         bool is_complete);

struct area_tally {
    const char *name; /* lasts as long as the document */
    size_t passed;
    size_t failed;
    size_t untested;
    size_t unsupported; /* by a launcher's server; these are not among the untested */
};

/* A tally for each of the document's areas in order, then one named "all", then a terminator with
 * no name. The caller frees the array. */
struct area_tally *conformance_by_area(const json_t *document);

/* What the Standard says with "must". The rest, including what it recommends, is optional. */
bool requirement_is_required(const json_t *row);
struct area_tally conformance_by_level(const json_t *document, bool is_required);
