#include "report/measurements.h"

#include "measure/growth.h"
#include "results/document.h"
#include "util/alloc.h"

#include <string.h>

void text_add_growth(struct text *text, const json_t *holder)
{
    const json_t *usage = json_object_get(holder, "usage");
    const json_t *rates = json_object_get(usage, "growth");

    for (enum figure figure = 0; rates && figure < FIGURE_COUNT; figure++) {
        const double noise = real_at(json_object_get(usage, "noise"), figure_key(figure));

        text_printf(text, "%s %s ", figure ? "," : "per cycle:", figure_name(figure));
        text_add_amount(text, figure, real_at(rates, figure_key(figure)));
        if (noise > 0) {
            text_add(text, " (noise ");
            text_add_amount(text, figure, noise);
            text_add(text, ")");
        }
    }
}

static void add_duration(struct text *text, double seconds)
{
    if (seconds >= 0.9995)
        text_printf(text, "%.2fs", seconds);
    else if (seconds >= 0.9995e-3)
        text_printf(text, "%.3gms", seconds * 1e3);
    else
        text_printf(text, "%.3gus", seconds * 1e6);
}

void text_add_timings(struct text *text, const json_t *holder)
{
    json_t *timings = json_object_get(holder, "timings");
    const char *before = "median/p99:";
    const char *call;
    const json_t *timing;

    json_object_foreach(timings, call, timing) {
        text_printf(text, "%s ", before);
        text_add_printable(text, call, strlen(call));
        text_add(text, " ");
        add_duration(text, real_at(timing, "median"));
        text_add(text, "/");
        add_duration(text, real_at(timing, "p99"));
        before = ",";
    }
}

void text_add_launch(struct text *text, const json_t *holder)
{
    static const char *const steps[][2] = {{"registration", "registering"}, {"init", "PMIx_Init"}};
    const json_t *launch = json_object_get(holder, "launch");
    const long long nodes = number_at(launch, "nodes");

    if (launch)
        text_printf(text, "a job of size %lld on %lld node%s", number_at(launch, "ranks"), nodes,
                    plural((size_t)nodes));
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const json_t *cost = json_object_get(launch, steps[i][0]);

        if (!cost)
            continue;
        text_printf(text, "; %s ", steps[i][1]);
        add_duration(text, real_at(cost, "seconds"));
        text_printf(text, ", %.1f MiB", real_at(cost, "memory_kib") / 1024);
    }
}

void text_add_measurements(struct text *text, const char *indent, const json_t *holder)
{
    struct text growth = {0};
    struct text timings = {0};

    text_add_growth(&growth, holder);
    text_add_timings(&timings, holder);
    if (growth.length)
        text_printf(text, "%sgrowth   %s\n", indent, text_string(&growth));
    if (timings.length)
        text_printf(text, "%stimes    %s\n", indent, text_string(&timings));
    text_free(&growth);
    text_free(&timings);
}
