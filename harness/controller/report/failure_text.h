/* A case's result as plain text, for every report format. */
#pragma once

#include "util/text.h"

#include <jansson.h>

/* `   FAIL   0.31s  fence/subset (FENCE-06)`, with no newline. */
void text_add_case_line(struct text *text, const json_t *test_case);

/* A case's story: why it failed or is excused, its rules, warnings and logs, and how to rerun it.
 * Each line starts with `indent`. */
void text_add_case_story(struct text *text, const char *indent, const json_t *document,
                         const json_t *test_case);

/* The first failure, the known defect or the reason for a skip, in one line. */
void text_add_case_gist(struct text *text, const json_t *test_case);

/* `MESSAGE; expected EXPECTED; got ACTUAL`: the text that a known defect's signature is matched
 * against. */
void text_add_failure_signature(struct text *text, const json_t *failure);

void text_add_lines(struct text *text, const char *before, const json_t *lines, const char *after);
