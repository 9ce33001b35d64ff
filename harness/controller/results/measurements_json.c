#include "results/measurements_json.h"

#include "results/document.h"
#include "results/results_file.h"
#include "util/clock.h"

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
        put_at(object, figure_key(figure), json_integer((json_int_t)largest));
    }
    return object;
}

static void put_growth(json_t *usage, const struct growth *growth)
{
    json_t *rates = json_object();
    json_t *noise = json_object();

    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        put_at(rates, figure_key(figure), json_real(growth->of[figure].per_cycle));
        put_at(noise, figure_key(figure), json_real(growth->of[figure].noise));
    }
    put_at(usage, "growth", rates);
    put_at(usage, "noise", noise);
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

static json_t *json_cost(struct cost cost)
{
    return cost.micros ? json_pack("{sf sI}", "seconds", to_seconds(cost.micros), "memory_kib",
                                   (json_int_t)cost.kibibytes)
                       : NULL;
}

static json_t *json_launch(const struct results *results)
{
    const struct job_plan *job = &results->plan->job;

    return json_pack("{sI sI sI so* so*}", "running_ranks", (json_int_t)job->placement.size,
                     "ranks", (json_int_t)job->placement.size + job->absent.ranks, "nodes",
                     (json_int_t)job->placement.nodes + job->absent.nodes, "registration",
                     json_cost(results->registration), "init", json_cost(results->init));
}

void document_put_measurements(json_t *document, const struct results *results)
{
    json_t *timings = json_object();

    if (plan_measures_launch(results->plan))
        put_at(document, "launch", json_launch(results));
    if (results->uses.of[USE_CALL].count)
        put_at(document, "uses", uses_to_json(&results->uses));

    if (results->cycles_run >= 2 && results->plan->job.lanes == 1)
        put_at(document, "usage", json_usage(results));
    for (size_t index = 0; index < TIMED_CALL_COUNT; index++) {
        const struct timing timing = timings_at(&results->timings, index);

        if (timing.count)
            put_at(timings, timing.call,
                   json_pack("{sI sf sf}", "count", (json_int_t)timing.count, "median",
                             timing.median, "p99", timing.p99));
    }
    if (json_object_size(timings))
        json_object_set(document, "timings", timings);
    json_decref(timings);
}
