/* A growing string. Start with `struct text text = {0}`. */
#pragma once

#include "util/alloc.h"

#include <stdarg.h>
#include <stddef.h>

struct text {
    char *data;
    size_t length;
    size_t capacity;
};

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const void *bytes, size_t size);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(struct text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Adds the separator unless the text is empty. */
void text_separate(struct text *text, const char *separator);

/* Adds the words and a newline, going on from column `indent`, where each further line starts too.
 */
void text_add_wrapped(struct text *text, const char *string, size_t indent, size_t width);

/* Adds untrusted bytes as valid UTF-8. Invalid bytes and controls other than tab become \xNN. */
void text_add_printable(struct text *text, const char *bytes, size_t size);

/* Adds a word so that a POSIX shell reads it back unchanged. */
void text_add_shell_word(struct text *text, const char *word);

/* The command as one line of printable characters, which does the same in any POSIX shell. The
 * caller frees it. */
char *shell_line(const char *command);

/* Never NULL; valid until the text changes. */
const char *text_string(const struct text *text);

/* Hands the string to the caller and leaves the text empty. */
char *text_take(struct text *text);
void text_free(struct text *text);

/* "s" unless the count is one. */
const char *plural(size_t count);
