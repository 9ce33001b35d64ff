#include "report/comparison/plot.h"

#include "results/change.h"
#include "results/document.h"

enum { WIDTH = 512, HEIGHT = 200, LEFT = 52, RIGHT = 500, TOP = 26, BOTTOM = 176, RULES = 4 };

/* Okabe and Ito's palette, which colour-blind readers can tell apart. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73",
                                      "#cc79a7", "#e69f00", "#56b4e9"};

struct plot {
    const char *title;
    const char *key;
    double scale;
    const char *across; /* the key of the horizontal axis */
    double last;
    double top; /* of the vertical axis, which starts at zero */
};

/* Rounds up to a number whose quarters make readable axis labels. */
static double round_up(double value)
{
    static const double steps[] = {1, 1.2, 1.6, 2, 3, 4, 6, 8};
    double power = 1e-3;

    for (int tries = 0; tries < 20; tries++) {
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            if (steps[i] * power >= value)
                return steps[i] * power;
        }
        power *= 10;
    }
    return value;
}

static void fit_axes(struct plot *plot, const json_t *lines)
{
    const json_t *line;
    const json_t *sample;
    size_t l;
    size_t s;

    plot->last = 1;
    json_array_foreach(lines, l, line) {
        json_array_foreach(json_object_get(line, "samples"), s, sample) {
            if (real_at(sample, plot->across) > plot->last)
                plot->last = real_at(sample, plot->across);
            if (real_at(sample, plot->key) * plot->scale > plot->top)
                plot->top = real_at(sample, plot->key) * plot->scale;
        }
    }
    plot->top = round_up(plot->top);
}

/* Leaves the element open for its text. */
static void open_label(struct markup *page, int x, int y, const char *anchor)
{
    markup_open(page, "text", NULL);
    markup_attribute(page, "x", "%d", x);
    markup_attribute(page, "y", "%d", y);
    markup_attribute(page, "text-anchor", "%s", anchor);
}

static void write_axes(struct markup *page, const struct plot *plot)
{
    open_label(page, LEFT, TOP - 12, "start");
    markup_text(page, "%s", plot->title);
    markup_close(page);
    for (int i = 0; i <= RULES; i++) {
        const int y = BOTTOM - (BOTTOM - TOP) * i / RULES;

        markup_open(page, "path", "rule");
        markup_attribute(page, "d", "M%d %dH%d", LEFT, y, RIGHT);
        markup_close(page);
        open_label(page, LEFT - 6, y + 4, "end");
        markup_text(page, "%g", plot->top * i / RULES);
        markup_close(page);
    }
    open_label(page, RIGHT, BOTTOM + 16, "end");
    markup_text(page, "%s %.0f", plot->across, plot->last);
    markup_close(page);
}

static void write_line(struct markup *page, const struct plot *plot, const json_t *line,
                       const char *colour)
{
    struct text points = {0};
    const json_t *sample;
    size_t index;

    json_array_foreach(json_object_get(line, "samples"), index, sample) {
        if (json_object_get(sample, plot->key))
            text_printf(&points, "%.1f,%.1f ",
                        LEFT + (RIGHT - LEFT) * real_at(sample, plot->across) / plot->last,
                        BOTTOM -
                            (BOTTOM - TOP) * real_at(sample, plot->key) * plot->scale / plot->top);
    }
    markup_open(page, "polyline", NULL);
    markup_attribute(page, "stroke", "%s", colour);
    markup_attribute(page, "points", "%s", text_string(&points));
    markup_close(page);
    text_free(&points);
}

static void write_plot(struct markup *page, struct plot plot, const json_t *lines)
{
    const json_t *line;
    size_t index;

    fit_axes(&plot, lines);
    markup_open(page, "svg", "plot");
    markup_attribute(page, "viewBox", "0 0 %d %d", WIDTH, HEIGHT);
    markup_attribute(page, "role", "img");
    markup_attribute(page, "aria-label", "%s", plot.title);
    write_axes(page, &plot);
    json_array_foreach(lines, index, line)
        write_line(page, &plot, line, colours[index % COUNT_OF(colours)]);
    markup_close(page);
}

static void write_key(struct markup *page, const json_t *lines)
{
    const json_t *line;
    size_t index;

    markup_open(page, "p", "note");
    json_array_foreach(lines, index, line) {
        markup_open(page, "b", NULL);
        markup_attribute(page, "style", "color:%s;margin-right:1em",
                         colours[index % COUNT_OF(colours)]);
        markup_text(page, "\u2501 %s", text_at(line, "library"));
        markup_close(page);
    }
    markup_close(page);
}

void plot_cycles(struct markup *page, const json_t *cycles)
{
    const json_t *lines;
    size_t index;

    if (json_array_size(cycles))
        markup_element(page, "h2", NULL, "Memory and time per cycle");
    json_array_foreach(cycles, index, lines) {
        const json_t *runs = json_object_get(lines, "runs");

        markup_element(page, "h3", NULL, "%s", text_at(lines, "case"));
        write_key(page, runs);
        write_plot(page,
                   (struct plot){.title = "server's memory, MiB",
                                 .across = "cycle",
                                 .key = "memory_kib",
                                 .scale = 1.0 / 1024},
                   runs);
        write_plot(
            page,
            (struct plot){
                .title = "time of a cycle, ms", .across = "cycle", .key = "seconds", .scale = 1000},
            runs);
        markup_raw(page, "\n");
    }
}

static json_t *line_of_side(const json_t *comparison, const json_t *series, const char *side)
{
    json_t *samples = json_array();
    const json_t *size;
    size_t index;

    json_array_foreach(json_object_get(series, "sizes"), index, size) {
        json_t *sample = json_pack("{sI}", "ranks", (json_int_t)number_at(size, "ranks"));

        json_object_update(sample, json_object_get(size, side));
        json_array_append_new(samples, sample);
    }
    return json_pack(
        "{so so}", "library",
        json_sprintf("%s, %s", side, server_version_of(json_object_get(comparison, side))),
        "samples", samples);
}

void plot_scale(struct markup *page, const json_t *comparison)
{
    static const struct plot plots[] = {
        {.title = "registering, ms", .across = "ranks", .key = "register_seconds", .scale = 1000},
        {.title = "registering, MiB",
         .across = "ranks",
         .key = "register_kib",
         .scale = 1.0 / 1024},
        {.title = "PMIx_Init, ms", .across = "ranks", .key = "init_seconds", .scale = 1000},
        {.title = "PMIx_Init, MiB", .across = "ranks", .key = "init_kib", .scale = 1.0 / 1024},
    };
    const json_t *series;
    size_t index;

    json_array_foreach(json_object_get(comparison, "scale"), index, series) {
        json_t *lines = json_pack("[oo]", line_of_side(comparison, series, "old"),
                                  line_of_side(comparison, series, "new"));

        if (!index)
            markup_element(page, "h2", NULL, "Time and memory of a launch");
        markup_element(page, "h3", NULL, "%s", text_at(series, "title"));
        write_key(page, lines);
        for (size_t i = 0; i < COUNT_OF(plots); i++)
            write_plot(page, plots[i], lines);
        markup_raw(page, "\n");
        json_decref(lines);
    }
}
