/* Runs every suite and speaks TAP. CK_RUN_SUITE=NAME picks one; CK_FORK=no suits a debugger. */
#include "unit.h"

#include "util/placement.h"

/* Only there to end a test that hangs; a busy machine must never reach it. */
enum { HANG_SECONDS = 120 };

static SRunner *runner;
static struct rank_set **lent_sets;
static size_t lent_count;

const struct rank_set *ranks(const char *list)
{
    struct rank_set *set = xcalloc(1, sizeof(*set));

    lent_sets = xreallocarray(lent_sets, lent_count + 1, sizeof(struct rank_set *));
    lent_sets[lent_count++] = set;
    ck_assert(rank_set_parse(set, list, MAX_RANKS));
    return set;
}

static void free_lent_sets(void)
{
    while (lent_count) {
        rank_set_free(lent_sets[--lent_count]);
        free(lent_sets[lent_count]);
    }
}

TCase *unit_add_suite(const char *name)
{
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);

    if (!runner)
        runner = srunner_create(NULL);
    tcase_set_timeout(tests, HANG_SECONDS);
    tcase_add_checked_fixture(tests, NULL, free_lent_sets);
    suite_add_tcase(suite, tests);
    srunner_add_suite(runner, suite);
    return tests;
}

static uint32_t node_of(const void *context, uint32_t rank)
{
    (void)context;
    return rank / 2;
}

static void name_ranks(const void *context, struct text *text, const struct rank_set *set)
{
    (void)context;
    text_add_named_set(text, "rank", set);
}

const struct rank_finder two_ranks_a_node = {node_of, name_ranks, NULL};

int main(void)
{
    srunner_set_tap(runner, "-");
    srunner_run_all(runner, CK_SILENT);

    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;

    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
