#include "unit.h"

static const struct {
    const char *list;
    const char *name;
} lists[] = {
    {"2", "rank 2"},          {"3-3", "rank 3"},          {"0,1", "ranks 0-1"},
    {"7,0-3", "ranks 0-3,7"}, {"5,1,3,1", "ranks 1,3,5"}, {"4-8,2-5,10,11", "ranks 2-8,10-11"},
};

START_TEST(sorts_and_folds_a_list)
{
    struct text text = {0};

    text_add_named_set(&text, "rank", ranks(lists[_i].list));
    ASSERT_TEXT(&text, lists[_i].name);
}
END_TEST

START_TEST(names_the_empty_set)
{
    struct text text = {0};

    text_add_named_set(&text, "node", &(struct rank_set){0});
    ASSERT_TEXT(&text, "no node");
}
END_TEST

static const char *const bad_lists[] = {"",      "1,", "-1",   "1-", "3-1",
                                        "1-2-3", "x",  "1, 2", "8",  "0-8"};

START_TEST(refuses_a_bad_list)
{
    struct rank_set set = {0};

    ck_assert(!rank_set_parse(&set, bad_lists[_i], 8));
    rank_set_free(&set);
}
END_TEST

START_TEST(the_limit_is_exclusive)
{
    struct rank_set set = {0};

    ck_assert(!rank_set_parse(&set, "0", 0));
    ck_assert(rank_set_parse(&set, "7", 8));
    rank_set_free(&set);
}
END_TEST

START_TEST(finds_members_and_their_places)
{
    static const uint32_t positions[] = {0, 0, 1, 1, 2, 2, 3};
    const struct rank_set *odd = ranks("1,3,5");

    for (uint32_t rank = 0; rank < COUNT_OF(positions); rank++) {
        ck_assert_int_eq(rank_set_has(odd, rank), rank % 2);
        ck_assert_uint_eq(rank_set_position(odd, rank), positions[rank]);
    }
    ck_assert(!rank_set_has(&(struct rank_set){0}, 0));
}
END_TEST

START_TEST(a_copy_is_equal_and_independent)
{
    const struct rank_set *original = ranks("1-2");
    struct rank_set copy = rank_set_copy(original);

    ck_assert(rank_set_equal(&copy, original));
    ck_assert(!rank_set_equal(&copy, ranks("1,3")));
    rank_set_add(&copy, 0);
    ck_assert(rank_set_equal(original, ranks("1-2")));
    ck_assert(!rank_set_equal(&copy, original));
    rank_set_free(&copy);
    ck_assert(rank_set_equal(&copy, &(struct rank_set){0}));
}
END_TEST

SUITE(rank_sets)
{
    ADD_TABLE_TEST(sorts_and_folds_a_list, lists);
    tcase_add_test(tests, names_the_empty_set);
    ADD_TABLE_TEST(refuses_a_bad_list, bad_lists);
    tcase_add_test(tests, the_limit_is_exclusive);
    tcase_add_test(tests, finds_members_and_their_places);
    tcase_add_test(tests, a_copy_is_equal_and_independent);
}
