/* A comparison view as one HTML page. */
#include "report/comparison/plot.h"
#include "report/comparison/view.h"
#include "report/page.h"
#include "report/ticket.h"
#include "results/document.h"

/* A longer list of cases opens on request. */
enum { MOST_CASES_SHOWN = 6 };

static const char style[] =
    "<style>\n"
    ".noisy{background:#d4a72c60}"
    ".same{background:#1a7f3738}.idle{background:var(--shade)}.shaky{background:#8250df}"
    ".moved{background:#0969da}\n"
    "td.good,td.bad,td.none,td>a{color:#fff}td>a{text-decoration:none}\n"
    ".grid:has(a){table-layout:auto}.grid:has(a) td,.grid:has(a) th{padding:.2rem .4rem}\n"
    ".grid{table-layout:fixed}.grid td{text-align:center;border:2px solid Canvas;padding:.6rem}"
    ".grid th{border:0;vertical-align:middle;text-align:center}\n"
    ".tiles{display:flex;flex-wrap:wrap;gap:.3rem 1.1rem;font-size:.85em}\n"
    ".squares{display:flex;flex-wrap:wrap;gap:2px}\n"
    ".square{display:inline-block;width:11px;height:11px;border-radius:2px}\n"
    ".legend span{margin:0 1em 0 .3em}.legend .square{margin:0}\n"
    "h3{font-size:1em;overflow-wrap:anywhere}h3 .badge{font-weight:400}h3+p{margin:0 0 .3rem}\n"
    "p,li{overflow-wrap:anywhere}ul{margin:0;padding-left:1.3rem}.remark{margin:0 0 .3rem}\n"
    ".wide{overflow-x:auto}.wide table:not(.grid) td{white-space:nowrap}.grid{min-width:30rem}\n"
    "details{margin-left:1rem}\n" PLOT_STYLE "</style>\n";

static void write_cell(struct markup *page, const json_t *cell, const char *element)
{
    const bool is_link = *text_at(cell, "case");

    markup_open(page, element, *text_at(cell, "tone") ? text_at(cell, "tone") : NULL);
    if (is_link) {
        markup_open(page, "a", NULL);
        markup_attribute(page, "href", "#story-%s", text_at(cell, "case"));
    }
    markup_text(page, "%s", text_at(cell, "text"));
    if (is_link)
        markup_close(page);
    markup_close(page);
}

static void write_table(struct markup *page, const json_t *table, const char *class_name)
{
    const json_t *row;
    const json_t *cell;
    size_t r;
    size_t c;

    if (!table)
        return;
    markup_open(page, "div", "wide");
    markup_open(page, "table", class_name);
    json_array_foreach(table, r, row) {
        markup_open(page, "tr", NULL);
        json_array_foreach(row, c, cell)
            write_cell(page, cell, r && (c || !class_name) ? "td" : "th");
        markup_close(page);
    }
    markup_close(page);
    markup_close(page);
}

static void write_square(struct markup *page, const json_t *square)
{
    const bool is_link = json_is_true(json_object_get(square, "has_changed"));

    markup_open(page, is_link ? "a" : "span", NULL);
    markup_attribute(page, "class", "square %s", text_at(square, "tone"));
    if (is_link)
        markup_attribute(page, "href", "#case-%s", text_at(square, "name"));
    if (*text_at(square, "hint"))
        markup_attribute(page, "title", "%s", text_at(square, "hint"));
    markup_close(page);
}

static void write_tiles(struct markup *page, const json_t *view)
{
    const json_t *squares;
    const json_t *square;
    const char *suite;
    size_t index;

    if (!json_object_get(view, "tiles"))
        return;
    markup_open(page, "div", "tiles");
    json_object_foreach(json_object_get(view, "tiles"), suite, squares) {
        markup_open(page, "div", NULL);
        markup_text(page, "%s", suite);
        markup_open(page, "div", "squares");
        json_array_foreach(squares, index, square)
            write_square(page, square);
        markup_close(page);
        markup_close(page);
    }
    markup_close(page);
    markup_open(page, "p", "note legend");
    json_array_foreach(json_object_get(view, "legend"), index, square) {
        write_square(page, square);
        markup_element(page, "span", NULL, "%s", text_at(square, "text"));
    }
    markup_close(page);
}

