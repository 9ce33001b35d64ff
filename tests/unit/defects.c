#include "unit.h"

#include "catalog/defects.h"
#include "util/files.h"

#include <sys/mman.h>
#include <unistd.h>

static const char *const entry[] = {
    "- id: lost",
    "  summary: data is lost",
    "  cases: [fence/timeout, 'kv/*']",
    "  side: server",
    "  versions: [4.2.0 to 4.2.9, 5.0.6, 6.1.0 on]",
    "  outcome: [fail, crash]",
    "  signature: 'got (0|1)$'",
    "  evidence: a commit",
};

enum line { UNCHANGED, ID, SUMMARY, CASES, SIDE, VERSIONS, OUTCOME, SIGNATURE, EVIDENCE, EXTRA };

static struct defect_list list;
static struct error error;

static void free_list(void)
{
    defects_free(&list);
}

static bool load(const char *contents)
{
    const int fd = memfd_create("defects", 0);
    char *path = xasprintf("/proc/self/fd/%d", fd);

    ck_assert(write_all(fd, contents, strlen(contents)));

    const bool loaded = defects_load(&list, path, &error);

    if (!loaded)
        ASSERT_CONTAINS(error.text, path);
    close(fd);
    free(path);
    return loaded;
}

/* Loads the entry with one line replaced or added. */
static bool load_with(enum line changed, const char *replacement)
{
    struct text contents = {0};

    for (enum line line = ID; line <= EXTRA; line++)
        text_printf(&contents, "%s\n",
                    line == changed ? replacement
                    : line == EXTRA ? ""
                                    : entry[line - ID]);

    const bool loaded = load(contents.data);

    text_free(&contents);
    return loaded;
}

static const struct defect_query affected = {"fence/timeout", "5.0.6", "5.0.6"};

START_TEST(reads_an_entry)
{
    ck_assert(load_with(UNCHANGED, ""));
    ck_assert_uint_eq(list.count, 1);
    ck_assert_str_eq(list.defects->id, "lost");
    ck_assert_str_eq(list.defects->summary, "data is lost");
    ck_assert_str_eq(list.defects->evidence, "a commit");
    ck_assert(!list.defects->spoils_job && !list.defects->is_conditional);
}
END_TEST

START_TEST(reads_spoils_job)
{
    ck_assert(load_with(EXTRA, "  spoils-job: the server stops"));
    ck_assert(list.defects->spoils_job);
}
END_TEST

START_TEST(reads_a_file_as_windows_saves_it)
{
    ck_assert(load("\ufeff- id: a\r\n  summary: b\r\n  cases: '*'\r\n  side: either\r\n"
                   "  versions: 5.0.6\r\n  outcome: fail\r\n  signature: c$\r\n  evidence: d"));
    ck_assert_ptr_nonnull(defects_explain(&list, affected, OUTCOME_FAIL, "c"));
}
END_TEST

START_TEST(a_file_may_be_empty_but_must_be_a_list)
{
    ck_assert(load("# none\n"));
    ck_assert_uint_eq(list.count, 0);
    ck_assert(!load("\nid: lost\n"));
    ASSERT_CONTAINS(error.text, ":2: expected a list of defects");
    ck_assert(!defects_load(&list, "/dev/null/defects.yaml", &error));
    ASSERT_CONTAINS(error.text, "cannot read /dev/null/defects.yaml");
}
END_TEST

static const struct {
    enum line line;
    const char *text;
    const char *cause;
} refusals[] = {
    {SUMMARY, "", ":1: 'summary' is missing"},
    {SUMMARY, "  summary:", ":2: 'summary' needs a text"},
    {SUMMARY, "  summary: a: b", ":2: mapping values are not allowed"},
    {SUMMARY, "  sumary: a", ":2: unknown key 'sumary'; did you mean 'summary'?"},
    {SUMMARY, "  summary: caf\xe9 au lait", ":2: invalid"},
    {CASES, "  cases: []", ":3: 'cases' is an empty list"},
    {CASES, "  cases: [a, [b]]", ":3: 'cases' needs a text"},
    {SIDE, "  side: both", ":4: side is server, client or either, not 'both'"},
    {VERSIONS, "  versions: 5.0", ":5: '5.0' is not of the form"},
    {VERSIONS, "  versions: 5.0.8 to 5.0.6", ":5: '5.0.8 to 5.0.6' is not of the form"},
    {VERSIONS, "  versions: 5.0.6 to", ":5: '5.0.6 to' is not of the form"},
    {VERSIONS, "  versions: 5.0.6, 5.0.8", ":5: '5.0.6, 5.0.8' is not of the form"},
    {OUTCOME, "  outcome: pass", ":6: outcome is fail, timeout, crash or error, not 'pass'"},
    {OUTCOME, "  outcome: [fail, hang]",
     ":6: outcome is fail, timeout, crash or error, not 'hang'"},
    {SIGNATURE, "  signature: '('", ":7: bad signature"},
    {EVIDENCE, "", ":1: 'evidence' is missing"},
    {EXTRA, "  side: client", ":9: 'side' is given twice"},
    {EXTRA, "- just words", ":9: expected lines of the form 'key: value'"},
    {EXTRA, "- id: lost", ":9: the id 'lost' is taken"},
    {EXTRA, "  only-when:", ":9: 'only-when' needs a text"},
    {EXTRA, "  spoils-job: false", ":9: 'spoils-job' takes a reason"},
    {EXTRA, "---\n- id: another", ":9: a second YAML document"},
};

