#include "unit.h"

#include "rule/rule.h"

#include <pmix_common.h>

static struct rule_list list;
static struct error error;

static const struct rule *parse(const char *text)
{
    const bool valid = rule_list_add(&list, text, &error);

    ck_assert_msg(valid, "%s", error.text);
    return &list.rules[list.count - 1];
}

static void assert_refused(const char *text, const char *cause)
{
    const uint32_t count = list.count;

    ck_assert_msg(!rule_list_add(&list, text, &error), "'%s' was accepted", text);
    ASSERT_CONTAINS(error.text, cause);
    ck_assert_uint_eq(list.count, count);
}

static void free_list(void)
{
    rule_list_free(&list);
}

START_TEST(reads_selectors_and_a_chain)
{
    const struct rule *rule =
        parse(" fence\trank=3 node=1  2 * ok->12.5% delay( 50ms ) -> inline -> hang\r\n");

    ck_assert_str_eq(rule->text,
                     "fence\trank=3 node=1  2 * ok->12.5% delay( 50ms ) -> inline -> hang");
    ck_assert_int_eq(rule->callback, CALLBACK_FENCE);
    ck_assert_uint_eq(rule->node, 1);
    ck_assert_uint_eq(rule->rank, 3);
    ck_assert_uint_eq(rule->step_count, 4);
    ck_assert_uint_eq(rule->steps[0].count, 2);
    ck_assert_double_eq_tol(rule->steps[1].chance, 0.125, 1e-12);
    ck_assert_int_eq(rule->steps[1].delay, 50000);
    ck_assert_str_eq(rule->steps[1].text, "delay( 50ms )");
    ck_assert_uint_eq(rule->steps[2].count, 1);
    ck_assert_uint_eq(rule->steps[3].count, STEP_FOREVER);
}
END_TEST

START_TEST(selectors_default_to_any)
{
    const struct rule *rule = parse("dmodex hang");

    ck_assert_int_eq(rule->callback, CALLBACK_DMODEX);
    ck_assert_uint_eq(rule->node, RULE_ANY);
    ck_assert_uint_eq(rule->rank, RULE_ANY);
}
END_TEST

START_TEST(every_callback_is_known_by_its_name)
{
    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        char *text = xasprintf("%s ok", callback_name(callback));

        ck_assert_int_eq(parse(text)->callback, callback);
        free(text);
    }
}
END_TEST

static const struct {
    const char *text;
    struct step step;
} actions[] = {
    {"fence ok", {.action = ACTION_OK}},
    {"fence delay(1.5s)", {.action = ACTION_DELAY, .delay = 1500000}},
    {"fence hold(a-b_c.1)", {.action = ACTION_HOLD, .hold = "a-b_c.1"}},
    {"fence error(PMIX_ERR_TIMEOUT)", {.action = ACTION_ERROR, .status = PMIX_ERR_TIMEOUT}},
    {"fence error(-4321)", {.action = ACTION_ERROR, .status = -4321}},
    {"fence refuse(PMIX_ERROR)", {.action = ACTION_REFUSE, .status = PMIX_ERROR}},
    {"fence inline", {.action = ACTION_INLINE}},
    {"fence done", {.action = ACTION_DONE}},
    {"fence hang", {.action = ACTION_HANG}},
    {"fence corrupt(truncate)", {.action = ACTION_CORRUPT, .damage = DAMAGE_TRUNCATE}},
    {"fence corrupt(flip)", {.action = ACTION_CORRUPT, .damage = DAMAGE_FLIP}},
    {"fence corrupt(empty)", {.action = ACTION_CORRUPT, .damage = DAMAGE_EMPTY}},
    {"fence node=0 absent", {.action = ACTION_ABSENT}},
    {"fence 100%crash", {.action = ACTION_CRASH}},
};

START_TEST(reads_an_action)
{
    const struct step *step = parse(actions[_i].text)->steps;
    const struct step *expected = &actions[_i].step;

    ck_assert_int_eq(step->action, expected->action);
    ck_assert_int_eq(step->delay, expected->delay);
    ck_assert_pstr_eq(step->hold, expected->hold);
    ck_assert_int_eq(step->status, expected->status);
    ck_assert_int_eq(step->damage, expected->damage);
}
END_TEST

