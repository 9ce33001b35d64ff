/* The ticket: what a reader of a report needs, on one page. It is JSON with these keys:
 *   title, verdict
 *   facts   [[label, value]]
 *   blocks  [{title, lines, more}], where `more` counts the lines that found no room */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "report/markup.h"
#include "util/text.h"

/* Starts with the document's date and machine. */
json_t *ticket_create(const json_t *document, const char *title, const char *verdict);
void ticket_add_fact(json_t *ticket, const char *label, const char *format, ...) PRINTF_LIKE(3);

/* `run` is a run's document, or its outline in a comparison. */
void ticket_add_library(json_t *ticket, const char *label, const json_t *run);

/* A block that stays empty is not shown. */
json_t *ticket_add_block(json_t *ticket, const char *title, size_t most_lines);
void block_add(json_t *block, const char *format, ...) PRINTF_LIKE(2);

void ticket_print(FILE *out, const json_t *ticket);

/* These leave the title and the verdict to the caller. */
void text_add_ticket_markdown(struct text *text, const json_t *ticket);
void ticket_write_html(struct markup *page, const json_t *ticket);
