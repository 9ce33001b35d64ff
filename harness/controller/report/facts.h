/* The facts about a run, as labelled lines for every report format. */
#pragma once

#include "util/text.h"
#include "util/words.h"

#include <jansson.h>

/* An empty label marks a line that continues the one before it. */
struct facts {
    struct words labels;
    struct words values;
};

struct facts facts_of(const json_t *document);
void facts_free(struct facts *facts);

/* The run's warnings, and each warning of the cases that did not fail, once. */
json_t *warnings_of(const json_t *document);

/* `N passed, N failed, N skipped` */
void text_add_totals(struct text *text, const json_t *document);

/* Whether the document comes from `harness run`, and not from a single job. */
bool document_is_of_suites(const json_t *document);
