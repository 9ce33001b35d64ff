/* TAP, as Automake's driver reads it. A known defect is a TODO. */
#include "report/facts.h"
#include "report/failure_text.h"
#include "report/report.h"
#include "results/document.h"

/* A '#' in a name would start a directive. */
static void add_name(struct text *text, const char *name)
{
    for (; *name; name++)
        text_printf(text, "%s%c", *name == '#' || *name == '\\' ? "\\" : "", *name);
}

static void add_case(struct text *text, size_t number, const json_t *document,
                     const json_t *test_case)
{
    const bool is_known = is(test_case, "verdict", "xfail");
    const bool fails = case_fails_run(document, test_case);

    text_printf(text, "%s %zu - ", fails || is_known ? "not ok" : "ok", number);
    add_name(text, text_at(test_case, "name"));
    if (is_known || is(test_case, "outcome", "skip")) {
        text_add(text, is_known ? " # TODO " : " # SKIP ");
        text_add_case_gist(text, test_case);
    }
    text_add(text, "\n");
    if (fails || is(test_case, "verdict", "xpass"))
        text_add_case_story(text, "# ", document, test_case);
    else
        text_add_lines(text, "# warning  ", json_object_get(test_case, "library_errors"), "\n");
}

void tap_print_cases(FILE *out, const json_t *document)
{
    const json_t *cases = json_object_get(document, "cases");
    const char *shortfall = report_shortfall(document);
    struct text text = {0};
    const json_t *test_case;
    size_t index;

    text_printf(&text, "1..%zu\n", json_array_size(cases) + (shortfall != NULL));
    json_array_foreach(cases, index, test_case)
        add_case(&text, index + 1, document, test_case);
    if (shortfall)
        text_printf(&text, "not ok %zu - %s\n", json_array_size(cases) + 1, shortfall);
    fputs(text_string(&text), out);
    text_free(&text);
}

void tap_print(FILE *out, const json_t *document)
{
    struct facts facts = facts_of(document);

    tap_print_cases(out, document);
    for (size_t i = 0; i < facts.labels.count; i++)
        fprintf(out, "# %-8s %s\n", facts.labels.items[i], facts.values.items[i]);
    facts_free(&facts);
}
