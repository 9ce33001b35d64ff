#include "unit.h"

#include <pmix_common.h>

static struct collectives *table;
static struct text events;

/* A ticket is a string. */
static void note_end(void *context, const struct collective_end *end)
{
    text_separate(context, "; ");
    for (uint32_t i = 0; i < end->count; i++)
        text_printf(context, "%s ", (const char *)end->tickets[i]);
    text_printf(context, "= %d", end->status);
}

static void note_desertion(void *context, uint32_t rank, const struct rank_set *waiting)
{
    text_separate(context, "; ");
    text_printf(context, "%u left ", rank);
    text_add_rank_list(context, waiting);
}

static void start(void)
{
    table = collectives_create(two_ranks_a_node,
                               (struct collective_listener){note_end, note_desertion, &events});
}

static void stop(void)
{
    collectives_destroy(table);
}

static void bring(uint32_t node, const char *ticket, const char *participants, int32_t status)
{
    collectives_contribute(table,
                           &(struct share){node, (void *)ticket, ranks(participants), status});
}

START_TEST(ends_when_every_node_with_a_participant_is_in)
{
    bring(2, "c", "0-1,4", PMIX_SUCCESS);
    ASSERT_TEXT(&events, "");
    bring(0, "a", "0-1,4", PMIX_SUCCESS);
    ASSERT_TEXT(&events, "c a = 0");
}
END_TEST

START_TEST(keeps_different_participants_apart)
{
    bring(0, "all", "0-3", PMIX_SUCCESS);
    bring(1, "odd", "1,3", PMIX_SUCCESS);
    ASSERT_TEXT(&events, "");
    bring(0, "odd", "1,3", PMIX_SUCCESS);
    bring(1, "all", "0-3", PMIX_SUCCESS);
    ASSERT_TEXT(&events, "odd odd = 0; all all = 0");
}
END_TEST

START_TEST(matches_repeats_in_their_order)
{
    bring(0, "a1", "0-3", PMIX_SUCCESS);
    bring(0, "a2", "0-3", PMIX_SUCCESS);
    bring(1, "b1", "0-3", PMIX_SUCCESS);
    bring(1, "b2", "0-3", PMIX_SUCCESS);
    ASSERT_TEXT(&events, "a1 b1 = 0; a2 b2 = 0");
}
END_TEST

START_TEST(spreads_one_nodes_failure)
{
    bring(0, "a", "0-3", PMIX_ERR_PARTIAL_SUCCESS);
    bring(1, "b", "0-3", PMIX_SUCCESS);
    ASSERT_TEXT(&events, "a b = -52");
}
END_TEST

START_TEST(fails_when_an_awaited_rank_ends)
{
    bring(0, "a", "0-3", PMIX_SUCCESS);
    collectives_rank_ended(table, 5);
    ASSERT_TEXT(&events, "");
    collectives_rank_ended(table, 3);
    ASSERT_TEXT(&events, "3 left 0-1; a = -200");
    bring(0, "later", "0-3", PMIX_SUCCESS);
    ASSERT_TEXT(&events, "3 left 0-1; later = -200");
}
END_TEST

START_TEST(outlives_a_rank_that_had_joined)
{
    bring(0, "a", "0-3", PMIX_SUCCESS);
    collectives_rank_ended(table, 0);
    bring(1, "b", "0-3", PMIX_SUCCESS);
    ASSERT_TEXT(&events, "a b = 0");
}
END_TEST

START_TEST(forgets_one_that_is_failed)
{
    static const char late[] = "b";

    bring(0, "a", "0-5", PMIX_SUCCESS);
    bring(1, late, "0-5", PMIX_SUCCESS);
    collectives_fail(table, late, PMIX_ERR_TIMEOUT);
    bring(2, "c", "0-5", PMIX_SUCCESS);
    ASSERT_TEXT(&events, "a b = -24");
}
END_TEST

START_TEST(refuses_a_node_without_a_participant)
{
    bring(3, "x", "0-3", PMIX_SUCCESS);
    ASSERT_TEXT(&events, "x = -27");
}
END_TEST

START_TEST(says_whom_it_waits_for)
{
    bring(1, "b", "1-4", PMIX_SUCCESS);
    collectives_describe(table, "fence", &events);
    ASSERT_TEXT(&events, "collective: fence over ranks 1-4: the host has node 1 and waits for "
                         "nodes 0,2 (ranks 1,4)\n");
}
END_TEST

SUITE(collectives)
{
    tcase_add_checked_fixture(tests, start, stop);
    tcase_add_test(tests, ends_when_every_node_with_a_participant_is_in);
    tcase_add_test(tests, keeps_different_participants_apart);
    tcase_add_test(tests, matches_repeats_in_their_order);
    tcase_add_test(tests, spreads_one_nodes_failure);
    tcase_add_test(tests, fails_when_an_awaited_rank_ends);
    tcase_add_test(tests, outlives_a_rank_that_had_joined);
    tcase_add_test(tests, forgets_one_that_is_failed);
    tcase_add_test(tests, refuses_a_node_without_a_participant);
    tcase_add_test(tests, says_whom_it_waits_for);
}
