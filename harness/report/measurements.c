#include "report/measurements.h"

#include "report/record.h"
#include "report/results_file.h"

#include <string.h>

static json_t *json_sample(const struct sample *sample, uint32_t node_count)
{
    json_t *object =
        json_pack("{sI sf}", "cycle", (json_int_t)sample->cycle, "seconds", sample->seconds);

    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        uint64_t largest = 0;

        for (uint32_t node = 0; node < node_count; node++) {
            if (sample->nodes[node].of[figure] > largest)
                largest = sample->nodes[node].of[figure];
        }
        record_put(object, figure_key(figure), json_integer((json_int_t)largest));
    }
    return object;
}

static void put_growth(json_t *usage, const struct growth *growth)
{
    json_t *rates = json_object();
    json_t *noise = json_object();

    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        record_put(rates, figure_key(figure), json_real(growth->of[figure].per_cycle));
        record_put(noise, figure_key(figure), json_real(growth->of[figure].noise));
    }
    record_put(usage, "growth", rates);
    record_put(usage, "noise", noise);
}

static json_t *json_usage(const struct results *results)
{
    const struct series *series = &results->usage;
    json_t *samples = json_array();
    struct growth growth;
    const bool has_growth = series_growth(series, &growth);

    for (uint32_t i = 0; i < series->count; i++)
        json_array_append_new(samples, json_sample(&series->samples[i], series->node_count));

    json_t *usage =
        json_pack("{so sI sI}", "samples", samples, "restarts", (json_int_t)series->restarts,
                  "warm_up", (json_int_t)(has_growth ? growth.first_cycle - 1 : 0));

    if (has_growth)
        put_growth(usage, &growth);
    return usage;
}

void record_put_measurements(json_t *record, const struct results *results)
{
    json_t *timings = json_object();

    if (results->cycles_run >= 2 && results->plan->lanes == 1)
        record_put(record, "usage", json_usage(results));
    for (size_t index = 0; index < TIMED_CALL_COUNT; index++) {
        const struct timing timing = timings_at(&results->timings, index);

        if (timing.count)
            record_put(timings, timing.call,
                       json_pack("{sI sf sf}", "count", (json_int_t)timing.count, "median",
                                 timing.median, "p99", timing.p99));
    }
    if (json_object_size(timings))
        json_object_set(record, "timings", timings);
    json_decref(timings);
}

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
