/* Properties of the rule of a comparison, over every short history of a case. */
#include "unit.h"

#include "compare/ruling.h"
#include "compare/scatter.h"

#define KNOWN_AS(id, how, weight, race) \
    {                                   \
        KNOWN, how, id, weight, race    \
    }

/* `harm` orders the attempts apart from the code under test: a higher one is worse. */
static const struct {
    struct attempt attempt;
    int harm;
} kinds[] = {
    {{.standing = PASSED}, 0},
    {KNOWN_AS("slight", OUTCOME_FAIL, SEVERITY_MINOR, false), 1},
    {KNOWN_AS("race", OUTCOME_FAIL, SEVERITY_MINOR, true), 1},
    {KNOWN_AS("grave", OUTCOME_FAIL, SEVERITY_CRITICAL, false), 2},
    {KNOWN_AS("grave", OUTCOME_TIMEOUT, SEVERITY_CRITICAL, false), 3},
    {KNOWN_AS("grave", OUTCOME_CRASH, SEVERITY_CRITICAL, false), 3},
    {{.standing = UNEXPLAINED, .outcome = OUTCOME_FAIL}, 4},
    {{.standing = UNEXPLAINED, .outcome = OUTCOME_TIMEOUT}, 5},
    {{.standing = UNEXPLAINED, .outcome = OUTCOME_CRASH}, 5},
    {{.standing = UNSUPPORTED}, -1},
    {{.standing = UNTESTABLE}, -1},
    {{.standing = SKIPPED}, -1},
    {{.standing = ABSENT}, -1},
};

enum { KINDS = COUNT_OF(kinds), HISTORIES = KINDS + KINDS * KINDS + KINDS * KINDS * KINDS };

struct history {
    size_t kinds[RUNS_TO_JUDGE_A_RACE];
    size_t count;
};

static struct history history_at(size_t number)
{
    struct history history = {0};

    for (number++; number; number = (number - 1) / KINDS)
        history.kinds[history.count++] = (number - 1) % KINDS;
    return history;
}

static struct history steady(size_t kind, size_t count)
{
    struct history history = {.count = count};

    for (size_t i = 0; i < count; i++)
        history.kinds[i] = kind;
    return history;
}

static enum change rule(struct history before, struct history after, bool is_bundled)
{
    struct attempt runs[2][RUNS_TO_JUDGE_A_RACE];

    for (size_t i = 0; i < RUNS_TO_JUDGE_A_RACE; i++) {
        runs[0][i] = kinds[before.kinds[i]].attempt;
        runs[1][i] = kinds[after.kinds[i]].attempt;
    }
    return rule_on((struct attempts){runs[0], before.count},
                   (struct attempts){runs[1], after.count}, is_bundled)
        .change;
}

static bool is_worse(size_t kind, size_t than)
{
    return kinds[than].harm == 0 ? kind != than
                                 : kinds[than].harm > 0 && kinds[kind].harm > kinds[than].harm;
}

static bool passes_unnoticed(enum change change)
{
    return change == CHANGE_NONE || change == CHANGE_FIX;
}

/* Whatever OLD did, and wherever in NEW's runs the change lies. */
static bool worsening_is_noticed(struct history before, struct history after)
{
    for (size_t at = 0; at < after.count; at++) {
        for (size_t kind = 0; kind < KINDS; kind++) {
            struct history worse = after;
            bool is_new = is_worse(kind, after.kinds[at]);

            worse.kinds[at] = kind;
            for (size_t i = 0; i < before.count; i++)
                is_new &= is_worse(kind, before.kinds[i]);
            if (is_new && (passes_unnoticed(rule(before, worse, false)) ||
                           passes_unnoticed(rule(before, worse, true))))
                return false;
        }
    }
    return true;
}

START_TEST(making_any_run_of_new_worse_is_noticed)
{
    for (size_t old = 0; old < KINDS + KINDS * KINDS; old++) {
        for (size_t new = 0; new < HISTORIES; new ++) {
            if (!worsening_is_noticed(history_at(old), history_at(new)))
                ck_abort_msg("histories %zu and %zu", old, new);
        }
    }
}
END_TEST

