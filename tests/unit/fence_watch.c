#include "unit.h"

#include "host/state/fence_watch.h"

#include <pmix_common.h>

static struct fence_watch *watch;
static struct text desertions;

static void note_desertion(void *context, uint32_t rank, const struct rank_set *waiting)
{
    text_separate(context, "; ");
    text_printf(context, "%u left ", rank);
    text_add_rank_list(context, waiting);
}

static void start_watch(void)
{
    watch = fence_watch_create(note_desertion, &desertions);
}

static void end_watch(void)
{
    fence_watch_destroy(watch);
}

static void enter(const char *who, const char *participants)
{
    const struct rank_set *set = ranks(who);

    for (uint32_t i = 0; i < set->count; i++)
        fence_watch_enter(watch, set->ranks[i], ranks(participants));
}

static void leave(const char *who, const char *participants, int32_t status)
{
    const struct rank_set *set = ranks(who);

    for (uint32_t i = 0; i < set->count; i++)
        fence_watch_leave(watch, set->ranks[i], ranks(participants), status);
}

static void assert_description(const char *expected)
{
    struct text lines = {0};

    fence_watch_describe(watch, &two_ranks_a_node, &lines);
    ASSERT_TEXT(&lines, expected);
}

START_TEST(names_a_rank_that_leaves_its_peers_waiting)
{
    enter("0-1", "0-3");
    ASSERT_TEXT(&desertions, "");
    fence_watch_rank_left(watch, 3);
    ASSERT_TEXT(&desertions, "3 left 0-1");
}
END_TEST

START_TEST(names_a_rank_that_left_before_the_fence_began)
{
    fence_watch_rank_left(watch, 1);
    ASSERT_TEXT(&desertions, "");
    enter("0", "0-1");
    ASSERT_TEXT(&desertions, "1 left 0");
}
END_TEST

START_TEST(a_rank_may_leave_before_slower_peers_return)
{
    enter("0-1", "0-1");
    leave("1", "0-1", PMIX_SUCCESS);
    fence_watch_rank_left(watch, 1);
    leave("0", "0-1", PMIX_SUCCESS);
    ASSERT_TEXT(&desertions, "");
    enter("0", "0-1");
    ASSERT_TEXT(&desertions, "1 left 0");
}
END_TEST

START_TEST(only_participants_can_desert)
{
    enter("0", "0-1");
    enter("2", "2-3");
    fence_watch_rank_left(watch, 4);
    ASSERT_TEXT(&desertions, "");
    fence_watch_rank_left(watch, 3);
    ASSERT_TEXT(&desertions, "3 left 2");
}
END_TEST

static const struct {
    int32_t status;
    const char *desertions;
} endings[] = {
    {PMIX_ERR_PARTIAL_SUCCESS, "1 left 0"},
    {PMIX_ERR_LOST_CONNECTION, "1 left 0"},
    {PMIX_ERR_PROC_TERM_WO_SYNC, "1 left 0"},
    {PMIX_ERR_TIMEOUT, ""},
    {PMIX_ERR_NOT_SUPPORTED, ""},
};

START_TEST(a_failed_fence_counts_only_if_it_lost_someone)
{
    enter("0", "0-1");
    leave("0", "0-1", endings[_i].status);
    fence_watch_rank_left(watch, 1);
    ASSERT_TEXT(&desertions, endings[_i].desertions);
}
END_TEST

START_TEST(counts_prove_nothing_after_a_timeout)
{
    enter("0", "0-1");
    leave("0", "0-1", PMIX_ERR_TIMEOUT);
    enter("0-1", "0-1");
    assert_description("in PMIx_Fence over ranks 0-1: ranks 0-1; every participant has entered\n");
    leave("1", "0-1", PMIX_SUCCESS);
    fence_watch_rank_left(watch, 1);
    ASSERT_TEXT(&desertions, "");
}
END_TEST

START_TEST(ignores_outsiders_and_returns_without_an_entry)
{
    enter("2", "0-1");
    leave("0,2", "0-1", PMIX_SUCCESS);
    assert_description("");
}
END_TEST

START_TEST(describes_each_open_fence)
{
    enter("0,2", "0-3");
    enter("0-1", "0-1");
    assert_description("in PMIx_Fence over ranks 0-3: ranks 0,2, waiting for ranks 1,3\n"
                       "in PMIx_Fence over ranks 0-1: ranks 0-1; every participant has entered\n");
    leave("0-1", "0-1", PMIX_SUCCESS);
    enter("1", "0-3");
    assert_description("in PMIx_Fence over ranks 0-3: ranks 0-2, waiting for rank 3\n");
}
END_TEST

SUITE(fence_watch)
{
    tcase_add_checked_fixture(tests, start_watch, end_watch);
    tcase_add_test(tests, names_a_rank_that_leaves_its_peers_waiting);
    tcase_add_test(tests, names_a_rank_that_left_before_the_fence_began);
    tcase_add_test(tests, a_rank_may_leave_before_slower_peers_return);
    tcase_add_test(tests, only_participants_can_desert);
    ADD_TABLE_TEST(a_failed_fence_counts_only_if_it_lost_someone, endings);
    tcase_add_test(tests, counts_prove_nothing_after_a_timeout);
    tcase_add_test(tests, ignores_outsiders_and_returns_without_an_entry);
    tcase_add_test(tests, describes_each_open_fence);
}