/* `anchors` holds the names of the cases that already have an anchor. */
static void write_case(struct markup *page, const json_t *item, json_t *anchors)
{
    const char *name = text_at(item, "name");

    markup_open(page, "details", NULL);
    if (!json_object_get(anchors, name))
        markup_attribute(page, "id", "case-%s", name);
    json_object_set_new(anchors, name, json_true());
    markup_open(page, "summary", NULL);
    markup_text(page, "%s ", name);
    markup_element(page, "span", "note", "%s", text_at(item, "line"));
    markup_close(page);
    markup_open(page, "pre", NULL);
    /* A link to what is inside the details opens them. */
    if (*text_at(item, "rerun"))
        markup_attribute(page, "id", "story-%s", name);
    markup_text(page, "%s", *text_at(item, "story") ? text_at(item, "story") : "Nothing failed.");
    markup_close(page);
    markup_close(page);
    markup_raw(page, "\n");
}

static void write_group(struct markup *page, const json_t *group, json_t *anchors)
{
    const json_t *cases = json_object_get(group, "cases");
    const bool is_long = json_array_size(cases) > MOST_CASES_SHOWN;
    const json_t *item;
    size_t index;

    markup_open(page, "h3", NULL);
    markup_open(page, "span", NULL);
    markup_attribute(page, "class", "badge %s", text_at(group, "tone"));
    markup_text(page, "%s", text_at(group, "word"));
    markup_close(page);
    markup_text(page, " %s", text_at(group, "title"));
    markup_close(page);
    if (*text_at(group, "defect"))
        markup_element(page, "p", "note", "Known defect %s: %s", text_at(group, "defect"),
                       text_at(group, "evidence"));
    json_array_foreach(json_object_get(group, "remarks"), index, item) {
        markup_open(page, "p", "remark");
        markup_element(page, "b", NULL, "%s: ", text_at(item, "label"));
        markup_text(page, "%s", text_at(item, "text"));
        markup_close(page);
    }
    if (is_long) {
        markup_open(page, "details", NULL);
        markup_element(page, "summary", NULL, "%zu cases", json_array_size(cases));
    }
    json_array_foreach(cases, index, item)
        write_case(page, item, anchors);
    if (is_long)
        markup_close(page);
}

static void write_sections(struct markup *page, const json_t *view)
{
    json_t *anchors = json_object();
    const json_t *section;
    const json_t *group;
    size_t s;
    size_t g;

    json_array_foreach(json_object_get(view, "sections"), s, section) {
        markup_element(page, "h2", NULL, "%s", text_at(section, "title"));
        if (*text_at(section, "note"))
            markup_element(page, "p", "note", "%s", text_at(section, "note"));
        json_array_foreach(json_object_get(section, "groups"), g, group)
            write_group(page, group, anchors);
        write_table(page, json_object_get(section, "table"), NULL);
    }
    json_decref(anchors);
}

static void write_facts(struct markup *page, const json_t *view)
{
    const json_t *fact;
    size_t index;

    markup_element(page, "h2", NULL, "What ran");
    markup_open(page, "table", "facts");
    json_array_foreach(json_object_get(view, "facts"), index, fact) {
        markup_open(page, "tr", NULL);
        markup_element(page, "th", NULL, "%s", text_of(json_array_get(fact, 0)));
        markup_element(page, "td", NULL, "%s", text_of(json_array_get(fact, 1)));
        markup_close(page);
    }
    markup_close(page);
}

void view_print_html(FILE *out, const json_t *view)
{
    const json_t *cycles = json_object_get(json_object_get(view, "source"), "cycles");
    struct markup *page = page_begin(out, text_at(view, "title"), style);

    markup_open(page, "p", NULL);
    markup_attribute(page, "class", "verdict %s", text_at(view, "tone"));
    markup_text(page, "%s", text_at(view, "verdict"));
    markup_close(page);
    ticket_write_html(page, json_object_get(view, "ticket"));
    markup_element(page, "h2", NULL, "At a glance");
    write_table(page, json_object_get(view, "grid"), "grid");
    write_tiles(page, view);
    write_sections(page, view);
    plot_scale(page, json_object_get(view, "source"));
    plot_cycles(page, cycles);
    write_facts(page, view);
    markup_end(page);
}
