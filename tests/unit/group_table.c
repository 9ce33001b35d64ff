#include "unit.h"

#include "abi/status.h"
#include "host/state/group_table.h"

#include <pmix_common.h>

enum {
    LEADS = 1 << 8,
    DESTRUCTS = 1 << 9,
    CANCELS = 1 << 10,
    BEREAVED = 1 << 11,
    ADDS_RANK_3 = 1 << 12,
    ONE_OF_TWO = 1 << 13,
};

static struct group_table *table;
static struct text events;

/* A ticket is a string. */
static void note_end(void *context, const struct group_end *group)
{
    text_separate(context, "; ");
    for (uint32_t i = 0; i < group->end.count; i++)
        text_printf(context, "%s ", (const char *)group->end.tickets[i]);
    text_add_status(context, group->end.status);
    if (group->has_made_group) {
        text_printf(context, " %s=", group->name);
        text_add_rank_list(context, group->end.participants);
    }
    if (group->context_id)
        text_printf(context, " id %u", (unsigned)group->context_id);
}

static void note(struct text *text, const char *what, uint32_t rank, const struct rank_set *set)
{
    text_separate(text, "; ");
    text_printf(text, "%u %s ", rank, what);
    text_add_rank_list(text, set);
}

static void note_desertion(void *context, uint32_t rank, const struct rank_set *waiting)
{
    note(context, "deserted", rank, waiting);
}

static void note_notice(void *context, const struct group_notice *notice)
{
    note(context, notice->code == PMIX_GROUP_LEADER_FAILED ? "led, tell" : "failed, tell",
         notice->rank, notice->targets);
}

static void note_members(void *context, const char *name, const struct rank_set *members)
{
    text_separate(context, "; ");
    text_printf(context, "%s has ", name);
    text_add_named_set(context, "rank", members);
}

static void start(void)
{
    table = group_table_create(
        two_ranks_a_node,
        (struct group_listener){note_end, note_desertion, note_notice, note_members, &events});
}

static void stop(void)
{
    group_table_destroy(table);
}

/* The ticket is the group's name and the node, as in `g1`. */
static void bring(const char *ticket, const char *members, uint32_t flags)
{
    static const struct rank_set nobody;
    const char name[] = {ticket[0], '\0'};
    const struct group_share share = {
        .share = {(uint32_t)(ticket[1] - '0'), (void *)ticket, *members ? ranks(members) : &nobody,
                  flags & BEREAVED ? PMIX_ERR_LOST_CONNECTION : PMIX_SUCCESS},
        .name = name,
        .is_destruct = flags & DESTRUCTS,
        .is_cancel = flags & CANCELS,
        .has_leader = flags & LEADS,
        .options = flags % LEADS,
        .added = flags & ADDS_RANK_3 ? ranks("3") : NULL,
        .bootstrap = flags & ONE_OF_TWO ? 2 : 0};

    group_table_contribute(table, &share);
}

static void make_group(uint32_t flags_of_node_1)
{
    bring("g0", "0-2", 0);
    bring("g1", "0-2", flags_of_node_1);
    ASSERT_TEXT(&events, "g0 g1 PMIX_SUCCESS g=0-2");
}

START_TEST(matches_shares_by_name_and_gives_each_group_its_own_id)
{
    bring("g0", "0-3", GROUP_CONTEXT_ID);
    bring("h1", "0-3", 0);
    ASSERT_TEXT(&events, "");
    bring("h0", "0-3", GROUP_CONTEXT_ID);
    bring("g1", "0-3", 0);
    ASSERT_TEXT(&events, "h1 h0 PMIX_SUCCESS h=0-3 id 1; g0 g1 PMIX_SUCCESS g=0-3 id 2");
}
END_TEST

START_TEST(a_name_is_taken_until_its_destruct)
{
    make_group(0);
    bring("g2", "4", 0);
    ASSERT_CONTAINS(text_string(&events), "EXISTS");
    text_free(&events);
    bring("g1", "0-2", DESTRUCTS);
    ASSERT_TEXT(&events, "");
    bring("g0", "0-2", DESTRUCTS);
    bring("g2", "4", 0);
    ASSERT_TEXT(&events, "g has no rank; g1 g0 PMIX_SUCCESS; g2 PMIX_SUCCESS g=4");
}
END_TEST

