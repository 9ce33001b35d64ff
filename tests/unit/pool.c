#include "unit.h"

#include "suite/pool.h"
#include "util/clock.h"
#include "util/text.h"

#include <unistd.h>

/* The first case waits until the second starts, or the pool has thrice found the cores busy. */
static int gate[2];
static struct text story;

static void open_gate(void)
{
    ck_assert_int_eq(write(gate[1], "", 1), 1);
}

static int64_t never_idle(void)
{
    static int looks;

    if (++looks == 4)
        open_gate();
    return 0;
}

static bool note_start(void *context, size_t index)
{
    (void)context;
    text_printf(&story, "+%zu", index);
    if (index)
        open_gate();
    return true;
}

static json_t *run_case(void *context, size_t index)
{
    char byte;

    (void)context;
    return json_pack("[b]", index || read(gate[0], &byte, 1) == 1);
}

static enum pool_course note_end(void *context, size_t index, json_t *entry)
{
    (void)context, (void)index;
    text_add(&story, "-");
    json_decref(entry);
    return POOL_GOES_ON;
}

static const struct {
    int64_t (*idle_time)(void);
    const char *story;
} machines[] = {{clock_micros, "+0+1--"}, {never_idle, "+0-+1-"}};

START_TEST(starts_a_spare_only_on_idle_cores)
{
    const struct pool_work work = {.end = 2,
                                   .workers = 2,
                                   .spares = 1,
                                   .idle_time = machines[_i].idle_time,
                                   .signals = -1,
                                   .assign = note_start,
                                   .run = run_case,
                                   .finished = note_end};

    ck_assert_int_eq(pipe(gate), 0);
    ck_assert_int_eq(pool_run(&work), 0);
    ASSERT_TEXT(&story, machines[_i].story);
}
END_TEST

SUITE(pool)
{
    ADD_TABLE_TEST(starts_a_spare_only_on_idle_cores, machines);
}
