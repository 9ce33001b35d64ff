/* A comparison view as text for a terminal, and as Markdown for a ticket. */
#include "report/comparison/view.h"
#include "report/ticket.h"
#include "results/document.h"
#include "util/words.h"

#include <stdlib.h>
#include <string.h>

/* results.json and the HTML page list every case. */
enum { MOST_CASES_LISTED = 6 };

static size_t cases_listed(const json_t *cases)
{
    const bool has_reruns = *text_at(json_array_get(cases, 0), "rerun");

    return has_reruns || json_array_size(cases) <= MOST_CASES_LISTED ? json_array_size(cases)
                                                                     : MOST_CASES_LISTED - 1;
}

/* Only a group that fails the run is shown in full, through its first case. */
static const char *story_of(const json_t *group)
{
    return is(group, "tone", "bad")
               ? text_at(json_array_get(json_object_get(group, "cases"), 0), "story")
               : "";
}

static void add_indented(struct text *text, const char *indent, const char *story)
{
    struct words lines = words_split(story, '\n');

    for (size_t i = 0; i + 1 < lines.count; i++)
        text_printf(text, "%s%s\n", indent, lines.items[i]);
    words_free(&lines);
}

static bool needs_evidence(const json_t *group)
{
    return !strstr(story_of(group), text_at(group, "evidence"));
}

static void add_text_group(struct text *text, const json_t *group)
{
    const json_t *cases = json_object_get(group, "cases");
    const size_t listed = cases_listed(cases);
    const json_t *remark;
    size_t index;

    text_printf(text, "  %s", text_at(group, "title"));
    if (*text_at(group, "defect"))
        text_printf(text, " [%s]", text_at(group, "defect"));
    text_add(text, "\n");
    json_array_foreach(json_object_get(group, "remarks"), index, remark)
        text_printf(text, "    %-9s %s\n", text_at(remark, "label"), text_at(remark, "text"));
    if (needs_evidence(group))
        text_printf(text, "    evidence  %s\n", text_at(group, "evidence"));
    for (size_t i = 0; i < listed; i++) {
        const json_t *item = json_array_get(cases, i);

        if (*text_at(item, "line"))
            text_printf(text, "    %-40s  %s\n", text_at(item, "name"), text_at(item, "line"));
        else
            text_printf(text, "    %s\n", text_at(item, "name"));
        if (!i && *story_of(group))
            add_indented(text, "      ", story_of(group));
        else if (*text_at(item, "rerun"))
            text_printf(text, "      rerun    %s\n", text_at(item, "rerun"));
    }
    if (listed < json_array_size(cases))
        text_printf(text, "    and %zu more\n", json_array_size(cases) - listed);
}

static const char *cell_text(const json_t *row, size_t column)
{
    return text_at(json_array_get(row, column), "text");
}

static int column_width(const json_t *table, size_t column)
{
    const json_t *row;
    size_t index;
    size_t width = 0;

    json_array_foreach(table, index, row) {
        if (strlen(cell_text(row, column)) > width)
            width = strlen(cell_text(row, column));
    }
    return (int)width;
}

static void add_text_table(struct text *text, const json_t *table)
{
    const size_t columns = json_array_size(json_array_get(table, 0));
    int *widths = xcalloc(columns, sizeof(*widths));
    const json_t *row;
    size_t index;

    for (size_t i = 0; i + 1 < columns; i++)
        widths[i] = column_width(table, i);
    json_array_foreach(table, index, row) {
        for (size_t i = 0; i < columns; i++)
            text_printf(text, "  %-*s", widths[i], cell_text(row, i));
        text_add(text, "\n");
    }
    free(widths);
}

void view_print_text(FILE *out, const json_t *view)
{
    struct text text = {0};
    const json_t *section;
    const json_t *item;
    size_t s;
    size_t i;

    json_array_foreach(json_object_get(view, "sections"), s, section) {
        text_printf(&text, "\n%s\n", text_at(section, "title"));
        if (*text_at(section, "note"))
            text_printf(&text, "  %s\n", text_at(section, "note"));
        json_array_foreach(json_object_get(section, "groups"), i, item)
            add_text_group(&text, item);
        add_text_table(&text, json_object_get(section, "table"));
    }
    text_add(&text, json_object_get(view, "grid") ? "\n" : "");
    add_text_table(&text, json_object_get(view, "grid"));
    text_add(&text, "\n");
    json_array_foreach(json_object_get(view, "facts"), i, item)
        text_printf(&text, "%-8s %s\n", text_of(json_array_get(item, 0)),
                    text_of(json_array_get(item, 1)));
    fprintf(out, "%s%s\n", text_string(&text), text_at(view, "verdict"));
    text_free(&text);
}