START_TEST(destructs_a_group_that_it_never_saw_made)
{
    bring("g0", "0-1", DESTRUCTS);
    ASSERT_TEXT(&events, "g0 PMIX_SUCCESS");
}
END_TEST

START_TEST(refuses_nodes_that_disagree_on_the_members)
{
    bring("g0", "0-3", 0);
    bring("g1", "0-2", 0);
    ASSERT_TEXT(&events, "g0 g1 PMIX_ERR_BAD_PARAM");
}
END_TEST

START_TEST(passes_on_a_failure_that_a_node_has_seen)
{
    group_table_contribute(
        table,
        &(struct group_share){.share = {0, "g0", ranks("0-3"), PMIX_ERR_NOMEM}, .name = "g"});
    bring("g1", "0-3", 0);
    ASSERT_TEXT(&events, "g0 g1 PMIX_ERR_NOMEM");
}
END_TEST

static const struct {
    uint32_t flags;
    const char *events;
} losses[] = {
    {0,
     "4 deserted 0-1; g0 PMIX_ERR_PROC_TERM_WO_SYNC; 4 deserted 2; g1 PMIX_ERR_PROC_TERM_WO_SYNC"},
    {GROUP_OPTIONAL, "g0 g1 PMIX_ERR_PARTIAL_SUCCESS g=0-2"},
    {GROUP_OPTIONAL | GROUP_NOTIFIES, "g0 g1 PMIX_ERR_PARTIAL_SUCCESS g=0-2"},
    {GROUP_SURVIVES_LOSS, "4 failed, tell 0-2; g0 g1 PMIX_SUCCESS g=0-2"},
    {GROUP_NOTIFIES, "4 failed, tell 0-2; g0 g1 PMIX_SUCCESS g=0-2"},
    {GROUP_NOTIFIES | LEADS, "4 failed, tell 2; g0 g1 PMIX_SUCCESS g=0-2"},
};

START_TEST(a_member_ends_before_joining)
{
    for (int is_early = 0; is_early < 2; is_early++) {
        stop();
        start();
        if (is_early)
            group_table_rank_ended(table, 4);
        bring("g0", "0-2,4", losses[_i].flags & ~(uint32_t)LEADS);
        if (!is_early)
            group_table_rank_ended(table, 4);
        bring("g1", "0-2,4", losses[_i].flags);
        ASSERT_TEXT(&events, losses[_i].events);
    }
}
END_TEST

START_TEST(a_member_that_has_joined_is_no_deserter)
{
    bring("g0", "0-2", 0);
    group_table_rank_ended(table, 1);
    bring("g1", "0-2", 0);
    ASSERT_TEXT(&events, "g0 g1 PMIX_SUCCESS g=0-2");
}
END_TEST

START_TEST(the_leader_is_lost_once_all_who_could_be_it_are)
{
    bring("g0", "0-3", LEADS);
    group_table_rank_ended(table, 0);
    ASSERT_TEXT(&events, "");
    group_table_rank_ended(table, 1);
    ASSERT_TEXT(&events, "1 led, tell 2-3");
}
END_TEST

START_TEST(a_loss_fails_the_destruct_and_the_last_one_ends_the_group)
{
    make_group(0);
    group_table_rank_ended(table, 2);
    bring("g0", "0-2", DESTRUCTS);
    ASSERT_TEXT(&events, "2 deserted 0-1; g0 PMIX_ERR_PROC_TERM_WO_SYNC");
    group_table_rank_ended(table, 0);
    group_table_rank_ended(table, 1);
    ASSERT_TEXT(&events, "g has no rank");
}
END_TEST

START_TEST(a_notice_takes_the_place_of_that_failure)
{
    make_group(GROUP_NOTIFIES | LEADS);
    bring("g0", "0-2", DESTRUCTS);
    group_table_rank_ended(table, 2);
    ASSERT_TEXT(&events, "2 led, tell 0-1; 2 failed, tell 0-1; g has ranks 0-1; g has no rank; "
                         "g0 PMIX_SUCCESS");
}
END_TEST