static const struct {
    const char *text;
    const char *cause;
} refusals[] = {
    {" ", "it is empty"},
    {"fense ok", "bad rule 'fense ok': unknown callback 'fense'; did you mean 'fence'?"},
    {"fence", "an action is missing"},
    {"fence ok ->", "an action is missing"},
    {"fence -> ok", "an action is missing"},
    {"fence 2*", "an action is missing"},
    {"fence host=1 ok", "unknown selector 'host='"},
    {"fence node=1 node=2 ok", "node= is given twice"},
    {"fence node= ok", "node= needs a whole number, not ''"},
    {"fence rank=-1 ok", "rank= needs a whole number, not '-1'"},
    {"fence rank=4294967295 ok", "rank= needs a whole number"},
    {"fence hnag", "unknown action 'hnag'; did you mean 'hang'?"},
    {"fence ok hang", "unexpected 'hang' after ok; join steps with ->"},
    {"fence delay(1s) hang", "unexpected 'hang'; join steps with ->"},
    {"fence delay(1s", "')' is missing in 'delay(1s'"},
    {"fence hang(1s)", "hang takes no argument"},
    {"fence delay", "delay needs an argument, as in delay(50ms)"},
    {"fence hold()", "hold needs an argument"},
    {"fence delay(50)", "'50' needs a unit"},
    {"fence hold(a b)", "the name of a hold is up to 64 letters"},
    {"fence corrupt(shred)", "corrupt takes truncate, flip or empty, not 'shred'"},
    {"fence error(PMIX_ERR_TIMEOT)", "did you mean 'PMIX_ERR_TIMEOUT'?"},
    {"fence error(PMIX_SUCCESS)", "PMIX_SUCCESS is not an error"},
    {"fence error(7)", "7 is not an error"},
    {"fence refuse(PMIX_OPERATION_SUCCEEDED)", "is not an error; use ok or done"},
    {"fence 0*hang", "the count '0' is not a whole number from 1 up"},
    {"fence 1.5*hang", "the count '1.5'"},
    {"fence 4294967295*hang", "the count '4294967295'"},
    {"fence 0%hang", "the chance '0%' is not above 0 and at most 100"},
    {"fence 100.1%hang", "the chance '100.1%'"},
    {"fence 1e1%hang", "the chance '1e1%'"},
    {"fence %hang", "the chance '%'"},
    {"fence 2*50%hang", "unknown action '50%hang'"},
    {"abort ok -> corrupt(flip)", "corrupt does not apply to abort: its reply has no payload"},
    {"dmodex done", "done does not apply to direct_modex: its caller waits for data"},
    {"log refuse(PMIX_ERROR)", "refuse does not apply to log: the upcall returns no status"},
    {"iof_pull delay(1s)", "delay does not apply to iof_pull"},
    {"listener rank=0 ok", "rank= does not apply to listener"},
    {"fence 2*absent", "absent holds for a node's whole life"},
    {"fence 50%absent", "absent holds for a node's whole life"},
    {"fence rank=0 absent", "absent holds for a node's whole life"},
    {"fence ok -> absent", "absent holds for a node's whole life"},
};

START_TEST(refuses_with_the_cause)
{
    assert_refused(refusals[_i].text, refusals[_i].cause);
}
END_TEST

START_TEST(a_chain_has_up_to_64_steps)
{
    struct text text = {0};

    text_add(&text, "fence ok");
    for (int steps = 1; steps < 64; steps++)
        text_add(&text, " -> ok");
    ck_assert_uint_eq(parse(text.data)->step_count, 64);
    text_add(&text, " -> ok");
    assert_refused(text.data, "more than the limit of 64 steps");
    text_free(&text);
}
END_TEST

START_TEST(a_hold_name_has_up_to_64_characters)
{
    char *longest = xasprintf("fence hold(%064d)", 0);
    char *too_long = xasprintf("fence hold(%065d)", 0);

    ck_assert_uint_eq(strlen(parse(longest)->steps->hold), 64);
    assert_refused(too_long, "up to 64 letters");
    free(longest);
    free(too_long);
}
END_TEST

START_TEST(ok_fires_only_in_a_rule_of_nothing_else)
{
    const struct rule *rule = parse("fence 2*ok -> hang -> ok");

    ck_assert(!rule_step_fires(rule, 0));
    ck_assert(rule_step_fires(rule, 1));
    ck_assert(!rule_step_fires(rule, 2));
    ck_assert(rule_step_fires(parse("fence ok"), 0));
}
END_TEST

SUITE(rule_parser)
{
    tcase_add_checked_fixture(tests, NULL, free_list);
    tcase_add_test(tests, reads_selectors_and_a_chain);
    tcase_add_test(tests, selectors_default_to_any);
    tcase_add_test(tests, every_callback_is_known_by_its_name);
    ADD_TABLE_TEST(reads_an_action, actions);
    ADD_TABLE_TEST(refuses_with_the_cause, refusals);
    tcase_add_test(tests, a_chain_has_up_to_64_steps);
    tcase_add_test(tests, a_hold_name_has_up_to_64_characters);
    tcase_add_test(tests, ok_fires_only_in_a_rule_of_nothing_else);
}
