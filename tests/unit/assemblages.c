#include "host/state/assemblages.h"

#include "unit.h"

static struct assemblages table;

static void stop(void)
{
    assemblages_free(&table);
}

static void assert_told(uint32_t rank, enum departure departure, const char *expected)
{
    struct rank_set audience = assemblages_depart(&table, rank, departure);
    struct text text = {0};

    text_add_rank_list(&text, &audience);
    rank_set_free(&audience);
    ASSERT_TEXT(&text, expected);
}

START_TEST(tells_the_members_of_all_that_a_rank_is_in)
{
    assemblages_connect(&table, ranks("0-2"), BOND_CONNECT);
    assemblages_connect(&table, ranks("1-3"), BOND_CONNECT);
    assemblages_connect(&table, ranks("3-4"), BOND_CONNECT);
    assert_told(1, DEPARTURE_ORDERLY, "0,2-3");
    assert_told(5, DEPARTURE_FAILURE, "");
}
END_TEST

START_TEST(reports_a_member_once_and_tells_it_no_more)
{
    assemblages_connect(&table, ranks("0-2"), BOND_CONNECT);
    assert_told(0, DEPARTURE_ORDERLY, "1-2");
    assert_told(0, DEPARTURE_FAILURE, "");
    assert_told(1, DEPARTURE_FAILURE, "2");
}
END_TEST

START_TEST(a_spawn_reports_only_failures)
{
    assemblages_connect(&table, ranks("0,4-5"), BOND_SPAWN);
    assert_told(4, DEPARTURE_ORDERLY, "");
    assert_told(4, DEPARTURE_FAILURE, "0,5");
}
END_TEST

START_TEST(a_connect_tightens_the_bond_of_a_spawn)
{
    assemblages_connect(&table, ranks("0-1"), BOND_SPAWN);
    assemblages_connect(&table, ranks("0-1"), BOND_CONNECT);
    assert_told(1, DEPARTURE_ORDERLY, "0");
}
END_TEST

START_TEST(disconnects_only_the_very_set_and_only_once)
{
    assemblages_connect(&table, ranks("0-2"), BOND_CONNECT);
    assemblages_connect(&table, ranks("0-2"), BOND_CONNECT);
    ck_assert(!assemblages_disconnect(&table, ranks("0-1")));
    ck_assert(!assemblages_disconnect(&table, ranks("0-3")));
    ck_assert(assemblages_disconnect(&table, ranks("0-2")));
    ck_assert(!assemblages_disconnect(&table, ranks("0-2")));
    assert_told(0, DEPARTURE_FAILURE, "");
}
END_TEST

START_TEST(a_disconnect_frees_the_spawns_within_it)
{
    assemblages_connect(&table, ranks("0,2"), BOND_SPAWN);
    assemblages_connect(&table, ranks("0,4"), BOND_SPAWN);
    assemblages_connect(&table, ranks("0-1"), BOND_CONNECT);
    assemblages_connect(&table, ranks("0-3"), BOND_CONNECT);
    ck_assert(assemblages_disconnect(&table, ranks("0-3")));
    assert_told(0, DEPARTURE_FAILURE, "1,4");
}
END_TEST

SUITE(assemblages)
{
    tcase_add_checked_fixture(tests, NULL, stop);
    tcase_add_test(tests, tells_the_members_of_all_that_a_rank_is_in);
    tcase_add_test(tests, reports_a_member_once_and_tells_it_no_more);
    tcase_add_test(tests, a_spawn_reports_only_failures);
    tcase_add_test(tests, a_connect_tightens_the_bond_of_a_spawn);
    tcase_add_test(tests, disconnects_only_the_very_set_and_only_once);
    tcase_add_test(tests, a_disconnect_frees_the_spawns_within_it);
}
