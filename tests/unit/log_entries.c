/* What the channels get of a log request. */
#include "host/state/log_entries.h"
#include "unit.h"
#include "wire/arguments.h"

/* A string if it has a text, and otherwise a number; 1 stands for true. */
struct item {
    const char *key;
    const char *text;
    int number;
};

static const struct {
    struct item data[3];
    struct item directives[3];
    int32_t status;
    const char *entries;
} requests[] = {
    {{{PMIX_LOG_STDOUT, "a", 0}, {"unknown", "b", 0}, {PMIX_LOG_SYSLOG, "c", 0}},
     .entries = "stdout a|syslog.err c"},
    {{{PMIX_LOG_LOCAL_SYSLOG, "a", 0}, {PMIX_LOG_SYSLOG_PRI, NULL, 4}},
     .entries = "local-syslog.warning a"},
    {{{PMIX_LOG_STDERR, "a", 0}, {PMIX_LOG_STDOUT, "b", 0}},
     {{PMIX_LOG_ONCE, NULL, 1}},
     .entries = "stderr a"},
    {{{"step", NULL, 3}},
     {{PMIX_LOG_JOB_RECORD, NULL, 1}, {PMIX_LOG_GLOBAL_DATASTORE, NULL, 1}},
     .entries = "job-record step=3|datastore step=3"},
    {{{PMIX_LOG_STDOUT, "<a&b>", 0}},
     {{PMIX_LOG_XML_OUTPUT, NULL, 1}, {PMIX_LOG_TIMESTAMP_OUTPUT, NULL, 1}},
     .entries = "stdout <stdout time=\"1970-01-01T00:01:00Z\">&lt;a&amp;b&gt;</stdout>"},
    {{{"unknown", "a", 0}}, .status = PMIX_ERR_NOT_SUPPORTED, .entries = ""},
    {{{PMIX_LOG_STDOUT, "a", 0}, {PMIX_LOG_STDERR, NULL, 1}},
     .status = PMIX_ERR_BAD_PARAM,
     .entries = ""},
    {{{PMIX_LOG_SYSLOG, "a", 0}}, {{PMIX_LOG_SYSLOG_PRI, NULL, -1}}, PMIX_ERR_BAD_PARAM, ""},
    {{{PMIX_LOG_STDOUT, "a", 0}}, {{PMIX_LOG_SOURCE, "me", 0}}, PMIX_ERR_BAD_PARAM, ""},
};

static struct words topics;

static void add_items(struct attrs *attrs, const struct item items[3])
{
    for (size_t i = 0; i < 3 && items[i].key; i++) {
        if (items[i].text)
            attrs_add_string(attrs, items[i].key, items[i].text);
        else if (items[i].number == 1)
            attrs_add_number(attrs, items[i].key, PMIX_BOOL, true);
        else
            attrs_add_number(attrs, items[i].key, PMIX_INT, items[i].number);
    }
}

/* Frees the data. */
static void assert_logged(struct attrs data, const struct item given[3], int32_t status,
                          const char *expected)
{
    struct attrs arguments = {0};
    struct attrs directives = {0};
    struct log_entries entries = {0};
    struct text text = {0};

    *attrs_add_array(&arguments, ARG_DATA, PMIX_INFO) = data;
    add_items(&directives, given);
    ck_assert_int_eq(log_entries_add(&entries, &arguments, &directives, 60, &topics), status);
    for (size_t i = 0; i < entries.count; i++)
        text_printf(&text, "%s%s %s", i ? "|" : "", entries.items[i].channel,
                    entries.items[i].text);
    ASSERT_TEXT(&text, expected);
    log_entries_truncate(&entries, 0);
    attrs_free(&arguments);
    attrs_free(&directives);
}

START_TEST(a_request_reaches_its_channels_or_none)
{
    struct attrs data = {0};

    add_items(&data, requests[_i].data);
    assert_logged(data, requests[_i].directives, requests[_i].status, requests[_i].entries);
}
END_TEST

START_TEST(mail_and_blobs_become_text)
{
    struct attrs data = {0};
    struct attrs *mail = attrs_add_array(&data, PMIX_LOG_EMAIL, PMIX_INFO);

    attrs_add_string(mail, PMIX_LOG_EMAIL_SUBJECT, "done");
    attrs_add_string(mail, PMIX_LOG_EMAIL_MSG, "all well");
    attrs_add_bytes(&data, PMIX_LOG_MSG, (struct bytes){"a\0b", 3});
    assert_logged(data, (struct item[3]){0}, PMIX_SUCCESS,
                  "email pmix.log.emsub=done pmix.log.emmsg=all well|blob a\\x00b");
}
END_TEST

START_TEST(a_topic_is_logged_once)
{
    static const char *const values[] = {"x", "y", "x"};

    for (size_t i = 0; i < COUNT_OF(values); i++) {
        struct attrs data = {0};

        attrs_add_string(&data, PMIX_LOG_STDERR, "help");
        assert_logged(data,
                      (struct item[3]){{PMIX_LOG_KEY, "file", 0}, {PMIX_LOG_VAL, values[i], 0}},
                      PMIX_SUCCESS, i < 2 ? "stderr help" : "");
    }
    words_free(&topics);
}
END_TEST

SUITE(log_entries)
{
    ADD_TABLE_TEST(a_request_reaches_its_channels_or_none, requests);
    tcase_add_test(tests, mail_and_blobs_become_text);
    tcase_add_test(tests, a_topic_is_logged_once);
}
