/* Reports of a run, each made from its results.json alone. */
#pragma once

#include "util/error.h"
#include "util/text.h"

#include <jansson.h>
#include <stdio.h>

enum format { FORMAT_TEXT, FORMAT_TAP, FORMAT_JUNIT, FORMAT_HTML, FORMAT_MARKDOWN };

bool format_from_name(const char *name, enum format *format, struct error *error);

void report_print(FILE *out, const json_t *record, enum format format);

/* `harness report`. Returns the exit code, which says only whether the report was written. */
int command_report(const char *folder, enum format format);

/* Why the run did not pass although none of its cases failed, or NULL. */
const char *report_shortfall(const json_t *record);

void tap_print(FILE *out, const json_t *record);
void tap_print_cases(FILE *out, const json_t *record);
void junit_print(FILE *out, const json_t *record);
void html_print(FILE *out, const json_t *record);
void markdown_print(FILE *out, const json_t *record);

/* Whatever could start markup, a link or a mention stays text. */
void text_add_markdown(struct text *text, const char *string);
