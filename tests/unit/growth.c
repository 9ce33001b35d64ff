#include "unit.h"

#include "measure/growth.h"
#include "measure/timings.h"

/* Node 0 is large and flat; node 1 holds what `memory` says. */
static void run(struct series *series, uint32_t first, uint32_t last,
                uint64_t (*memory)(uint32_t cycle))
{
    for (uint32_t cycle = first; cycle <= last; cycle++) {
        if (!series_wants(series, cycle))
            continue;

        struct usage *nodes = xcalloc(2, sizeof(*nodes));

        nodes[0].of[FIGURE_MEMORY] = UINT32_MAX;
        nodes[1].of[FIGURE_MEMORY] = memory(cycle);
        series_add(series, cycle, 1, nodes);
    }
}

static uint64_t steady_leak(uint32_t cycle)
{
    return (uint64_t)cycle * 3;
}

static uint64_t warming_up(uint32_t cycle)
{
    return (uint64_t)(cycle < 12 ? cycle : 12) * 1000;
}

static uint64_t one_step(uint32_t cycle)
{
    return cycle < 25 ? 0 : 1000;
}

static uint64_t leak_with_spike(uint32_t cycle)
{
    return steady_leak(cycle) + (cycle == 40 ? 100000 : 0);
}

static uint64_t leak_in_steps(uint32_t cycle)
{
    return (uint64_t)(cycle / 7) * 14;
}

static const struct {
    uint64_t (*memory)(uint32_t cycle);
    uint32_t cycles;
    double rate;
} shapes[] = {
    {steady_leak, LEAST_GROWTH_CYCLES, 3},
    {steady_leak, 1000000, 3},
    {warming_up, 40, 0},
    {one_step, 40, 0},
    {leak_with_spike, 40, 3},
    {leak_in_steps, 40, 2},
};

START_TEST(finds_the_rate)
{
    struct series series = {.node_count = 2};
    struct growth growth;

    run(&series, 1, shapes[_i].cycles, shapes[_i].memory);
    ck_assert(series_growth(&series, &growth));
    ck_assert_double_eq_tol(growth.of[FIGURE_MEMORY].per_cycle, shapes[_i].rate, 1e-9);
    ck_assert_uint_eq(growth.of[FIGURE_MEMORY].node, shapes[_i].rate > 0);
    ck_assert_uint_ge(growth.last_cycle, shapes[_i].cycles - shapes[_i].cycles / 100);
    series_free(&series);
}
END_TEST

static uint64_t leak_of_new_servers(uint32_t cycle)
{
    return steady_leak(cycle - 9);
}

START_TEST(keeps_the_lives_of_servers_apart)
{
    struct series series = {.node_count = 2};
    struct growth growth;

    run(&series, 1, 9, warming_up);
    series.restarts++;
    run(&series, 10, 18, leak_of_new_servers);
    ck_assert(!series_growth(&series, &growth));
    run(&series, 19, 19, leak_of_new_servers);
    ck_assert(series_growth(&series, &growth));
    ck_assert_double_eq_tol(growth.of[FIGURE_MEMORY].per_cycle, 3, 1e-9);
    ck_assert_uint_eq(growth.first_cycle, 12);
    series_free(&series);
}
END_TEST

START_TEST(reads_limits)
{
    struct growth_limits limits = {0};
    struct error error;

    ck_assert(growth_limits_parse(&limits, "memory=1.5M,scratch-files=0.5", &error));
    ck_assert_double_eq_tol(limits.per_cycle[FIGURE_MEMORY], 1536, 1e-9);
    ck_assert_double_eq_tol(limits.per_cycle[FIGURE_SCRATCH_FILES], 0.5, 1e-9);
    ck_assert(!limits.has[FIGURE_THREADS]);
}
END_TEST

static const char *const bad_limits[] = {"memory",     "memory=",    "memory=1",   "memory=-1K",
                                         "memory=1KB", "threads=1K", "threads=0,", "=1"};

START_TEST(refuses_a_bad_limit)
{
    struct error error;

    ck_assert(!growth_limits_parse(&(struct growth_limits){0}, bad_limits[_i], &error));
}
END_TEST

/* The second is more than are kept. */
static const struct {
    uint32_t count;
    double tolerance;
} batches[] = {{100, 1e-9}, {10 * MOST_DURATIONS, 0.03}};

START_TEST(gives_the_median_and_p99)
{
    const uint32_t count = batches[_i].count;
    struct timings timings = {0};

    for (uint32_t left = count; left > 0; left--) {
        char *nanoseconds = xasprintf("%u", left * (1000000000 / count));

        if (!timings_add(&timings, "init", nanoseconds))
            ck_abort_msg("%s was refused", nanoseconds);
        free(nanoseconds);
    }
    ck_assert_uint_eq(timings_at(&timings, 0).count, count);
    ck_assert_double_eq_tol(timings_at(&timings, 0).median, 0.5, batches[_i].tolerance);
    ck_assert_double_eq_tol(timings_at(&timings, 0).p99, 0.99, batches[_i].tolerance);
    ck_assert(!timings_add(&timings, "nap", "1"));
    ck_assert(!timings_add(&timings, "get", "1 soon"));
    timings_free(&timings);
}
END_TEST

SUITE(growth)
{
    ADD_TABLE_TEST(finds_the_rate, shapes);
    tcase_add_test(tests, keeps_the_lives_of_servers_apart);
    tcase_add_test(tests, reads_limits);
    ADD_TABLE_TEST(refuses_a_bad_limit, bad_limits);
    ADD_TABLE_TEST(gives_the_median_and_p99, batches);
}
