/* What every HTML page of ours shares. A page holds all it needs, and runs no script. */
#pragma once

#include "report/markup.h"

#include <jansson.h>
#include <stdbool.h>

/* Leaves the body open; markup_end closes it. `own_style` is a constant <style> element, or "". */
struct markup *page_begin(FILE *out, const char *title, const char *own_style);

/* A coloured word, such as a verdict or a requirement's status. */
void page_badge(struct markup *page, const char *word);

/* A case that opens to its story. `anchor` may be NULL. */
void page_case(struct markup *page, const json_t *record, const json_t *test_case,
               const char *anchor, bool is_open);

void page_facts(struct markup *page, const json_t *record);
