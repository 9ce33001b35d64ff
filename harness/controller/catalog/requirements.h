/* suites/requirements.tsv: what the Standard asks for, in testable pieces. */
#pragma once

#include "util/error.h"
#include "util/words.h"

/* The columns, in their order. */
enum requirement_field {
    REQUIREMENT_ID,
    REQUIREMENT_AREA,
    REQUIREMENT_PARTY,
    REQUIREMENT_LEVEL,
    REQUIREMENT_API,
    REQUIREMENT_SECTION,
    REQUIREMENT_TEXT,
    REQUIREMENT_METHOD,
    REQUIREMENT_UNTESTED, /* why no bundled case tests it; the only one that may be left out */
    REQUIREMENT_FIELDS,
};

struct requirement_list {
    struct words *rows;
    struct words ids;
};

/* Free the list even if this fails. */
bool requirements_load(struct requirement_list *list, const char *path, struct error *error);
void requirements_free(struct requirement_list *list);
