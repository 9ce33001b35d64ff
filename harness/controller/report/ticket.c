#include "report/ticket.h"

#include <stdlib.h>
#include <string.h>

#include "report/report.h"
#include "results/change.h"
#include "results/document.h"
#include "util/words.h"

enum { WIDTH = 100, LABEL_WIDTH = 9, LONGEST_LINE = 3 * (WIDTH - 10) };

/* Cuts between characters, not inside one. */
static json_t *clipped(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));
static json_t *clipped(const char *format, va_list arguments)
{
    struct text line = {0};
    int length = LONGEST_LINE;

    text_vprintf(&line, format, arguments);
    while (line.length > LONGEST_LINE && length && (line.data[length] & 0xc0) == 0x80)
        length--;

    json_t *string =
        json_sprintf("%.*s%s", length, text_string(&line), line.length > LONGEST_LINE ? "..." : "");

    text_free(&line);
    return string;
}

void ticket_add_fact(json_t *ticket, const char *label, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    json_array_append_new(list_at(ticket, "facts"),
                          json_pack("[so]", label, json_vsprintf(format, arguments)));
    va_end(arguments);
}

json_t *ticket_create(const json_t *document, const char *title, const char *verdict)
{
    json_t *ticket = must_have(
        json_pack("{ss ss s[] s[]}", "title", title, "verdict", verdict, "facts", "blocks"));
    const json_t *machine = json_object_get(document, "machine");
    const char *date = text_at(document, "date");

    if (strlen(date) == strlen("2000-01-01T00:00:00Z"))
        ticket_add_fact(ticket, "date", "%.10s %.5s UTC", date, date + strlen("2000-01-01T"));
    else
        ticket_add_fact(ticket, "date", "not recorded");
    if (machine)
        ticket_add_fact(ticket, "machine", "%s, %s", text_at(machine, "name"),
                        text_at(machine, "system"));
    else
        ticket_add_fact(ticket, "machine", "not recorded");
    return ticket;
}

void ticket_add_library(json_t *ticket, const char *label, const json_t *run)
{
    const char *path = text_at(json_object_get(run, "server_pmix"), "path");
    char *title = server_title_of(run);

    ticket_add_fact(ticket, label, "%s%s%s", title, *path ? ", " : "", path);
    free(title);
}

json_t *ticket_add_block(json_t *ticket, const char *title, size_t most_lines)
{
    json_t *block = must_have(
        json_pack("{ss s[] sI}", "title", title, "lines", "room", (json_int_t)most_lines));

    json_array_append_new(list_at(ticket, "blocks"), block);
    return block;
}

void block_add(json_t *block, const char *format, ...)
{
    json_t *lines = list_at(block, "lines");
    va_list arguments;

    va_start(arguments, format);

    json_t *line = clipped(format, arguments);

    va_end(arguments);
    if ((long long)json_array_size(lines) == number_at(block, "room"))
        put_at(block, "more", json_integer(number_at(block, "more") + 1));
    else if (!list_has(lines, text_of(line)))
        json_array_append(lines, line);
    json_decref(line);
}

/* With the line that counts the rest. The caller frees them. */
static struct words lines_of(const json_t *block)
{
    char *more = xasprintf("and %lld more, in the full report", number_at(block, "more"));
    struct words lines = {0};
    const json_t *line;
    size_t index;

    json_array_foreach(json_object_get(block, "lines"), index, line)
        words_add(&lines, text_of(line));
    if (number_at(block, "more"))
        words_add(&lines, more);
    free(more);
    return lines;
}

static const char *part_of(const json_t *fact, size_t index)
{
    return text_of(json_array_get(fact, index));
}

/* A command stays on one line, so that it can be pasted. */
static bool is_command(const json_t *fact)
{
    return strcmp(part_of(fact, 0), "command") == 0;
}

void ticket_print(FILE *out, const json_t *ticket)
{
    struct text text = {0};
    const json_t *item;
    size_t index;

    text_printf(&text, "%s\n\n", text_at(ticket, "title"));
    text_add_wrapped(&text, text_at(ticket, "verdict"), 0, WIDTH);
    text_add(&text, "\n");
    json_array_foreach(json_object_get(ticket, "facts"), index, item) {
        text_printf(&text, "%-*s", LABEL_WIDTH, part_of(item, 0));
        text_add_wrapped(&text, part_of(item, 1), LABEL_WIDTH, is_command(item) ? SIZE_MAX : WIDTH);
    }
    json_array_foreach(json_object_get(ticket, "blocks"), index, item) {
        struct words lines = lines_of(item);

        if (lines.count)
            text_printf(&text, "\n%s\n", text_at(item, "title"));
        for (size_t i = 0; i < lines.count; i++) {
            text_add(&text, "  - ");
            text_add_wrapped(&text, lines.items[i], strlen("  - "), WIDTH);
        }
        words_free(&lines);
    }
    fputs(text_string(&text), out);
    text_free(&text);
}

void text_add_ticket_markdown(struct text *text, const json_t *ticket)
{
    const json_t *item;
    size_t index;

    text_add(text, "\n");
    json_array_foreach(json_object_get(ticket, "facts"), index, item) {
        text_printf(text, "- %s:", part_of(item, 0));
        text_add(text, is_command(item) ? "\n\n      " : " ");
        (is_command(item) ? text_add : text_add_markdown)(text, part_of(item, 1));
        text_add(text, "\n");
    }
    json_array_foreach(json_object_get(ticket, "blocks"), index, item) {
        struct words lines = lines_of(item);

        if (lines.count)
            text_printf(text, "\n**%s**\n\n", text_at(item, "title"));
        for (size_t i = 0; i < lines.count; i++) {
            text_add(text, "- ");
            text_add_markdown(text, lines.items[i]);
            text_add(text, "\n");
        }
        words_free(&lines);
    }
}

void ticket_write_html(struct markup *page, const json_t *ticket)
{
    const json_t *item;
    size_t index;

    markup_open(page, "table", "facts");
    json_array_foreach(json_object_get(ticket, "facts"), index, item) {
        markup_open(page, "tr", NULL);
        markup_element(page, "th", NULL, "%s", part_of(item, 0));
        markup_element(page, "td", NULL, "%s", part_of(item, 1));
        markup_close(page);
    }
    markup_close(page);
    json_array_foreach(json_object_get(ticket, "blocks"), index, item) {
        struct words lines = lines_of(item);

        if (!lines.count)
            continue;
        markup_element(page, "h3", NULL, "%s", text_at(item, "title"));
        markup_open(page, "ul", NULL);
        for (size_t i = 0; i < lines.count; i++)
            markup_element(page, "li", NULL, "%s", lines.items[i]);
        markup_close(page);
        words_free(&lines);
    }
}