START_TEST(refuses_with_the_line_and_the_cause)
{
    ck_assert_msg(!load_with(refusals[_i].line, refusals[_i].text), "accepted, not %s",
                  refusals[_i].cause);
    ASSERT_CONTAINS(error.text, refusals[_i].cause);
}
END_TEST

static const struct {
    const char *side;
    struct defect_query query;
    bool applies;
} queries[] = {
    {"  side: server", {"fence/timeout", "4.2.0", NULL}, true},
    {"  side: server", {"kv/regex", "4.2.9rc1", NULL}, true},
    {"  side: server", {"kv/regex", "5.0.6", NULL}, true},
    {"  side: server", {"kv/regex", "12.0.0", NULL}, true},
    {"  side: server", {"kv/regex", "4.1.9", NULL}, false},
    {"  side: server", {"kv/regex", "4.2.10", NULL}, false},
    {"  side: server", {"kv/regex", "5.0.7", "5.0.6"}, false},
    {"  side: server", {"fence/timeout-2", "5.0.6", NULL}, false},
    {"  side: client", {"kv/regex", "5.0.7", "5.0.6"}, true},
    {"  side: client", {"kv/regex", "5.0.6", NULL}, false},
    {"  side: either", {"kv/regex", "5.0.6", "5.0.7"}, true},
    {"  side: either", {"kv/regex", "5.0.7", "5.0.6"}, true},
    {"  side: either", {"kv/regex", "5.0.7", "unknown"}, false},
};

START_TEST(applies_by_case_side_and_version)
{
    const struct defect_query query = queries[_i].query;

    ck_assert(load_with(SIDE, queries[_i].side));

    const struct defect *expected = queries[_i].applies ? list.defects : NULL;

    ck_assert_ptr_eq(defects_predict(&list, query), expected);
    ck_assert_ptr_eq(defects_explain(&list, query, OUTCOME_FAIL, "got 0"), expected);
}
END_TEST

START_TEST(explains_only_its_own_failure)
{
    ck_assert(load_with(UNCHANGED, ""));
    ck_assert_ptr_nonnull(defects_explain(&list, affected, OUTCOME_CRASH, "expected 2; got 1"));
    ck_assert_ptr_null(defects_explain(&list, affected, OUTCOME_CRASH, "expected 2; got 10"));
    ck_assert_ptr_null(defects_explain(&list, affected, OUTCOME_TIMEOUT, "expected 2; got 1"));
    ck_assert(!defects_predict_hang(&list, affected));
}
END_TEST

START_TEST(a_conditional_defect_explains_but_does_not_predict)
{
    ck_assert(load_with(EXTRA, "  only-when: two ranks share a node"));
    ck_assert_ptr_nonnull(defects_explain(&list, affected, OUTCOME_FAIL, "got 1"));
    ck_assert_ptr_null(defects_predict(&list, affected));
}
END_TEST

START_TEST(predicts_a_hang)
{
    ck_assert(load_with(OUTCOME, "  outcome: timeout"));
    ck_assert(defects_predict_hang(&list, affected));
    ck_assert(!defects_predict_hang(&list, (struct defect_query){"fence/timeout", "5.0.7", NULL}));
}
END_TEST

SUITE(defects)
{
    tcase_add_checked_fixture(tests, NULL, free_list);
    tcase_add_test(tests, reads_an_entry);
    tcase_add_test(tests, reads_spoils_job);
    tcase_add_test(tests, reads_a_file_as_windows_saves_it);
    tcase_add_test(tests, a_file_may_be_empty_but_must_be_a_list);
    ADD_TABLE_TEST(refuses_with_the_line_and_the_cause, refusals);
    ADD_TABLE_TEST(applies_by_case_side_and_version, queries);
    tcase_add_test(tests, explains_only_its_own_failure);
    tcase_add_test(tests, a_conditional_defect_explains_but_does_not_predict);
    tcase_add_test(tests, predicts_a_hang);
}
