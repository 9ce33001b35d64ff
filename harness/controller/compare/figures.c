#include "compare/figures.h"

#include "results/change.h"
#include "results/document.h"
#include "results/results_file.h"
#include "util/quantile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TIMED_CASES = 4,
    MOST_PLOTTED_CASES = 24,
};

/* The least ratios that count as a change: between the middle values, and between the slower side's
 * best round and the faster side's worst. */
static const double material_ratio = 1.25;
static const double clear_gap = 1.1;

/* One figure over the runs of one library. */
struct spread {
    size_t runs;
    double middle;
    double low; /* with the noise */
    double high;
};

/* Where an entry holds the figure. The noise may be NULL. */
struct figure_path {
    const char *group;
    const char *table;
    const char *noise;
    const char *key;
};

static struct spread spread_of(const json_t *entries, struct figure_path path)
{
    double *values = xcalloc(json_array_size(entries) + 1, sizeof(*values));
    struct spread spread = {.low = INFINITY, .high = -INFINITY};
    const json_t *entry;
    size_t index;

    json_array_foreach(entries, index, entry) {
        const json_t *group = json_object_get(entry, path.group);
        const json_t *figure = json_object_get(json_object_get(group, path.table), path.key);
        const double value = json_number_value(figure);
        const double noise = path.noise ? real_at(json_object_get(group, path.noise), path.key) : 0;

        if (!json_is_number(figure))
            continue;
        values[spread.runs++] = value;
        spread.low = value - noise < spread.low ? value - noise : spread.low;
        spread.high = value + noise > spread.high ? value + noise : spread.high;
    }
    sort_reals(values, spread.runs);
    spread.middle = spread.runs ? quantile(values, spread.runs, 50) : 0;
    free(values);
    return spread;
}

static bool is_clearly_above(struct spread a, struct spread b, double least)
{
    return a.low > b.high * clear_gap && a.low > 0 && a.middle >= b.middle * material_ratio &&
           a.middle >= least && a.middle - b.middle >= least;
}

static const char *change_between(struct spread old, struct spread new, double least)
{
    if (is_clearly_above(new, old, least))
        return "higher";
    return is_clearly_above(old, new, least) ? "lower" : "none";
}

static json_t *json_figure(struct spread old, struct spread new, bool is_judged, double least)
{
    const bool has_ratio = old.middle > least && new.middle > least;

    return json_pack("{sf sf so* ss}", "old", old.middle, "new", new.middle, "ratio",
                     has_ratio ? json_real(new.middle / old.middle) : NULL, "change",
                     is_judged ? change_between(old, new, least) : "unjudged");
}

static json_t *compare_timing(const struct evidence *evidence, const char *name, const char *call,
                              const char *statistic)
{
    const struct observations *old = &evidence->of[PAIRING_OLD];
    const struct observations *new = &evidence->of[PAIRING_NEW];
    const struct figure_path path = {.group = "timings", .table = call, .key = statistic};
    const struct spread before = spread_of(json_object_get(old->timed, name), path);
    const struct spread after = spread_of(json_object_get(new->timed, name), path);

    if (before.runs && after.runs)
        return json_figure(before, after, before.runs >= TIMED_ROUNDS && after.runs >= TIMED_ROUNDS,
                           0);
    /* Not judged: these runs shared the machine with other cases, or ran on another day. */
    return json_figure(spread_of(json_object_get(old->entries, name), path),
                       spread_of(json_object_get(new->entries, name), path), false, 0);
}

static json_t *timings_of(const struct evidence *evidence, enum pairing pairing, const char *name)
{
    return json_object_get(observations_first(&evidence->of[pairing], name), "timings");
}

