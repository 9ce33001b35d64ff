/* A run as one page that follows the Standard's outline. */
#include "report/defects_met.h"
#include "report/facts.h"
#include "report/page.h"
#include "report/report.h"
#include "results/conformance.h"
#include "results/document.h"

#include <stdlib.h>
#include <string.h>

/* The chapters of PMIx Standard 5.0, and the areas that each is mostly about. */
static const struct chapter {
    const char *title;
    const char *areas[5];
} chapters[] = {
    {"4. Client initialization and finalization", {"init"}},
    {"5. Data access and sharing", {"kv", "dmodex"}},
    {"6. Reserved keys", {"jobinfo"}},
    {"7. Query operations", {"query"}},
    {"8. Synchronization", {"fence"}},
    {"9. Publish and lookup", {"publish"}},
    {"10. Event notification", {"events"}},
    {"11. Data packing and unpacking", {"data"}},
    {"12. Process management", {"abort", "spawn", "connect"}},
    {"13. Job management and reporting", {"alloc", "jobctl", "monitor", "log"}},
    {"14. Process sets and groups", {"pset", "group"}},
    {"15. Fabric support", {"fabric"}},
    {"16. Security", {"cred"}},
    {"17. Server-specific interfaces", {"server"}},
    {"18. Tools and debuggers", {"tool", "iof"}},
};

static void write_verdict(struct markup *page, const json_t *document)
{
    const char *shortfall = report_shortfall(document);
    const size_t known = tally_cases(document).known;
    struct text text = {0};

    text_add_totals(&text, document);
    if (known)
        text_printf(&text, ", and %zu met a known defect", known);
    if (shortfall)
        text_printf(&text, "; %s", shortfall);
    markup_element(page, "p",
                   is(document, "status", "pass")   ? "verdict good"
                   : is(document, "status", "skip") ? "verdict none"
                                                    : "verdict bad",
                   "%s", text_string(&text));
    text_free(&text);
}

static void write_failures(struct markup *page, const json_t *document)
{
    const json_t *test_case;
    size_t index;

    if (tally_cases(document).failed)
        markup_element(page, "h2", NULL, "Failures");
    json_array_foreach(json_object_get(document, "cases"), index, test_case) {
        if (case_fails_run(document, test_case))
            page_case(page, document, test_case, NULL, true);
    }
}

static void write_link(struct markup *page, const char *kind, const char *name)
{
    markup_open(page, "a", NULL);
    markup_attribute(page, "href", "#%s-%s", kind, name);
    markup_text(page, "%s", name);
    markup_close(page);
}

static void write_area_row(struct markup *page, const char *chapter, const struct area_tally *area,
                           bool is_area)
{
    const size_t counts[] = {area->passed, area->failed, area->untested + area->unsupported};
    static const char *const colours[] = {"good", "bad", "none"};

    markup_open(page, "tr", NULL);
    markup_element(page, "td", NULL, "%s", chapter);
    markup_open(page, "td", NULL);
    if (is_area)
        write_link(page, "area", area->name);
    markup_close(page);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        markup_element(page, "td", "number", "%zu", counts[i]);
    markup_open(page, "td", NULL);
    if (area->unsupported)
        markup_element(page, "span", "note", "%zu of the untested: unsupported", area->unsupported);
    markup_open(page, "div", "bar");
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        markup_open(page, "span", colours[i]);
        markup_attribute(page, "style", "flex:%zu", counts[i]);
        markup_close(page);
    }
    markup_close(page);
    markup_close(page);
    markup_close(page);
}

/* NULL if the document has none of the area's requirements. */
static const struct area_tally *find_area(const struct area_tally *areas, const char *name)
{
    while (areas->name && strcmp(areas->name, name) != 0)
        areas++;
    return areas->name ? areas : NULL;
}

static void write_overview(struct markup *page, const json_t *document,
                           const struct area_tally *areas)
{
    const struct area_tally required = conformance_by_level(document, true);
    const struct area_tally optional = conformance_by_level(document, false);

    markup_element(page, "h2", NULL, "Requirements of PMIx Standard 5.0");
    markup_element(page, "p", "note",
                   "A known defect excuses a case, but its requirement counts as failed.");
    markup_open(page, "table", NULL);
    markup_raw(
        page, "<tr><th>Chapter</th><th>Area</th><th class=\"number\">Passed</th>"
              "<th class=\"number\">Failed</th><th class=\"number\">Untested</th><th></th></tr>\n");
    for (size_t c = 0; c < COUNT_OF(chapters); c++) {
        const char *title = chapters[c].title;

        for (const char *const *name = chapters[c].areas; *name; name++) {
            if (find_area(areas, *name)) {
                write_area_row(page, title, find_area(areas, *name), true);
                title = "";
            }
        }
    }
    write_area_row(page, "All", find_area(areas, "all"), false);
    write_area_row(page, "Required", &required, false);
    write_area_row(page, "Optional", &optional, false);
    markup_close(page);
}

