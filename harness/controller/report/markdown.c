/* Markdown, for a ticket. */
#include "report/defects_met.h"
#include "report/facts.h"
#include "report/failure_text.h"
#include "report/report.h"
#include "results/conformance.h"
#include "results/document.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Many signs mean something only in some places, and a backslash before each would spoil the raw
 * text. */
static bool starts_markup(const char *string, const char *at)
{
    const bool follows_word = at > string && isalnum((unsigned char)at[-1]);
    const bool precedes_word = isalnum((unsigned char)at[1]);

    switch (*at) {
    case '_':
        return !follows_word || !precedes_word;
    case '@':
        return !follows_word && precedes_word;
    case '#':
        return at == string || !at[1] || precedes_word;
    case '&':
        return precedes_word || at[1] == '#';
    case ':':
        return at[1] == '/' || (!follows_word && at[1] && at[1] != ' ');
    case '>':
        return at == string || at[-1] != '-';
    case '-':
    case '+':
        return at == string && at[1] == ' ';
    default:
        return strchr("\\`*[]<|~$", *at) != NULL;
    }
}

void text_add_markdown(struct text *text, const char *string)
{
    for (const char *at = string; *at; at++)
        text_printf(text, "%s%c", starts_markup(string, at) ? "\\" : "", *at);
}

static void add_row(struct text *text, const char *const cells[], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_add(text, "| ");
        text_add_markdown(text, cells[i]);
        text_add(text, " ");
    }
    text_add(text, "|\n");
}

#define ADD_ROW(text, ...)                            \
    add_row(text, (const char *const[]){__VA_ARGS__}, \
            sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))

static void add_heading(struct text *text, const json_t *document)
{
    const char *shortfall = report_shortfall(document);
    struct facts facts = facts_of(document);

    text_add(text, "# PMIx conformance\n\n**");
    text_add_totals(text, document);
    text_printf(text, "%s%s**\n\n| | |\n|---|---|\n", shortfall ? "; " : "",
                shortfall ? shortfall : "");
    for (size_t i = 0; i < facts.labels.count; i++)
        ADD_ROW(text, facts.labels.items[i], facts.values.items[i]);
    facts_free(&facts);
}

static void add_tally(struct text *text, const struct area_tally *tally, bool is_launched)
{
    text_add(text, "| ");
    text_add_markdown(text, tally->name);
    text_printf(text, " | %zu | %zu | %zu |", tally->passed, tally->failed, tally->untested);
    if (is_launched)
        text_printf(text, " %zu |", tally->unsupported);
    text_add(text, "\n");
}

static void add_areas(struct text *text, const json_t *document)
{
    struct area_tally *areas = conformance_by_area(document);
    const struct area_tally levels[] = {conformance_by_level(document, true),
                                        conformance_by_level(document, false)};
    const bool is_launched = json_object_get(document, "launcher") != NULL;

    text_printf(
        text, "\n## Requirements\n\n| Area | Passed | Failed | Untested |%s\n|---|--:|--:|--:|%s\n",
        is_launched ? " Unsupported |" : "", is_launched ? "--:|" : "");
    for (const struct area_tally *area = areas; area->name; area++)
        add_tally(text, area, is_launched);
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        add_tally(text, &levels[i], is_launched);
    free(areas);
}

/* An indented block, which no text inside it can close. */
static void add_failures(struct text *text, const json_t *document)
{
    const json_t *test_case;
    size_t index;

    text_add(text, tally_cases(document).failed ? "\n## Failures\n" : "");
    json_array_foreach(json_object_get(document, "cases"), index, test_case) {
        if (!case_fails_run(document, test_case))
            continue;
        text_add(text, "\n### ");
        text_add_markdown(text, text_at(test_case, "name"));
        text_add(text, " (");
        text_add_markdown(text, text_at(test_case, "verdict"));
        text_add(text, ")\n\n");
        text_add_case_story(text, "    ", document, test_case);
    }
}

static void add_defects(struct text *text, const json_t *document)
{
    json_t *met = defects_met(document);
    const json_t *item;
    size_t index;

    if (json_array_size(met))
        text_add(
            text,
            "\n## Known defects\n\n| Defect | Severity | Cases | Evidence |\n|---|---|---|---|\n");
    json_array_foreach(met, index, item) {
        const json_t *defect = json_object_get(item, "defect");
        struct text cells[3] = {0};

        text_add_defect_weight(&cells[0], defect);
        text_add_list(&cells[1], json_object_get(item, "cases"));
        text_add_defect_evidence(&cells[2], defect);
        ADD_ROW(text, text_at(defect, "summary"), text_string(&cells[0]), text_string(&cells[1]),
                text_string(&cells[2]));
        for (size_t i = 0; i < COUNT_OF(cells); i++)
            text_free(&cells[i]);
    }
    json_decref(met);
}

static void add_untested(struct text *text, const json_t *document)
{
    const char *heading =
        "\n## Untested requirements\n\n| Id | Requirement | Reason |\n|---|---|---|\n";
    const json_t *row;
    size_t index;

    json_array_foreach(json_object_get(document, "requirements"), index, row) {
        if (!is(row, "status", "untested") || is(row, "reason", NOT_SELECTED_REASON))
            continue;
        text_add(text, heading);
        heading = "";
        ADD_ROW(text, text_at(row, "id"), text_at(row, "text"), text_at(row, "reason"));
    }
}

static void add_library_errors(struct text *text, const json_t *document)
{
    const char *heading = "\n## Warnings from the library\n\n| Case | Line |\n|---|---|\n";
    const json_t *test_case;
    size_t index;

    json_array_foreach(json_object_get(document, "cases"), index, test_case) {
        const json_t *lines = json_object_get(test_case, "library_errors");

        for (size_t i = 0; i < json_array_size(lines); i++) {
            text_add(text, heading);
            heading = "";
            ADD_ROW(text, text_at(test_case, "name"), text_of(json_array_get(lines, i)));
        }
    }
}

void markdown_print(FILE *out, const json_t *document)
{
    struct text text = {0};

    add_heading(&text, document);
    add_failures(&text, document);
    add_areas(&text, document);
    add_defects(&text, document);
    add_untested(&text, document);
    add_library_errors(&text, document);
    fputs(text_string(&text), out);
    text_free(&text);
}