json_t *timings_compared(const struct evidence *evidence)
{
    json_t *rows = json_array();
    const char *name;
    const char *call;
    const json_t *entries;
    const json_t *timing;

    json_object_foreach(evidence->of[PAIRING_OLD].entries, name, entries) {
        json_object_foreach(timings_of(evidence, PAIRING_OLD, name), call, timing) {
            if (json_object_get(timings_of(evidence, PAIRING_NEW, name), call))
                json_array_append_new(
                    rows, json_pack("{ss so so so}", "case", name, "call", json_text(call),
                                    "median", compare_timing(evidence, name, call, "median"), "p99",
                                    compare_timing(evidence, name, call, "p99")));
        }
    }
    return rows;
}

json_t *cases_to_time(const struct evidence *evidence)
{
    json_t *names = json_object();
    json_t *rows = timings_compared(evidence);
    const json_t *row;
    size_t index;

    json_array_foreach(rows, index, row) {
        const char *name = text_at(row, "case");

        if (json_object_size(names) < MOST_TIMED_CASES &&
            !is(observations_first(&evidence->of[PAIRING_OLD], name), "outcome", "timeout") &&
            !is(observations_first(&evidence->of[PAIRING_NEW], name), "outcome", "timeout"))
            put_at(names, name, json_true());
    }
    json_decref(rows);
    return names;
}

static bool grows(struct spread spread, const struct resource *resource)
{
    return spread.low > 0 && spread.middle >= resource->least_growth;
}

/* Each run knows its own noise, but a difference is believed only once it has been repeated. */
static json_t *compare_growth(struct spread old, struct spread new, double least)
{
    const bool is_repeated = old.runs > 1 && new.runs > 1;

    return json_figure(old, new,
                       is_repeated || strcmp(change_between(old, new, least), "none") == 0, least);
}

/* Only what grows on at least one side gets a row. */
json_t *growth_compared(const struct evidence *evidence)
{
    json_t *rows = json_array();
    const char *name;
    const json_t *entries;

    json_object_foreach(evidence->of[PAIRING_OLD].entries, name, entries) {
        for (const struct resource *resource = resources; resource->key; resource++) {
            const struct figure_path path = {"usage", "growth", "noise", resource->key};
            const struct spread old = spread_of(entries, path);
            const struct spread new =
                spread_of(json_object_get(evidence->of[PAIRING_NEW].entries, name), path);

            if (old.runs && new.runs && (grows(old, resource) || grows(new, resource)))
                json_array_append_new(
                    rows, json_pack("{ss ss so}", "case", name, "resource", resource->key,
                                    "per_cycle", compare_growth(old, new, resource->least_growth)));
        }
    }
    return rows;
}

json_t *cases_that_grow_otherwise(const struct evidence *evidence)
{
    json_t *names = json_object();
    json_t *rows = growth_compared(evidence);
    const json_t *row;
    size_t index;

    json_array_foreach(rows, index, row) {
        if (!is(json_object_get(row, "per_cycle"), "change", "none"))
            put_at(names, text_at(row, "case"), json_true());
    }
    json_decref(rows);
    return names;
}

/* The case's list of runs in `cycles`. NULL if the case is new and MOST_PLOTTED_CASES is
 * reached. */
static json_t *runs_of(json_t *cycles, const char *name)
{
    size_t at = 0;

    while (at < json_array_size(cycles) && !is(json_array_get(cycles, at), "case", name))
        at++;
    if (at == json_array_size(cycles) && at < MOST_PLOTTED_CASES)
        json_array_append_new(cycles, json_pack("{ss s[]}", "case", name, "runs"));
    return json_object_get(json_array_get(cycles, at), "runs");
}

void cycles_add(json_t *cycles, const char *label, const json_t *document)
{
    const json_t *entry;
    size_t index;

    json_array_foreach(json_object_get(document, "cases"), index, entry) {
        const json_t *usage = json_object_get(entry, "usage");

        if (json_object_get(usage, "growth"))
            json_array_append_new(runs_of(cycles, text_at(entry, "name")),
                                  json_pack("{ss sO*}", "library", label, "samples",
                                            json_object_get(usage, "samples")));
    }
}