START_TEST(a_destruct_waits_to_tell_of_a_rank_that_is_exiting)
{
    make_group(GROUP_NOTIFIES);
    group_table_contribute(table,
                           &(struct group_share){.share = {1, "g1", ranks("0-2"), PMIX_SUCCESS},
                                                 .name = "g",
                                                 .is_destruct = true,
                                                 .exiting = ranks("2")});
    bring("g0", "0-2", DESTRUCTS);
    ASSERT_TEXT(&events, "");
    group_table_rank_ended(table, 2);
    ASSERT_TEXT(&events, "2 failed, tell 0-1; g has ranks 0-1; g has no rank; g1 g0 PMIX_SUCCESS");
}
END_TEST

START_TEST(a_failed_construct_leaves_nothing_behind)
{
    static const char ticket[] = "g0";

    bring(ticket, "0-3", 0);
    group_table_fail(table, ticket, PMIX_ERR_TIMEOUT);
    bring("g1", "0-3", 0);
    ASSERT_TEXT(&events, "g0 PMIX_ERR_TIMEOUT");
    group_table_describe(table, &events);
    ASSERT_TEXT(
        &events,
        "collective: construct of group 'g': the host has node 1 and waits for ranks 0-1\n");
}
END_TEST

START_TEST(a_bootstrap_waits_for_leaders_and_added_members_in_any_order)
{
    bring("g1", "", 0);
    bring("g0", "0", ONE_OF_TWO);
    ASSERT_TEXT(&events, "");
    bring("g0", "1", ONE_OF_TWO | ADDS_RANK_3);
    ASSERT_TEXT(&events, "g1 g0 g0 PMIX_SUCCESS g=0-1,3");
}
END_TEST

START_TEST(an_added_member_may_desert)
{
    bring("g0", "0-1", ADDS_RANK_3);
    group_table_rank_ended(table, 3);
    ASSERT_TEXT(&events, "3 deserted 0-1; g0 PMIX_ERR_PROC_TERM_WO_SYNC");
}
END_TEST

START_TEST(a_cancel_fails_earlier_and_later_shares_but_not_a_new_attempt)
{
    bring("g1", "0-5", 0);
    bring("g0", "", CANCELS);
    bring("g2", "0-5", 0);
    ASSERT_TEXT(&events,
                "g1 PMIX_GROUP_CONSTRUCT_ABORT; g0 PMIX_SUCCESS; g2 PMIX_GROUP_CONSTRUCT_ABORT");
    bring("g1", "0-3", 0);
    bring("g0", "0-3", 0);
    ASSERT_TEXT(&events, "g1 g0 PMIX_SUCCESS g=0-3");
}
END_TEST

START_TEST(a_loss_that_a_server_saw_first_is_told_to_the_other_nodes)
{
    bring("g0", "0-3", GROUP_SURVIVES_LOSS | BEREAVED);
    bring("g1", "0-3", GROUP_SURVIVES_LOSS);
    ASSERT_TEXT(&events, "");
    group_table_rank_ended(table, 1);
    ASSERT_TEXT(&events, "1 failed, tell 2-3; g0 g1 PMIX_SUCCESS g=0,2-3");
}
END_TEST

SUITE(group_table)
{
    tcase_add_checked_fixture(tests, start, stop);
    tcase_add_test(tests, matches_shares_by_name_and_gives_each_group_its_own_id);
    tcase_add_test(tests, a_name_is_taken_until_its_destruct);
    tcase_add_test(tests, destructs_a_group_that_it_never_saw_made);
    tcase_add_test(tests, refuses_nodes_that_disagree_on_the_members);
    tcase_add_test(tests, passes_on_a_failure_that_a_node_has_seen);
    ADD_TABLE_TEST(a_member_ends_before_joining, losses);
    tcase_add_test(tests, a_member_that_has_joined_is_no_deserter);
    tcase_add_test(tests, the_leader_is_lost_once_all_who_could_be_it_are);
    tcase_add_test(tests, a_loss_fails_the_destruct_and_the_last_one_ends_the_group);
    tcase_add_test(tests, a_notice_takes_the_place_of_that_failure);
    tcase_add_test(tests, a_destruct_waits_to_tell_of_a_rank_that_is_exiting);
    tcase_add_test(tests, a_failed_construct_leaves_nothing_behind);
    tcase_add_test(tests, a_bootstrap_waits_for_leaders_and_added_members_in_any_order);
    tcase_add_test(tests, an_added_member_may_desert);
    tcase_add_test(tests, a_cancel_fails_earlier_and_later_shares_but_not_a_new_attempt);
    tcase_add_test(tests, a_loss_that_a_server_saw_first_is_told_to_the_other_nodes);
}
