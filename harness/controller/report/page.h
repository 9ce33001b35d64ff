/* What all our HTML pages share. A page is self-contained, and runs no script. */
#pragma once

#include "report/markup.h"

#include <jansson.h>
#include <stdbool.h>

/* Leaves the body open; markup_end closes it. `own_style` is a constant <style> element, or "". */
struct markup *page_begin(FILE *out, const char *title, const char *own_style);

/* A coloured word, such as a verdict or a requirement's status. */
void page_badge(struct markup *page, const char *word);

/* A case's line, which expands to show its details. `anchor` may be NULL. */
void page_case(struct markup *page, const json_t *document, const json_t *test_case,
               const char *anchor, bool is_open);

void page_facts(struct markup *page, const json_t *document);
