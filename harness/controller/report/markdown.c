/* Markdown, for a ticket. */
#include "report/facts.h"
#include "report/failure_text.h"
#include "report/report.h"
#include "results/conformance.h"
#include "results/document.h"

#include <stdlib.h>
#include <string.h>

void text_add_markdown(struct text *text, const char *string)
{
    for (; *string; string++)
        text_printf(text, "%s%c", strchr("\\`*_[]<>|~&#!$@:", *string) ? "\\" : "", *string);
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

static void add_areas(struct text *text, const json_t *document)
{
    struct area_tally *areas = conformance_by_area(document);
    const bool is_launched = json_object_get(document, "launcher") != NULL;

    text_printf(
        text, "\n## Requirements\n\n| Area | Passed | Failed | Untested |%s\n|---|--:|--:|--:|%s\n",
        is_launched ? " Unsupported |" : "", is_launched ? "--:|" : "");
    for (const struct area_tally *area = areas; area->name; area++) {
        text_add(text, "| ");
        text_add_markdown(text, area->name);
        text_printf(text, " | %zu | %zu | %zu |", area->passed, area->failed, area->untested);
        if (is_launched)
            text_printf(text, " %zu |", area->unsupported);
        text_add(text, "\n");
    }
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

/* Each defect once, with all its cases. */
static void add_defects(struct text *text, const json_t *document)
{
    const json_t *cases = json_object_get(document, "cases");
    struct words listed = {0};
    const json_t *test_case;
    size_t index;

    json_array_foreach(cases, index, test_case) {
        const json_t *defect = json_object_get(test_case, "known_defect");
        struct text names = {0};

        if (!is(test_case, "verdict", "xfail") || words_contain(&listed, text_at(defect, "id")))
            continue;
        if (!listed.count)
            text_add(text, "\n## Known defects\n\n| Defect | Cases | Evidence |\n|---|---|---|\n");
        words_add(&listed, text_at(defect, "id"));
        for (size_t i = index; i < json_array_size(cases); i++) {
            const json_t *other = json_array_get(cases, i);

            if (is(other, "verdict", "xfail") &&
                is(json_object_get(other, "known_defect"), "id", text_at(defect, "id")))
                text_printf(&names, "%s%s", names.length ? ", " : "", text_at(other, "name"));
        }
        ADD_ROW(text, text_at(defect, "summary"), text_string(&names), text_at(defect, "evidence"));
        text_free(&names);
    }
    words_free(&listed);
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
