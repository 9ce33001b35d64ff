#include "unit.h"

#include "rule/engine.h"

enum { DRAWS = 2000 };

static struct rule_list list;

static void add(const char *text)
{
    struct error error;
    const bool valid = rule_list_add(&list, text, &error);

    ck_assert_msg(valid, "%s", error.text);
}

static void free_list(void)
{
    rule_list_free(&list);
}

/* A character for each of a node's fences: the index of the step taken, or '-' for no rule. */
static const char *fences(uint32_t node, uint64_t seed, size_t count, char steps[])
{
    struct rule_engine *engine = rule_engine_create(&list, node, seed);

    for (size_t i = 0; i < count; i++) {
        const struct decision decision = rule_engine_decide(engine, CALLBACK_FENCE, NULL);

        if (decision.rule == NO_RULE)
            ck_assert_int_eq(decision.step->action, ACTION_OK);
        else
            ck_assert_ptr_eq(decision.step, &list.rules[decision.rule].steps[decision.step_index]);
        steps[i] = (char)(decision.rule == NO_RULE ? '-' : '0' + decision.step_index);
    }
    steps[count] = '\0';
    rule_engine_destroy(engine);
    return steps;
}

static int occurrences(const char *text, char wanted)
{
    int count = 0;

    for (; *text; text++)
        count += *text == wanted;
    return count;
}

static const struct {
    const char *rule;
    const char *steps; /* on node 1 */
} chains[] = {
    {"fence hang", "000000"},           {"fence 2*hang", "00----"},
    {"fence 2*ok -> hang", "001111"},   {"fence ok -> inline -> hang", "012222"},
    {"fence 2*ok -> 1*hang", "001---"}, {"fence ok -> 100%hang -> crash", "011111"},
    {"fence node=1 hang", "000000"},    {"fence node=0 hang", "------"},
    {"dmodex hang", "------"},          {"fence absent", "------"},
};

START_TEST(follows_a_chain)
{
    char steps[7];

    add(chains[_i].rule);
    ck_assert_str_eq(fences(1, 0, 6, steps), chains[_i].steps);
}
END_TEST

START_TEST(a_spent_rule_still_hides_later_ones)
{
    char steps[4];

    add("fence 1*hang");
    add("fence crash");
    ck_assert_str_eq(fences(0, 0, 3, steps), "0--");
}
END_TEST

START_TEST(rank_selects_the_upcalls_about_it)
{
    add("fence rank=2 2*hang");
    add("fence crash");

    struct rule_engine *engine = rule_engine_create(&list, 0, 0);

    ck_assert_uint_eq(rule_engine_decide(engine, CALLBACK_FENCE, ranks("0-1,3")).rule, 1);
    ck_assert_uint_eq(rule_engine_decide(engine, CALLBACK_FENCE, ranks("1-2")).rule, 0);
    ck_assert_uint_eq(rule_engine_decide(engine, CALLBACK_FENCE, NULL).rule, 0);
    ck_assert_uint_eq(rule_engine_decide(engine, CALLBACK_FENCE, ranks("2")).rule, NO_RULE);
    rule_engine_destroy(engine);
}
END_TEST

START_TEST(each_node_counts_for_itself)
{
    add("fence 1*hang");

    struct rule_engine *first = rule_engine_create(&list, 0, 0);
    struct rule_engine *second = rule_engine_create(&list, 1, 0);

    ck_assert_uint_eq(rule_engine_decide(first, CALLBACK_FENCE, NULL).rule, 0);
    ck_assert_uint_eq(rule_engine_decide(second, CALLBACK_FENCE, NULL).rule, 0);
    rule_engine_destroy(first);
    rule_engine_destroy(second);
}
END_TEST

START_TEST(chance_depends_on_the_seed_and_the_node)
{
    char first[DRAWS + 1];
    char other[DRAWS + 1];

    add("fence 50%hang");
    fences(0, 7, DRAWS, first);
    ck_assert(strcmp(first, fences(0, 7, DRAWS, other)) == 0);
    ck_assert(strcmp(first, fences(0, 8, DRAWS, other)) != 0);
    ck_assert(strcmp(first, fences(1, 7, DRAWS, other)) != 0);
}
END_TEST

