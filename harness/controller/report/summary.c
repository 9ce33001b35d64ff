#include "report/summary.h"

#include "report/defects_met.h"
#include "report/facts.h"
#include "report/measurements.h"
#include "report/report.h"
#include "results/conformance.h"
#include "results/document.h"

#include <stdlib.h>

#define INDENT "         "

static void add_brief_case(struct text *text, const json_t *test_case)
{
    text_add_case_line(text, test_case);
    text_add(text, "\n");
    if (json_object_get(test_case, "known_defect")) {
        text_add(text, INDENT);
        text_add_case_gist(text, test_case);
        text_add(text, "\n");
    }
    text_add_measurements(text, INDENT, test_case);
    text_add_lines(text, INDENT "warning  ", json_object_get(test_case, "library_errors"), "\n");
}

/* Failures come last, where the eye lands. */
static void add_cases(struct text *text, const json_t *document, enum summary_length length)
{
    const json_t *cases = json_object_get(document, "cases");
    const json_t *test_case;
    size_t index;

    json_array_foreach(cases, index, test_case) {
        if (!case_fails_run(document, test_case) &&
            (length == SUMMARY_WHOLE || is(test_case, "verdict", "xpass")))
            add_brief_case(text, test_case);
    }
    json_array_foreach(cases, index, test_case) {
        if (!case_fails_run(document, test_case))
            continue;
        text_add_case_line(text, test_case);
        text_add(text, "\n");
        text_add_case_story(text, INDENT, document, test_case);
    }
}

static void add_tally(struct text *text, const struct area_tally *tally, bool is_launched)
{
    text_printf(text, "%-12s %7zu %7zu %9zu", tally->name, tally->passed, tally->failed,
                tally->untested);
    if (is_launched)
        text_printf(text, " %12zu", tally->unsupported);
    text_add(text, "\n");
}

/* Areas that the run did not touch are left to the totals. */
static void add_areas(struct text *text, const json_t *document)
{
    struct area_tally *areas = conformance_by_area(document);
    const struct area_tally levels[] = {conformance_by_level(document, true),
                                        conformance_by_level(document, false)};
    const bool is_launched = json_object_get(document, "launcher") != NULL;

    text_printf(text, "%-12s %7s %7s %9s%s\n", "requirements", "passed", "failed", "untested",
                is_launched ? "  unsupported" : "");
    for (const struct area_tally *area = areas; area->name; area++) {
        if (area->passed || area->failed || area->unsupported || !area[1].name)
            add_tally(text, area, is_launched);
    }
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        add_tally(text, &levels[i], is_launched);
    text_add(text, "\n");
    free(areas);
}

static void add_defects(struct text *text, const json_t *document)
{
    json_t *met = defects_met(document);
    const json_t *item;
    size_t index;

    text_add(text, json_array_size(met) ? "known defects, the gravest first\n" : "");
    json_array_foreach(met, index, item) {
        const json_t *defect = json_object_get(item, "defect");
        struct text weight = {0};

        text_add_defect_weight(&weight, defect);
        text_printf(text, "  %-14s %s: %s\n", text_string(&weight), text_at(defect, "id"),
                    text_at(defect, "summary"));
        text_free(&weight);
    }
    text_add(text, json_array_size(met) ? "\n" : "");
    json_decref(met);
}

static void add_untested(struct text *text, const json_t *document)
{
    const json_t *row;
    size_t index;
    const size_t before = text->length;

    json_array_foreach(json_object_get(document, "requirements"), index, row) {
        if (is(row, "status", "untested") && !is(row, "reason", NOT_SELECTED_REASON))
            text_printf(text, "untested %s: %s\n", text_at(row, "id"), text_at(row, "reason"));
    }
    text_add(text, text->length > before ? "\n" : "");
}

static void add_summary(struct text *text, const json_t *document, enum summary_length length)
{
    struct facts facts = facts_of(document);

    text_add(text, length == SUMMARY_QUIET ? "" : "\n");
    add_cases(text, document, length);
    text_add(text, text->length > 1 ? "\n" : "");
    if (document_is_of_suites(document) && length == SUMMARY_WHOLE) {
        add_defects(text, document);
        add_untested(text, document);
    }
    if (document_is_of_suites(document))
        add_areas(text, document);
    for (size_t i = 0; i < facts.labels.count; i++)
        text_printf(text, "%-8s %s\n", facts.labels.items[i], facts.values.items[i]);
    text_add_totals(text, document);
    text_add(text, "\n");
    facts_free(&facts);
}

void summary_print(FILE *out, const json_t *document, enum summary_length length)
{
    struct text text = {0};
    json_t *warnings = warnings_of(document);

    if (length == SUMMARY_QUIET && is(document, "status", "pass"))
        text_add_lines(&text, "warning  ", warnings, "\n");
    else
        add_summary(&text, document, length);
    json_decref(warnings);
    fputs(text_string(&text), out);
    text_free(&text);
}

void text_print(FILE *out, const json_t *document)
{
    summary_print(out, document, SUMMARY_WHOLE);
}