void view_print_ticket(FILE *out, const json_t *view)
{
    ticket_print(out, json_object_get(view, "ticket"));
}

static void add_markdown(struct text *text, const char *before, const char *plain,
                         const char *after)
{
    text_add(text, before);
    text_add_markdown(text, plain);
    text_add(text, after);
}

/* The columns line up, so that the table reads well raw too. */
static void add_markdown_table(struct text *text, const json_t *table)
{
    const size_t columns = json_array_size(json_array_get(table, 0));
    int *widths = xcalloc(columns, sizeof(*widths));
    json_t *escaped = json_array();
    const json_t *row;
    size_t index;

    json_array_foreach(table, index, row) {
        json_t *cells = table_add_row(escaped);

        for (size_t i = 0; i < columns; i++) {
            const char *bold = is(json_array_get(row, i), "tone", "bad") ? "**" : "";
            struct text cell = {0};

            add_markdown(&cell, bold, cell_text(row, i), bold);
            row_add(cells, "", "%s", text_string(&cell));
            text_free(&cell);
        }
    }
    for (size_t i = 0; i < columns; i++)
        widths[i] = column_width(escaped, i);
    text_add(text, table ? "\n" : "");
    json_array_foreach(escaped, index, row) {
        for (size_t i = 0; i < columns; i++)
            text_printf(text, "| %-*s ", widths[i], cell_text(row, i));
        text_add(text, "|\n");
        for (size_t i = 0; index == 0 && i < columns; i++) {
            for (int dash = -3; dash < widths[i]; dash++)
                text_add(text, dash == -3 ? "|" : "-");
        }
        text_add(text, index ? "" : "|\n");
    }
    json_decref(escaped);
    free(widths);
}

/* The story is an indented block, which no text inside it can close. */
static void add_markdown_group(struct text *text, const json_t *group)
{
    const json_t *cases = json_object_get(group, "cases");
    const size_t listed = cases_listed(cases);
    const json_t *remark;
    size_t index;

    add_markdown(text, "\n### ", text_at(group, "title"), "\n\n");
    json_array_foreach(json_object_get(group, "remarks"), index, remark) {
        add_markdown(text, "**", text_at(remark, "label"), ":** ");
        add_markdown(text, "", text_at(remark, "text"), "\n\n");
    }
    if (needs_evidence(group)) {
        add_markdown(text, "Known defect ", text_at(group, "defect"), ". ");
        add_markdown(text, "Evidence: ", text_at(group, "evidence"), "\n\n");
    }
    add_indented(text, "    ", story_of(group));
    text_add(text, *story_of(group) ? "\n" : "");
    for (size_t i = 0; i < listed; i++) {
        add_markdown(text, "- ", text_at(json_array_get(cases, i), "name"), ": ");
        add_markdown(text, "", text_at(json_array_get(cases, i), "line"), "\n");
        if (*text_at(json_array_get(cases, i), "rerun"))
            text_printf(text, "\n      %s\n\n", text_at(json_array_get(cases, i), "rerun"));
    }
    if (listed < json_array_size(cases))
        text_printf(text, "- and %zu more\n", json_array_size(cases) - listed);
}

void view_print_markdown(FILE *out, const json_t *view)
{
    struct text text = {0};
    const json_t *section;
    const json_t *item;
    size_t s;
    size_t i;

    add_markdown(&text, "# ", text_at(view, "title"), "\n\n");
    add_markdown(&text, "**", text_at(view, "verdict"), "**\n");
    text_add_ticket_markdown(&text, json_object_get(view, "ticket"));
    add_markdown_table(&text, json_object_get(view, "grid"));
    json_array_foreach(json_object_get(view, "sections"), s, section) {
        add_markdown(&text, "\n## ", text_at(section, "title"), "\n");
        if (*text_at(section, "note"))
            add_markdown(&text, "\n", text_at(section, "note"), "\n");
        json_array_foreach(json_object_get(section, "groups"), i, item)
            add_markdown_group(&text, item);
        add_markdown_table(&text, json_object_get(section, "table"));
    }
    text_add(&text, "\n## What ran\n\n");
    json_array_foreach(json_object_get(view, "facts"), i, item) {
        add_markdown(&text, "- ", text_of(json_array_get(item, 0)), ": ");
        add_markdown(&text, "", text_of(json_array_get(item, 1)), "\n");
    }
    fputs(text_string(&text), out);
    text_free(&text);
}
