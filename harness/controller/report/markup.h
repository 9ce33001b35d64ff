/* XML and HTML through libxml2's writer, which escapes all text and closes what was opened. */
#pragma once

#include "util/text.h"

#include <stdio.h>

struct markup;

/* `preamble` is written as it is. */
struct markup *markup_begin(FILE *out, const char *preamble);
void markup_end(struct markup *markup);

/* `class_name` may be NULL. */
void markup_open(struct markup *markup, const char *element, const char *class_name);
void markup_attribute(struct markup *markup, const char *name, const char *format, ...)
    PRINTF_LIKE(3);
void markup_text(struct markup *markup, const char *format, ...) PRINTF_LIKE(2);
void markup_close(struct markup *markup);

/* For HTML's void elements, such as <meta/>. */
void markup_close_void(struct markup *markup);

/* A whole element that holds only text. */
void markup_element(struct markup *markup, const char *element, const char *class_name,
                    const char *format, ...) PRINTF_LIKE(4);

/* Unescaped: only for constants of ours. */
void markup_raw(struct markup *markup, const char *constant);
