/* Adds a comparison's tables of figures to its view. */
#include "report/comparison/view.h"
#include "results/change.h"
#include "results/document.h"
#include "util/alloc.h"

/* Three cells: old, new, and the ratio with what it means. */
static void add_figure(json_t *row, const json_t *figure, double scale, const char *higher,
                       const char *lower)
{
    const bool is_higher = is(figure, "change", "higher");
    const bool is_lower = is(figure, "change", "lower");
    const char *word = is_higher                          ? higher
                       : is_lower                         ? lower
                       : is(figure, "change", "unjudged") ? "not judged"
                                                          : "";
    const char *tone = is_higher ? "bad" : is_lower ? "good" : "";

    row_add(row, "", "%.1f", real_at(figure, "old") * scale);
    row_add(row, "", "%.1f", real_at(figure, "new") * scale);
    if (json_object_get(figure, "ratio"))
        row_add(row, tone, "%.2fx%s%s", real_at(figure, "ratio"), *word ? " " : "", word);
    else
        row_add(row, tone, "%s", word);
}

static void add_heading(json_t *table, const char *const titles[])
{
    json_t *row = table_add_row(table);

    for (; *titles; titles++)
        row_add(row, "", "%s", *titles);
}

static void add_timings(json_t *view, const json_t *document)
{
    json_t *table = view_add_section(
        view, "Time of a call",
        "In microseconds. A ratio without a word is within the noise, or too small to matter.",
        "table");
    const json_t *timing;
    size_t index;

    add_heading(table, (const char *const[]){"case", "call", "old median", "new median", "ratio",
                                             "old p99", "new p99", "ratio", NULL});
    json_array_foreach(json_object_get(document, "timings"), index, timing) {
        json_t *row = table_add_row(table);

        row_add(row, "", "%s", text_at(timing, "case"));
        row_add(row, "", "%s", text_at(timing, "call"));
        add_figure(row, json_object_get(timing, "median"), 1e6, "slower", "faster");
        add_figure(row, json_object_get(timing, "p99"), 1e6, "slower", "faster");
    }
}

static void add_growth(json_t *view, const json_t *document)
{
    json_t *table =
        view_add_section(view, "Growth of a server in each cycle",
                         "After warm-up; only what grows on at least one library.", "table");
    const json_t *growth;
    size_t index;

    add_heading(table, (const char *const[]){"case", "resource", "old", "new", "ratio", NULL});
    json_array_foreach(json_object_get(document, "growth"), index, growth) {
        const struct resource *resource = resources;
        json_t *row = table_add_row(table);

        while (resource->key && !is(growth, "resource", resource->key))
            resource++;
        row_add(row, "", "%s", text_at(growth, "case"));
        row_add(row, "", "%s", resource->key ? resource->label : text_at(growth, "resource"));
        add_figure(row, json_object_get(growth, "per_cycle"), 1, "grows more", "grows less");
    }
}

/* One cell: `OLD -> NEW`, with `none` where no job started. */
static void add_costs(json_t *row, const json_t *size, const char *key, double scale)
{
    static const char *const sides[] = {"old", "new"};
    struct text text = {0};

    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const json_t *figure = json_object_get(json_object_get(size, sides[i]), key);

        text_separate(&text, " -> ");
        if (figure)
            text_printf(&text, "%.1f", json_number_value(figure) * scale);
        else
            text_add(&text, "none");
    }
    row_add(row, "", "%s", text_string(&text));
    text_free(&text);
}

static void add_scale(json_t *view, const json_t *document)
{
    json_t *table = view_add_section(
        view, "Cost of a launch as the job grows",
        "Old, then new. These ran beside other cases, so small differences mean nothing.", "table");
    const json_t *series;
    const json_t *size;
    size_t s;
    size_t i;

    add_heading(table, (const char *const[]){"program", "ranks", "register, ms", "register, MiB",
                                             "PMIx_Init, ms", "PMIx_Init, MiB", NULL});
    json_array_foreach(json_object_get(document, "scale"), s, series) {
        json_array_foreach(json_object_get(series, "sizes"), i, size) {
            json_t *row = table_add_row(table);

            row_add(row, "", "%s", i ? "" : text_at(series, "title"));
            row_add(row, "", "%lld", number_at(size, "ranks"));
            add_costs(row, size, "register_seconds", 1e3);
            add_costs(row, size, "register_kib", 1.0 / 1024);
            add_costs(row, size, "init_seconds", 1e3);
            add_costs(row, size, "init_kib", 1.0 / 1024);
        }
    }
}

void view_add_figures(json_t *view, const json_t *document)
{
    add_scale(view, document);
    add_timings(view, document);
    add_growth(view, document);
}
