/* Reports of a run, each made from its results.json alone. */
#pragma once

#include "util/text.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* Why the run did not pass although none of its cases failed, or NULL. */
const char *report_shortfall(const json_t *document);

void text_print(FILE *out, const json_t *document);
void run_ticket_print(FILE *out, const json_t *document);
void tap_print(FILE *out, const json_t *document);
void tap_print_cases(FILE *out, const json_t *document);
void junit_print(FILE *out, const json_t *document);
void html_print(FILE *out, const json_t *document);
void markdown_print(FILE *out, const json_t *document);

/* Adds the string, escaping whatever could start markup, a link or a mention. */
void text_add_markdown(struct text *text, const char *string);
