#include "measure/growth.h"

#include "util/number.h"
#include "util/quantile.h"
#include "util/words.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KIBI = 1024 };

static const struct {
    const char *name;
    const char *key;
} figures[FIGURE_COUNT] = {
    [FIGURE_MEMORY] = {"memory", "memory_kib"},
    [FIGURE_DESCRIPTORS] = {"descriptors", "descriptors"},
    [FIGURE_THREADS] = {"threads", "threads"},
    [FIGURE_SCRATCH_FILES] = {"scratch-files", "scratch_files"},
};

const char *figure_name(enum figure figure)
{
    return figures[figure].name;
}

const char *figure_key(enum figure figure)
{
    return figures[figure].key;
}

void text_add_amount(struct text *text, enum figure figure, double amount)
{
    text_printf(text, amount > -100 && amount < 100 ? "%.3g%s" : "%.0f%s", amount,
                figure == FIGURE_MEMORY ? " KiB" : "");
}

static bool is_on_grid(const struct series *series, uint32_t cycle)
{
    return (cycle - 1) % (1U << series->thinnings) == 0;
}

static void thin(struct series *series)
{
    uint32_t kept = 0;

    series->thinnings++;
    for (uint32_t i = 0; i < series->count; i++) {
        if (is_on_grid(series, series->samples[i].cycle))
            series->samples[kept++] = series->samples[i];
        else
            free(series->samples[i].nodes);
    }
    series->count = kept;
}

bool series_wants(struct series *series, uint32_t cycle)
{
    while (series->count == MOST_SAMPLES && is_on_grid(series, cycle))
        thin(series);
    return is_on_grid(series, cycle);
}

void series_add(struct series *series, uint32_t cycle, double seconds, struct usage *nodes)
{
    series->samples[series->count++] = (struct sample){cycle, series->restarts, seconds, nodes};
}

void series_free(struct series *series)
{
    for (uint32_t i = 0; i < series->count; i++)
        free(series->samples[i].nodes);
    series->count = 0;
}

struct stretch {
    const struct sample *samples;
    uint32_t count;
};

/* The longest run of samples without a restart: new servers start small again, so samples across a
 * restart cannot be compared. */
static struct stretch longest_life(const struct series *series)
{
    struct stretch longest = {series->samples, 0};
    uint32_t first = 0;

    for (uint32_t i = 0; i < series->count; i++) {
        if (series->samples[i].restarts != series->samples[first].restarts)
            first = i;
        if (i - first + 1 > longest.count)
            longest = (struct stretch){&series->samples[first], i - first + 1};
    }
    return longest;
}

/* The median slope of all windows a quarter of the stretch long. A single step or spike lies in at
 * most a third of them, and so does not move it. */
static struct rate rate_of(struct stretch stretch, uint32_t node, enum figure figure)
{
    const uint32_t window = stretch.count / 4;
    const uint32_t count = stretch.count - window;
    const double page_kib = (double)sysconf(_SC_PAGESIZE) / KIBI;
    double slopes[MOST_SAMPLES];
    double cycles = 1;

    for (uint32_t i = 0; i < count; i++) {
        const struct sample *from = &stretch.samples[i];
        const struct sample *to = from + window;

        cycles = to->cycle - from->cycle;
        slopes[i] =
            ((double)to->nodes[node].of[figure] - (double)from->nodes[node].of[figure]) / cycles;
    }
    sort_reals(slopes, count);

    const double spread = quantile(slopes, count, 75) - quantile(slopes, count, 25);

    return (struct rate){node, quantile(slopes, count, 50),
                         spread + (figure == FIGURE_MEMORY ? page_kib / cycles : 0)};
}

bool series_growth(const struct series *series, struct growth *growth)
{
    const struct stretch life = longest_life(series);
    const uint32_t warm_up = life.count / 4;
    const struct stretch warm = {life.samples + warm_up, life.count - warm_up};

    if (life.count < LEAST_GROWTH_CYCLES)
        return false;
    growth->first_cycle = warm.samples[0].cycle;
    growth->last_cycle = warm.samples[warm.count - 1].cycle;
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        growth->of[figure] = rate_of(warm, 0, figure);
        for (uint32_t node = 1; node < series->node_count; node++) {
            const struct rate rate = rate_of(warm, node, figure);

            if (rate.per_cycle > growth->of[figure].per_cycle)
                growth->of[figure] = rate;
        }
    }
    return true;
}

static bool parse_amount(enum figure figure, const char *text, double *amount, struct error *error)
{
    const char *unit = scan_decimal(text, amount);

    if (figure != FIGURE_MEMORY)
        return (unit && !*unit) || FAIL(error, "'%s' is not a number, such as 0 or 0.5", text);
    if (unit && strcmp(unit, "M") == 0) {
        *amount *= KIBI;
        return true;
    }
    return (unit && (strcmp(unit, "K") == 0 || (!*unit && *amount == 0))) ||
           FAIL(error, "'%s' is not an amount of memory, such as 64K or 1.5M", text);
}

static bool parse_limit(struct growth_limits *limits, char *text, struct error *error)
{
    char *amount = strchr(text, '=');

    if (!amount)
        return FAIL(error, "'%s' is not FIGURE=AMOUNT, as in memory=64K,descriptors=0", text);
    *amount++ = '\0';
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (strcmp(text, figure_name(figure)) == 0) {
            limits->has_any = limits->has[figure] = true;
            return parse_amount(figure, amount, &limits->per_cycle[figure], error);
        }
    }
    return FAIL(error, "'%s' is none of memory, descriptors, threads and scratch-files", text);
}

bool growth_limits_parse(struct growth_limits *limits, const char *text, struct error *error)
{
    struct words items = words_split(text, ',');
    bool valid = true;

    for (size_t i = 0; valid && i < items.count; i++)
        valid = parse_limit(limits, items.items[i], error);
    words_free(&items);
    return valid;
}
