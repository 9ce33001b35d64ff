/* What a run was, as labelled lines for every format. */
#pragma once

#include "util/text.h"
#include "util/words.h"

#include <jansson.h>

/* A label is empty where the one before it goes on. */
struct facts {
    struct words labels;
    struct words values;
};

struct facts facts_of(const json_t *record);
void facts_free(struct facts *facts);

/* `N passed, N failed, N skipped` */
void text_add_totals(struct text *text, const json_t *record);

/* Whether it is the record of `harness run`, and not of one job. */
bool record_is_of_suites(const json_t *record);
