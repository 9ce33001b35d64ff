/* A comparison, a matrix, a sweep or an exploration as its reader meets it: settled once, then laid
 * out in each format.
 *
 * A view is JSON with these keys:
 *   source    the results.json that it shows
 *   title, verdict, tone
 *   ticket    as in report/ticket.h
 *   grid       a table, or
 *   tiles     {SUITE: [{name, tone, hint}]}, with a `legend` of cells
 *   sections  [{title, note, groups or table}]
 *   facts     [[label, value]]
 *   tests     cases as a run's document has them, for JUnit and TAP
 * A table is a list of rows of cells {text, tone, case}, and starts with its heading. A cell links
 * to the case that it names, if any. A group is {word, tone, title, defect, evidence, remarks,
 * cases:
 * [{name, line, story, rerun}]}; cases that have a `rerun` are all listed. A tone is a class of the
 * page's style. */
#pragma once

#include "report/report.h"

bool has_comparison_view(const json_t *document);
json_t *comparison_view_of(const json_t *document);

/* For the code that builds a view */

void view_fill_comparison(json_t *view, const json_t *document);
void view_fill_matrix(json_t *view, const json_t *document);
void view_fill_sweep(json_t *view, const json_t *document);
void view_fill_exploration(json_t *view, const json_t *document);
void view_add_figures(json_t *view, const json_t *document);

/* `content` is "groups" or "table". Returns the section's list of that name. A section that stays
 * empty is not shown. */
json_t *view_add_section(json_t *view, const char *title, const char *note, const char *content);
void view_add_fact(json_t *view, const char *label, const char *value);

/* Returns the group's list of cases. `defect` may be NULL. */
json_t *view_add_group(json_t *groups, const char *word, const char *tone, const char *title,
                       const json_t *defect);
void view_add_case(json_t *cases, const char *name, const char *line, const json_t *document,
                   const json_t *entry);

/* Adds a labelled line to the latest group. */
void view_add_remark(json_t *groups, const char *label, const char *text);

/* Returns the new row. */
json_t *table_add_row(json_t *table);
void row_add(json_t *row, const char *tone, const char *format, ...) PRINTF_LIKE(3);

/* A passed test or, with a `reason`, a skipped one. */
json_t *view_test(const char *name, const char *reason);

/* The printers of a view, one for each format */

void view_print_text(FILE *out, const json_t *view);
void view_print_ticket(FILE *out, const json_t *view);
void view_print_markdown(FILE *out, const json_t *view);
void view_print_html(FILE *out, const json_t *view);
void view_print_tap(FILE *out, const json_t *view);
void view_print_junit(FILE *out, const json_t *view);
