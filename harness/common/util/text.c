#include "util/text.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void text_add_bytes(struct text *text, const void *bytes, size_t size)
{
    const size_t needed = text->length + size + 1;

    if (!text->data || needed > text->capacity) {
        text->capacity = needed > text->capacity * 2 ? needed : text->capacity * 2;
        text->data = xreallocarray(text->data, text->capacity, 1);
    }
    if (size)
        memcpy(text->data + text->length, bytes, size);
    text->length += size;
    text->data[text->length] = '\0';
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_vprintf(struct text *text, const char *format, va_list arguments)
{
    char *formatted = NULL;
    const int length = vasprintf(&formatted, format, arguments);

    text_add(text, must_have(length < 0 ? NULL : formatted));
    free(formatted);
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_separate(struct text *text, const char *separator)
{
    if (text->length)
        text_add(text, separator);
}

/* The size of the printable UTF-8 character at `bytes`, or 0 if there is none. */
static size_t printable_size(const uint8_t *bytes, size_t available)
{
    /* Below these a sequence is overlong; the two-byte limit also excludes the C1 controls. */
    static const uint32_t lowest[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    const uint8_t lead = bytes[0];

    if (lead < 0x80)
        return lead == '\t' || (lead >= ' ' && lead != 0x7f) ? 1 : 0;
    if (lead < 0xc0 || lead >= 0xf8)
        return 0;

    const size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    uint32_t point = lead & (0x7fU >> size);

    if (size > available)
        return 0;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        point = point << 6 | (bytes[i] & 0x3fU);
    }

    /* Surrogates, and the two characters that XML forbids. */
    const bool is_barred = (point >= 0xd800 && point <= 0xdfff) || (point | 1) == 0xffff;

    return point < lowest[size] || point > 0x10ffff || is_barred ? 0 : size;
}

void text_add_printable(struct text *text, const char *bytes, size_t size)
{
    for (size_t at = 0; at < size;) {
        const size_t character = printable_size((const uint8_t *)bytes + at, size - at);

        if (character)
            text_add_bytes(text, bytes + at, character);
        else
            text_printf(text, "\\x%02x", (uint8_t)bytes[at]);
        at += character ? character : 1;
    }
}

void text_add_shell_word(struct text *text, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=.,/:@%";

    if (*word && !word[strspn(word, plain)]) {
        text_add(text, word);
        return;
    }
    text_add(text, "'");
    for (; *word; word++) {
        if (*word == '\'')
            text_add(text, "'\\''");
        else
            text_add_bytes(text, word, 1);
    }
    text_add(text, "'");
}

char *shell_line(const char *command)
{
    const size_t size = strlen(command);
    struct text format = {0};
    struct text line = {0};
    bool is_plain = true;

    for (size_t at = 0; at < size;) {
        const size_t character = printable_size((const uint8_t *)command + at, size - at);

        if (!character)
            text_printf(&format, "\\%03o", (uint8_t)command[at]);
        else if (command[at] == '%' || command[at] == '\\')
            text_printf(&format, "%c%c", command[at], command[at]);
        else
            text_add_bytes(&format, command + at, character);
        is_plain &= character > 0;
        at += character ? character : 1;
    }
    /* Not every shell has $'...', and "$(...)" around one word would drop its last newline. */
    if (is_plain) {
        text_add(&line, command);
    } else {
        text_add(&line, "eval \"$(printf ");
        text_add_shell_word(&line, text_string(&format));
        text_add(&line, ")\"");
    }
    text_free(&format);
    return text_take(&line);
}

const char *text_string(const struct text *text)
{
    return text->data ? text->data : "";
}

char *text_take(struct text *text)
{
    char *string = text->data ? text->data : xstrdup("");

    *text = (struct text){0};
    return string;
}

void text_free(struct text *text)
{
    free(text->data);
    *text = (struct text){0};
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

void text_add_wrapped(struct text *text, const char *string, size_t indent, size_t width)
{
    size_t column = indent;

    for (const char *word = string; word; word = strchr(word, ' ') ? strchr(word, ' ') + 1 : NULL) {
        const size_t length = strcspn(word, " ");

        if (word != string && column + 1 + length > width) {
            text_printf(text, "\n%*s", (int)indent, "");
            column = indent;
        } else if (word != string) {
            text_add(text, " ");
            column++;
        }
        text_add_bytes(text, word, length);
        column += length;
    }
    text_add(text, "\n");
}
