/* A comparison or a matrix as its reader meets it: settled once, then laid out in each format.
 *
 * A digest is JSON with these keys:
 *   title, verdict, tone
 *   grid      a table, or
 *   tiles     {SUITE: [{name, tone, hint}]}, with a `legend` of cells
 *   sections  [{title, note, groups or table}]
 *   facts     [[label, value]]
 *   tests     cases as a run's record has them, for JUnit and TAP
 * A table is a list of rows of cells {text, tone}, and starts with its heading. A group is
 * {word, tone, title, defect, evidence, cases: [{name, line, story}]}. A tone is a class of
 * the page's style. */
#pragma once

#include "report/report.h"

bool record_has_digest(const json_t *record);
void digest_print(FILE *out, const json_t *record, enum format format);

/* For those that make one */

void digest_comparison(json_t *digest, const json_t *record);
void digest_matrix(json_t *digest, const json_t *record);

/* `content` is "groups" or "table". Returns that list. A section that stays empty is not shown. */
json_t *digest_add_section(json_t *digest, const char *title, const char *note,
                           const char *content);
void digest_add_fact(json_t *digest, const char *label, const char *value);

/* Returns the group's list of cases. `defect` may be NULL. */
json_t *digest_add_group(json_t *groups, const char *word, const char *tone, const char *title,
                         const json_t *defect);
void digest_add_case(json_t *cases, const char *name, const char *line, const json_t *record,
                     const json_t *entry);

/* Returns the new row. */
json_t *table_add_row(json_t *table);
void row_add(json_t *row, const char *tone, const char *format, ...) PRINTF_LIKE(3);

/* A test that passed, or with a `reason`, one that does not count. */
json_t *digest_test(const char *name, const char *reason);

/* For those that lay one out */

void digest_print_text(FILE *out, const json_t *digest);
void digest_print_markdown(FILE *out, const json_t *digest);
void digest_print_html(FILE *out, const json_t *digest, const json_t *cycles);
