#include "unit.h"

#include "util/placement.h"

struct example {
    struct placement_request request; /* -n, -N, --ppn */
    const char *result;
};

static const struct example placements[] = {
    {{0, 0, NULL}, "1"},
    {{4, 0, NULL}, "4"},
    {{0, 3, NULL}, "1,1,1"},
    {{8, 4, NULL}, "2,2,2,2"},
    {{8, 3, NULL}, "3,3,2"},
    {{0, 0, "3"}, "3"},
    {{0, 2, "3"}, "3,3"},
    {{7, 0, "3"}, "3,3,1"},
    {{5, 2, "3"}, "3,2"},
    {{2, 0, "3"}, "2"},
    {{0, 0, "3,1,2"}, "3,1,2"},
    {{6, 3, "3,1,2"}, "3,1,2"},
    {{MAX_RANKS, 0, NULL}, "16384"},
};

static void assert_ranks_are_in_blocks(const struct placement *placement)
{
    uint32_t rank = 0;

    for (uint32_t node = 0; node < placement->nodes; node++) {
        for (uint32_t i = 0; i < placement_count(placement, node); i++)
            ck_assert_uint_eq(placement_node_of(placement, rank++), node);
    }
    ck_assert_uint_eq(rank, placement->size);
}

START_TEST(places_ranks)
{
    struct placement placement;
    struct placement read_back;
    struct error error;
    struct text counts = {0};

    ck_assert(placement_plan(&placement, placements[_i].request, &error));
    text_add_placement(&counts, &placement);
    ASSERT_TEXT(&counts, placements[_i].result);
    assert_ranks_are_in_blocks(&placement);
    ck_assert(placement_parse(&read_back, placements[_i].result));
    ck_assert_mem_eq(&read_back, &placement, sizeof(placement));
}
END_TEST

START_TEST(fills_the_largest_job)
{
    struct placement placement;
    struct error error;

    ck_assert(
        placement_plan(&placement, (struct placement_request){MAX_RANKS, MAX_NODES, NULL}, &error));
    ck_assert_uint_eq(placement.size, MAX_RANKS);
    ck_assert_uint_eq(placement.nodes, MAX_NODES);
    assert_ranks_are_in_blocks(&placement);
}
END_TEST

static const struct example refusals[] = {
    {{2, 3, NULL}, "-n 2 is too few for -N 3"},
    {{5, 0, "3,1"}, "--ppn 3,1 places 4 ranks, but -n asks for 5"},
    {{0, 3, "3,1"}, "--ppn 3,1 puts 4 ranks on 2 nodes, but -N asks for 3"},
    {{7, 2, "3"}, "--ppn 3 puts 7 ranks on 3 nodes, but -N asks for 2"},
    {{0, 0, "2,0"}, "'0' is not a whole number from 1 to 16384"},
    {{0, 0, "2,"}, "'' is not a whole number"},
    {{0, 0, "two"}, "'two' is not a whole number"},
    {{0, 0, "16385"}, "'16385' is not a whole number"},
    {{0, 0, "16384,1"}, "more than the limit of 16384 ranks"},
    {{0, MAX_NODES, "16384"}, "more than the limit of 16384 ranks"},
    {{MAX_NODES + 1, 0, "1"}, "more than the limit of 512 nodes"},
};

START_TEST(refuses_with_the_cause)
{
    struct placement placement;
    struct error error;

    ck_assert(!placement_plan(&placement, refusals[_i].request, &error));
    ASSERT_CONTAINS(error.text, refusals[_i].result);
}
END_TEST

SUITE(placement)
{
    ADD_TABLE_TEST(places_ranks, placements);
    tcase_add_test(tests, fills_the_largest_job);
    ADD_TABLE_TEST(refuses_with_the_cause, refusals);
}