START_TEST(a_missed_chance_falls_through)
{
    char steps[DRAWS + 1];

    add("fence 25%hang -> 3*crash");
    fences(0, 7, DRAWS, steps);
    /* Five standard deviations, and a fixed seed. */
    ck_assert_int_lt(abs(occurrences(steps, '0') - DRAWS / 4), 100);
    ck_assert_int_eq(occurrences(steps, '1'), 3);
}
END_TEST

START_TEST(other_upcalls_do_not_change_a_draw)
{
    char alone[65];

    add("fence 50%hang");
    add("dmodex 50%hang");
    fences(0, 7, 64, alone);

    struct rule_engine *engine = rule_engine_create(&list, 0, 7);

    for (const char *step = alone; *step; step++) {
        rule_engine_decide(engine, CALLBACK_DMODEX, NULL);
        ck_assert_uint_eq(rule_engine_decide(engine, CALLBACK_FENCE, NULL).rule,
                          *step == '0' ? 0 : NO_RULE);
    }
    rule_engine_destroy(engine);
}
END_TEST

START_TEST(absent_empties_one_slot_on_its_nodes)
{
    add("fence node=2 hang");
    add("fence absent");
    add("dmodex node=1 absent");
    ck_assert(!rules_fill_slot(&list, NULL, 0, CALLBACK_FENCE));
    ck_assert(rules_fill_slot(&list, NULL, 2, CALLBACK_FENCE));
    ck_assert(rules_fill_slot(&list, NULL, 0, CALLBACK_DMODEX));
    ck_assert(!rules_fill_slot(&list, NULL, 1, CALLBACK_DMODEX));
    ck_assert(rules_fill_slot(&list, NULL, 1, CALLBACK_ABORT));
}
END_TEST

START_TEST(a_rule_on_client_connected_empties_its_successor)
{
    add("client_connected node=1 hang");
    ck_assert(rules_fill_slot(&list, NULL, 0, CALLBACK_CLIENT_CONNECTED2));
    ck_assert(rules_fill_slot(&list, NULL, 1, CALLBACK_CLIENT_CONNECTED));
    ck_assert(!rules_fill_slot(&list, NULL, 1, CALLBACK_CLIENT_CONNECTED2));
    add("client_connected2 ok");
    ck_assert(rules_fill_slot(&list, NULL, 1, CALLBACK_CLIENT_CONNECTED2));
}
END_TEST

START_TEST(damages_a_payload)
{
    char bytes[] = "abcde";

    ck_assert_uint_eq(damage_payload(DAMAGE_TRUNCATE, 7, bytes, 5), 2);
    ck_assert_uint_eq(damage_payload(DAMAGE_EMPTY, 7, bytes, 5), 0);
    ck_assert_uint_eq(damage_payload(DAMAGE_FLIP, 7, bytes, 0), 0);
    ck_assert_str_eq(bytes, "abcde");
    ck_assert_uint_eq(damage_payload(DAMAGE_FLIP, 7, bytes, 5), 5);
    ck_assert_mem_eq(bytes, "ab\234de", 5);
}
END_TEST

SUITE(rule_engine)
{
    tcase_add_checked_fixture(tests, NULL, free_list);
    ADD_TABLE_TEST(follows_a_chain, chains);
    tcase_add_test(tests, a_spent_rule_still_hides_later_ones);
    tcase_add_test(tests, rank_selects_the_upcalls_about_it);
    tcase_add_test(tests, each_node_counts_for_itself);
    tcase_add_test(tests, chance_depends_on_the_seed_and_the_node);
    tcase_add_test(tests, a_missed_chance_falls_through);
    tcase_add_test(tests, other_upcalls_do_not_change_a_draw);
    tcase_add_test(tests, absent_empties_one_slot_on_its_nodes);
    tcase_add_test(tests, a_rule_on_client_connected_empties_its_successor);
    tcase_add_test(tests, damages_a_payload);
}
