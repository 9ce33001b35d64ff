#include "unit.h"

#include "calls/tracker.h"

/* Upcalls may overlap in one thread, as other crossings do in several. */
enum { EARLIER = FIRST_UPCALL, ONE, OTHER };

static const struct {
    int first;
    int second;
    int leaver;
    int shown;
} overlaps[] = {
    {ONE, ONE, 0, ONE}, {ONE, ONE, 1, ONE}, {ONE, OTHER, 0, OTHER}, {ONE, OTHER, 1, ONE}};

static struct visit enter(int crossing)
{
    return tracker_enter((enum crossing)crossing);
}

static void start_after_a_call(void)
{
    static struct slate slate;

    tracker_use(&slate);
    tracker_leave(enter(EARLIER), true);
}

START_TEST(shows_the_crossing_that_still_runs)
{
    start_after_a_call();

    const struct visit visits[] = {enter(overlaps[_i].first), enter(overlaps[_i].second)};

    tracker_leave(visits[overlaps[_i].leaver], true);
    ck_assert_int_eq(tracker_place().crossing, overlaps[_i].shown);
    ck_assert(tracker_place().is_inside);
    tracker_leave(visits[!overlaps[_i].leaver], true);
    ck_assert(!tracker_place().is_inside);
}
END_TEST

START_TEST(passes_over_a_predecessor_that_has_ended)
{
    start_after_a_call();

    const struct visit visits[] = {enter(ONE), enter(OTHER), enter(EARLIER)};

    tracker_leave(visits[1], true);
    tracker_leave(visits[2], true);
    ck_assert_int_eq(tracker_place().crossing, ONE);
}
END_TEST

SUITE(tracker)
{
    ADD_TABLE_TEST(shows_the_crossing_that_still_runs, overlaps);
    tcase_add_test(tests, passes_over_a_predecessor_that_has_ended);
}