static void write_defect(struct markup *page, const json_t *met)
{
    const json_t *defect = json_object_get(met, "defect");
    struct text weight = {0};
    struct text fix = {0};
    const json_t *name;
    size_t index;

    text_add_defect_weight(&weight, defect);
    text_add_defect_fix(&fix, defect);
    markup_open(page, "tr", NULL);
    markup_element(page, "td", "id", "%s", text_string(&weight));
    markup_open(page, "td", NULL);
    markup_text(page, "%s", text_at(defect, "summary"));
    markup_element(page, "div", "note", "%s%s%s", text_at(defect, "id"), fix.length ? "; " : "",
                   text_string(&fix));
    markup_open(page, "div", "note");
    json_array_foreach(json_object_get(met, "cases"), index, name)
        write_link(page, "case", text_of(name));
    markup_close(page);
    markup_close(page);
    markup_close(page);
    markup_raw(page, "\n");
    text_free(&fix);
    text_free(&weight);
}

static void write_defects(struct markup *page, const json_t *document)
{
    json_t *met = defects_met(document);
    const json_t *item;
    size_t index;

    if (json_array_size(met)) {
        markup_element(page, "h2", NULL, "Known defects, the gravest first");
        markup_open(page, "table", NULL);
        json_array_foreach(met, index, item)
            write_defect(page, item);
        markup_close(page);
    }
    json_decref(met);
}

static json_t *cases_by_name(const json_t *document)
{
    json_t *cases = json_object();
    json_t *test_case;
    size_t index;

    json_array_foreach(json_object_get(document, "cases"), index, test_case)
        json_object_set(cases, text_at(test_case, "name"), test_case);
    return cases;
}

/* The cases that fail a requirement open in place; the others are links. */
static void write_requirement(struct markup *page, const json_t *document, const json_t *cases,
                              const json_t *row)
{
    const json_t *names = json_object_get(row, "cases");
    const json_t *name;
    size_t index;

    markup_open(page, "tr", NULL);
    markup_element(page, "td", "id", "%s", text_at(row, "id"));
    markup_open(page, "td", NULL);
    page_badge(page, text_at(row, "status"));
    markup_close(page);
    markup_open(page, "td", NULL);
    markup_attribute(page, "style", "width:100%%");
    markup_text(page, "%s", text_at(row, "text"));
    markup_element(page, "div", "note", "%s; section %s; %s", text_at(row, "api"),
                   text_at(row, "section"), text_at(row, "level"));
    if (*text_at(row, "reason"))
        markup_element(page, "div", "note", "Untested: %s", text_at(row, "reason"));
    markup_open(page, "div", "note");
    json_array_foreach(names, index, name) {
        if (is(json_object_get(cases, text_of(name)), "outcome", "pass"))
            write_link(page, "case", text_of(name));
    }
    markup_close(page);
    json_array_foreach(names, index, name) {
        if (!is(json_object_get(cases, text_of(name)), "outcome", "pass"))
            page_case(page, document, json_object_get(cases, text_of(name)), NULL, false);
    }
    markup_close(page);
    markup_close(page);
    markup_raw(page, "\n");
}

static void write_chapter(struct markup *page, const json_t *document, const json_t *cases,
                          const struct chapter *chapter, const struct area_tally *areas)
{
    bool has_title = false;
    const json_t *row;
    size_t index;

    for (const char *const *name = chapter->areas; *name; name++) {
        if (!find_area(areas, *name))
            continue;
        if (!has_title)
            markup_element(page, "h2", NULL, "%s", chapter->title);
        has_title = true;
        markup_open(page, "h3", NULL);
        markup_attribute(page, "id", "area-%s", *name);
        markup_text(page, "%s", *name);
        markup_close(page);
        markup_open(page, "table", NULL);
        /* The required ones first */
        for (int pass = 0; pass < 2; pass++) {
            json_array_foreach(json_object_get(document, "requirements"), index, row) {
                if (is(row, "area", *name) && requirement_is_required(row) == (pass == 0))
                    write_requirement(page, document, cases, row);
            }
        }
        markup_close(page);
    }
}

static void write_cases(struct markup *page, const json_t *document)
{
    const json_t *test_case;
    size_t index;

    markup_element(page, "h2", NULL, "All cases");
    json_array_foreach(json_object_get(document, "cases"), index, test_case) {
        char *anchor = xasprintf("case-%s", text_at(test_case, "name"));

        page_case(page, document, test_case, anchor, false);
        free(anchor);
    }
}

void html_print(FILE *out, const json_t *document)
{
    char *title = xasprintf("Conformance of PMIx %s",
                            text_at(json_object_get(document, "server_pmix"), "version"));
    struct markup *page = page_begin(out, title, "");
    struct area_tally *areas = conformance_by_area(document);
    json_t *cases = cases_by_name(document);

    write_verdict(page, document);
    page_facts(page, document);
    write_failures(page, document);
    if (json_array_size(json_object_get(document, "requirements")))
        write_overview(page, document, areas);
    write_defects(page, document);
    for (size_t i = 0; i < COUNT_OF(chapters); i++)
        write_chapter(page, document, cases, &chapters[i], areas);
    write_cases(page, document);
    markup_end(page);
    json_decref(cases);
    free(areas);
    free(title);
}