START_TEST(a_steady_worsening_is_never_safe)
{
    const size_t before = (size_t)_i;

    for (size_t after = 0; after < KINDS; after++) {
        const enum standing standing = kinds[after].attempt.standing;
        const enum change expected = standing == UNTESTABLE ? CHANGE_UNJUDGED
                                     : standing == SKIPPED  ? CHANGE_SKIPPED
                                                            : CHANGE_REGRESSION;

        if (is_worse(after, before))
            ck_assert_int_eq(rule(steady(before, RUNS_TO_JUDGE_A_RACE),
                                  steady(after, RUNS_TO_JUDGE_A_RACE), true),
                             expected);
    }
}
END_TEST

START_TEST(a_regression_stays_when_a_run_of_new_crashes)
{
    enum { CRASHES = 8 };

    for (size_t old = 0; old < KINDS + KINDS * KINDS; old++) {
        for (size_t new = 0; new < KINDS + KINDS *KINDS; new ++) {
            const struct history before = history_at(old);
            struct history after = history_at(new);
            bool has_crashed = false;

            for (size_t i = 0; i < before.count; i++)
                has_crashed |= kinds[before.kinds[i]].attempt.outcome == OUTCOME_CRASH;
            if (has_crashed || rule(before, after, true) != CHANGE_REGRESSION)
                continue;
            after.kinds[0] = CRASHES;
            ck_assert_int_eq(rule(before, after, true), CHANGE_REGRESSION);
        }
    }
}
END_TEST

START_TEST(the_same_runs_are_no_regression)
{
    for (size_t number = 0; number < HISTORIES; number++)
        ck_assert_int_ne(rule(history_at(number), history_at(number), true), CHANGE_REGRESSION);
}
END_TEST

static const struct {
    struct scatter scatter;
    enum scatter_verdict verdict;
} pools[] = {
    {{{2, 1}, {2, 0}, 1, 0}, SCATTER_CHANCE},
    {{{2, 0}, {2, 1}, 1, 0}, SCATTER_OPEN},
    {{{121, 0}, {121, 1}, 1, 0}, SCATTER_CHANCE},
    {{{121, 0}, {121, 2}, 1, 0}, SCATTER_OPEN},
    {{{1001, 0}, {1001, 2}, 1, 0}, SCATTER_UNDECIDED},
    {{{4, 0}, {4, 1}, 1, 900}, SCATTER_UNDECIDED},
    {{{18, 0}, {18, 9}, 9, 0}, SCATTER_REGRESSION},
    /* OLD is saved. */
    {{{3, 0}, {200, 9}, 3, 0}, SCATTER_REGRESSION},
    /* A race that both have */
    {{{130, 60}, {130, 66}, 1, 0}, SCATTER_CHANCE},
    {{{130, 10}, {130, 66}, 1, 0}, SCATTER_REGRESSION},
};

START_TEST(judges_scattered_failures)
{
    ck_assert_int_eq(scatter_judge(&pools[_i].scatter), pools[_i].verdict);
}
END_TEST

START_TEST(more_failures_on_new_never_clear_a_pool)
{
    for (size_t old = 0; old < 20; old++) {
        enum scatter_verdict previous = SCATTER_CHANCE;

        for (size_t new = 0; new < 150; new ++) {
            const enum scatter_verdict verdict =
                scatter_judge(&(struct scatter){{150, old}, {150, new}, 2, 0});

            ck_assert_int_ge(verdict, previous);
            previous = verdict;
        }
        ck_assert_int_eq(previous, SCATTER_REGRESSION);
    }
}
END_TEST

SUITE(rulings)
{
    tcase_add_test(tests, making_any_run_of_new_worse_is_noticed);
    ADD_TABLE_TEST(a_steady_worsening_is_never_safe, kinds);
    tcase_add_test(tests, a_regression_stays_when_a_run_of_new_crashes);
    tcase_add_test(tests, the_same_runs_are_no_regression);
    ADD_TABLE_TEST(judges_scattered_failures, pools);
    tcase_add_test(tests, more_failures_on_new_never_clear_a_pool);
}
