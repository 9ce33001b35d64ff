/* JUnit XML, for CI servers. A known defect is a skip that names it. */
#include "report/facts.h"
#include "report/failure_text.h"
#include "report/markup.h"
#include "report/report.h"
#include "results/document.h"
#include "util/files.h"

#include <string.h>

static size_t suite_name_length(const json_t *test_case)
{
    return strcspn(text_at(test_case, "name"), "/");
}

static bool is_of_same_suite(const json_t *a, const json_t *b)
{
    return suite_name_length(a) == suite_name_length(b) &&
           strncmp(text_at(a, "name"), text_at(b, "name"), suite_name_length(a)) == 0;
}

static void write_case(struct markup *xml, const json_t *document, const json_t *test_case)
{
    const char *name = text_at(test_case, "name");
    const bool fails = case_fails_run(document, test_case);
    struct text gist = {0};
    struct text story = {0};

    text_add_case_gist(&gist, test_case);
    text_add_case_story(&story, "", document, test_case);
    markup_open(xml, "testcase", NULL);
    markup_attribute(xml, "classname", "%.*s", (int)suite_name_length(test_case), name);
    markup_attribute(xml, "name", "%s", base_name(name));
    markup_attribute(xml, "time", "%.3f", real_at(test_case, "seconds"));
    if (fails || !is(test_case, "outcome", "pass")) {
        markup_open(xml, fails ? "failure" : "skipped", NULL);
        markup_attribute(xml, "message", "%s", text_string(&gist));
        if (fails) {
            markup_attribute(xml, "type", "%s", text_at(test_case, "verdict"));
            markup_text(xml, "%s", text_string(&story));
        }
        markup_close(xml);
    }
    if (!fails && story.length)
        markup_element(xml, "system-out", NULL, "%s", text_string(&story));
    markup_close(xml);
    markup_raw(xml, "\n");
    text_free(&gist);
    text_free(&story);
}

static void write_counts(struct markup *xml, struct tally tally, size_t errors)
{
    markup_attribute(xml, "tests", "%zu",
                     tally.passed + tally.failed + tally.skipped + tally.known + errors);
    markup_attribute(xml, "failures", "%zu", tally.failed);
    markup_attribute(xml, "errors", "%zu", errors);
    markup_attribute(xml, "skipped", "%zu", tally.skipped + tally.known);
}

static void write_properties(struct markup *xml, const json_t *document)
{
    static const char *const sides[] = {"server_pmix", "client_pmix"};

    markup_open(xml, "properties", NULL);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        markup_open(xml, "property", NULL);
        markup_attribute(xml, "name", "%s", sides[i]);
        markup_attribute(xml, "value", "%s",
                         text_at(json_object_get(document, sides[i]), "version"));
        markup_close_void(xml);
    }
    markup_close(xml);
    markup_raw(xml, "\n");
}

static void write_warnings(struct markup *xml, const json_t *document)
{
    json_t *warnings = warnings_of(document);
    struct text lines = {0};

    text_add_lines(&lines, "warning  ", warnings, "\n");
    if (lines.length)
        markup_element(xml, "system-err", NULL, "%s", text_string(&lines));
    text_free(&lines);
    json_decref(warnings);
}

/* Writes the consecutive cases from `first` on that share its suite, and returns the index after
 * them. */
static size_t write_suite(struct markup *xml, const json_t *document, size_t first)
{
    const json_t *cases = json_object_get(document, "cases");
    const json_t *leader = json_array_get(cases, first);
    struct tally tally = {0};
    double seconds = 0;
    size_t end = first;

    for (; end < json_array_size(cases) && is_of_same_suite(leader, json_array_get(cases, end));
         end++) {
        tally_case(&tally, document, json_array_get(cases, end));
        seconds += real_at(json_array_get(cases, end), "seconds");
    }
    markup_open(xml, "testsuite", NULL);
    markup_attribute(xml, "name", "%.*s", (int)suite_name_length(leader), text_at(leader, "name"));
    write_counts(xml, tally, 0);
    markup_attribute(xml, "time", "%.3f", seconds);
    write_properties(xml, document);
    for (size_t i = first; i < end; i++)
        write_case(xml, document, json_array_get(cases, i));
    /* The format has no place for text about the whole run. */
    if (!first)
        write_warnings(xml, document);
    markup_close(xml);
    markup_raw(xml, "\n");
    return end;
}

/* So that a CI server does not take a run that broke off for a pass. */
static void write_shortfall(struct markup *xml, const char *shortfall)
{
    markup_open(xml, "testsuite", NULL);
    markup_attribute(xml, "name", "harness");
    write_counts(xml, (struct tally){0}, 1);
    markup_open(xml, "testcase", NULL);
    markup_attribute(xml, "classname", "harness");
    markup_attribute(xml, "name", "run");
    markup_open(xml, "error", NULL);
    markup_attribute(xml, "message", "%s", shortfall);
}

void junit_print(FILE *out, const json_t *document)
{
    struct markup *xml = markup_begin(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    const char *shortfall = report_shortfall(document);

    markup_open(xml, "testsuites", NULL);
    markup_attribute(xml, "name", PACKAGE_NAME);
    write_counts(xml, tally_cases(document), shortfall != NULL);
    markup_attribute(xml, "time", "%.3f", real_at(document, "seconds"));
    markup_raw(xml, "\n");
    for (size_t at = 0; at < json_array_size(json_object_get(document, "cases"));)
        at = write_suite(xml, document, at);
    if (shortfall)
        write_shortfall(xml, shortfall);
    markup_end(xml);
}
