#include "unit.h"

#include "rule/damage.h"
#include "value/attr_pmix.h"
#include "value/describe.h"
#include "wire/frame.h"

#include <event2/buffer.h>

#define SAMPLE_TEXT                                                                              \
    "n=-7 s=\"tea\" null=NULL b=3B p=job:2 list=[\"a\",\"b\"] nested={wide=4294967295 ok=true} " \
    "env={name=\"PATH\" value=\"/x\" separator=58}"

static struct text seen;

static struct attrs attrs;

static void make_sample(void)
{
    attrs_add_number(&attrs, "n", PMIX_INT8, -7);
    attrs_add_string(&attrs, "s", "tea");
    attrs_add_string(&attrs, "null", NULL);
    attrs_add_bytes(&attrs, "b", (struct bytes){"a\0b", 3});
    attrs_add_proc(&attrs, "p", "job", 2);
    attrs_add_strings(&attrs, "list", (char *const[]){"a", "b", NULL});

    struct attrs *inner = attrs_add_array(&attrs, "nested", PMIX_INFO);

    attrs_add_number(inner, "wide", PMIX_UINT32, UINT32_MAX);
    attrs_add_number(inner, "ok", PMIX_BOOL, true);
    inner = &attrs_add(&attrs, "env", PMIX_ENVAR)->items;
    attrs_add_string(inner, MEMBER_NAME, "PATH");
    attrs_add_string(inner, MEMBER_VALUE, "/x");
    attrs_add_number(inner, MEMBER_SEPARATOR, PMIX_BYTE, ':');
}

static void free_sample(void)
{
    attrs_free(&attrs);
}

static void note_arguments(void *text, const struct message *message)
{
    text_add_attrs(text, &message->command.arguments);
}

START_TEST(survive_a_frame)
{
    struct evbuffer *stream = evbuffer_new();

    frame_write(stream, &(struct message){.type = MSG_NODE_COMMAND, .command = {"name", attrs}});
    ck_assert_int_eq(frame_read(stream, note_arguments, &seen), FRAME_DELIVERED);
    evbuffer_free(stream);
    ASSERT_TEXT(&seen, SAMPLE_TEXT);
}
END_TEST

START_TEST(survive_the_librarys_form)
{
    struct info_list info = {0};
    struct attrs back = {0};

    info_add_attrs(&info, &attrs);
    ck_assert_int_eq(info.status, PMIX_SUCCESS);
    ck_assert_int_eq((int)info.items[0].value.data.int8, -7);
    ck_assert_str_eq(info.items[4].value.data.proc->nspace, "job");
    attrs_add_all_info(&back, info.items, info.count);
    info_list_free(&info);
    text_add_attrs(&seen, &back);
    attrs_free(&back);
    ASSERT_TEXT(&seen, SAMPLE_TEXT);
}
END_TEST

START_TEST(give_nothing_for_another_type)
{
    ck_assert_int_eq(attrs_number(&attrs, "s", 99), 99);
    ck_assert_ptr_null(attrs_string(&attrs, "b"));
    ck_assert(!attrs_flag(&attrs, "n"));
    ck_assert_uint_eq(attrs_items(&attrs, "missing")->count, 0);
}
END_TEST

START_TEST(name_a_required_one_that_is_not_honoured)
{
    static const char *const honoured[] = {"n", NULL};

    attrs.items[0].flags = PMIX_INFO_REQD;
    attrs.items[1].flags = PMIX_INFO_REQD | PMIX_INFO_REQD_PROCESSED;
    ck_assert_ptr_null(attrs_unmet(&attrs, honoured));
    attrs.items[3].flags = PMIX_INFO_REQD;
    ck_assert_str_eq(attrs_unmet(&attrs, honoured)->key, "b");
}
END_TEST

START_TEST(are_damaged_as_the_rule_says)
{
    damage_results(DAMAGE_TRUNCATE, 0, &attrs);
    damage_results(DAMAGE_FLIP, 0, &attrs);
    text_add_attrs(&seen, &attrs);
    ASSERT_TEXT(&seen, "n=-8 s=\"tea\" null=NULL b=3B");
    damage_results(DAMAGE_EMPTY, 0, &attrs);
    ck_assert_uint_eq(attrs.count, 0);
}
END_TEST

SUITE(attrs)
{
    tcase_add_checked_fixture(tests, make_sample, free_sample);
    tcase_add_test(tests, survive_a_frame);
    tcase_add_test(tests, survive_the_librarys_form);
    tcase_add_test(tests, give_nothing_for_another_type);
    tcase_add_test(tests, name_a_required_one_that_is_not_honoured);
    tcase_add_test(tests, are_damaged_as_the_rule_says);
}
