#include "unit.h"

#include "compare/comparison_document.h"
#include "compare/figures.h"
#include "compare/findings.h"
#include "compare/repeats.h"
#include "results/document.h"
#include "util/number.h"
#include "util/text.h"

#define PASS "'outcome':'pass'"
#define FAILS "'outcome':'fail'"
#define SKIP "'outcome':'skip','reason':'needs 2 nodes'"
#define LOST "'outcome':'skip','reason':'unsupported: it gave PMIX_ERR_NOT_SUPPORTED'"
#define BEYOND_US "'outcome':'skip','reason':'the harness cannot tell'"
#define CRASH "'outcome':'crash'"
#define BUNDLED ",'rerun':'harness run s/x'"
#define RATED(id, severity) \
    FAILS ",'verdict':'xfail','known_defect':{'id':'" id "','severity':'" severity "'}"
#define KNOWN FAILS ",'verdict':'xfail','known_defect':{'id':'d','summary':'bad'}"
#define RACE FAILS ",'verdict':'xfail','known_defect':{'id':'r','intermittent':true}"
#define CHECKS(a, b) ",'checks':[{'name':'c/a'," a "},{'name':'c/b'," b "}]"
#define PRINTS(line) PASS ",'library_errors':['" line "']"

/* Single quotes stand for double ones. */
static json_t *parse(const char *text)
{
    char *copy = xstrdup(text);

    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';

    json_t *value = json_loads(copy, 0, NULL);

    ck_assert_msg(value, "not JSON: %s", copy);
    free(copy);
    return value;
}

/* A run of the case s/x with these keys, or without it, beside one that always passes. */
static json_t *run_with(const char *keys)
{
    char *text = xasprintf("{'status':'pass','cases':[{'name':'s/steady'," PASS "}%s%s%s]}",
                           *keys ? ",{'name':'s/x'," : "", keys, *keys ? "}" : "");
    json_t *document = parse(text);

    free(text);
    return document;
}

static const struct {
    const char *runs[PAIRING_COUNT][7];
    const char *found;
    int code;
} outcomes[] = {
    {{{PASS}, {PASS}}, "", 0},
    {{{FAILS}, {KNOWN}}, "other", 0},
    {{{KNOWN}, {KNOWN}}, "", 0},
    {{{KNOWN}, {FAILS}}, "regression", 1},
    {{{KNOWN}, {CRASH}}, "regression", 1},
    {{{KNOWN}, {CRASH ",'verdict':'xfail','known_defect':{'id':'d'}"}}, "regression[d]", 1},
    {{{KNOWN}, {FAILS ",'failures':[{" FAILS "},{" CRASH "}]"}}, "regression", 1},
    {{{RATED("a", "minor")}, {RATED("b", "critical")}}, "regression[b]", 1},
    {{{RATED("a", "critical")}, {RATED("b", "minor")}}, "other", 0},
    {{{FAILS}, {FAILS}}, "unjudged", 3},
    {{{FAILS BUNDLED}, {FAILS BUNDLED}}, "unexplained", 0},
    {{{FAILS BUNDLED}, {CRASH BUNDLED}}, "regression", 1},
    {{{PASS}, {LOST}}, "regression", 1},
    {{{PASS}, {BEYOND_US}}, "unjudged", 3},
    {{{PASS}, {PASS}, {LOST}}, "regression", 1},
    {{{""}, {FAILS}}, "unjudged", 3},
    {{{PASS, PASS}, {FAILS, "'outcome':'crash'"}}, "regression", 1},
    {{{PASS}, {KNOWN}}, "regression[d]", 1},
    {{{PASS}, {"'outcome':'error'"}}, "regression", 1},
    {{{PASS}, {""}}, "regression", 1},
    {{{PASS}, {PASS}, {FAILS}}, "regression", 1},
    {{{PASS}, {KNOWN}, {KNOWN}}, "regression[d]", 1},
    {{{KNOWN}, {PASS}}, "fix[d]", 0},
    {{{FAILS}, {""}}, "vanished", 0},
    {{{PASS}, {SKIP}}, "skipped", 0},
    {{{SKIP}, {FAILS}}, "unjudged", 3},
    {{{""}, {PASS}}, "other", 0},
    {{{FAILS}, {"'outcome':'timeout'"}}, "regression", 1},
    {{{"'outcome':'error'"}, {"'outcome':'error'"}}, "unjudged", 3},
    {{{PASS, PASS}, {FAILS, PASS}}, "unjudged", 3},
    {{{PASS, FAILS}, {FAILS, PASS}}, "unstable", 0},
    {{{PASS, PASS, PASS, PASS, PASS, PASS}, {RACE, RACE, RACE, RACE, RACE, RACE}},
     "regression[r]",
     1},
    {{{PASS}, {RACE, RACE}}, "unstable[r]", 0},
    {{{RACE}, {PASS}}, "unstable[r]", 0},
    {{{PASS}, {FAILS ",'verdict':'flaky'"}}, "regression", 1},
    /* Checks */
    {{{KNOWN CHECKS(KNOWN, PASS)}, {FAILS CHECKS(PASS, FAILS)}}, "regression:c/b fix[d]:c/a", 1},
    {{{PASS CHECKS(PASS, PASS)}, {KNOWN CHECKS(PASS, KNOWN)}}, "regression[d]:c/b", 1},
    {{{PASS CHECKS(PASS, PASS)}, {FAILS CHECKS(PASS, PASS)}}, "regression", 1},
    {{{PASS CHECKS(PASS, PASS)}, {PASS CHECKS(PASS, SKIP)}}, "skipped:c/b", 0},
    {{{KNOWN CHECKS(KNOWN, PASS)}, {CRASH}}, "regression:c/a regression:c/b", 1},
    {{{KNOWN CHECKS(KNOWN, PASS)}, {LOST}}, "regression:c/b skipped:c/a", 1},
    {{{KNOWN CHECKS(FAILS, PASS)}, {KNOWN CHECKS(FAILS, PASS)}}, "", 0},
    {{{PASS ",'ending':'fail'" CHECKS(PASS, FAILS)}, {PASS CHECKS(FAILS, FAILS)}}, "", 0},
    /* Warnings */
    {{{PRINTS("E in file a/f.c at line 1")}, {PRINTS("E in file f.c at line 20")}}, "", 0},
    {{{PRINTS("E")}, {PRINTS("F"), PRINTS("F")}}, "warning", 0},
    {{{PASS}, {PRINTS("E")}, {PRINTS("E")}}, "warning", 0},
    {{{PASS}, {PRINTS("E"), PASS}}, "unstable", 0},
    {{{PASS, PRINTS("E")}, {PRINTS("E")}}, "", 0},
};

static void add_findings(struct text *text, const json_t *keys)
{
    const json_t *group;
    const json_t *item;
    size_t g;
    size_t i;

    json_array_foreach(json_object_get(keys, "findings"), g, group) {
        const json_t *defect = json_object_get(group, "known_defect");

        json_array_foreach(json_object_get(group, "cases"), i, item) {
            text_separate(text, " ");
            text_add(text, text_at(group, "kind"));
            if (defect)
                text_printf(text, "[%s]", text_at(defect, "id"));
            if (*text_at(item, "check"))
                text_printf(text, ":%s", text_at(item, "check"));
        }
    }
}

static void expect_conclusion(struct evidence *evidence, const char *found, int expected_code)
{
    struct text text = {0};
    int code = -1;
    json_t *keys = comparison_keys(evidence, findings_of(evidence), 0, &code);

    add_findings(&text, keys);
    ASSERT_TEXT(&text, found);
    ck_assert_int_eq(code, expected_code);
    ck_assert_int_eq(strncmp(text_at(keys, "verdict"), "SAFE", 4) == 0, code == 0);
    json_decref(keys);
    evidence_free(evidence);
}

static struct evidence evidence_of(const char *before, const char *after)
{
    struct evidence evidence = {0};

    observations_add(&evidence.of[PAIRING_OLD], run_with(before));
    observations_add(&evidence.of[PAIRING_NEW], run_with(after));
    return evidence;
}

START_TEST(compares_outcomes)
{
    struct evidence evidence = {0};

    for (enum pairing pairing = 0; pairing < PAIRING_COUNT; pairing++) {
        for (const char *const *run = outcomes[_i].runs[pairing]; *run; run++)
            observations_add(&evidence.of[pairing], run_with(*run));
    }
    expect_conclusion(&evidence, outcomes[_i].found, outcomes[_i].code);
}
END_TEST

START_TEST(results_from_before_defects_were_rated_get_todays_ratings)
{
    struct evidence evidence = evidence_of(KNOWN, RATED("b", "major"));

    evidence.defects = &(struct defect_list){
        .defects = &(struct defect){.id = "d", .severity = SEVERITY_MINOR}, .count = 1};
    expect_conclusion(&evidence, "regression[b]", 1);
}
END_TEST

START_TEST(a_warning_of_old_clients_stands_apart)
{
    struct evidence evidence = evidence_of(PASS, PRINTS("E"));

    observations_add(&evidence.of[PAIRING_OLD_CLIENTS],
                     parse("{'status':'pass','cases':[{'name':'s/steady'," PRINTS("E") "}]}"));

    json_t *findings = findings_of(&evidence);

    ck_assert_uint_eq(json_array_size(findings), 2);
    json_decref(findings);
    evidence_free(&evidence);
}
END_TEST

START_TEST(cases_that_a_broken_run_lacks_have_not_vanished)
{
    struct evidence evidence = evidence_of(PASS, "");

    json_object_set_new(evidence.of[PAIRING_NEW].document, "status", json_string("interrupted"));
    expect_conclusion(&evidence, "", 3);
}
END_TEST

static const struct {
    const char *pattern;
    bool covers;
} acceptances[] = {{"d", true}, {"s/x", true},  {"s/*", true},
                   {"s", true}, {"s/y", false}, {"bad", false}};

START_TEST(accepts_a_case_or_a_defect)
{
    struct evidence evidence = evidence_of(PASS, KNOWN);
    struct acceptances accepted = {0};
    const bool covers = acceptances[_i].covers;

    acceptances_add(&accepted, acceptances[_i].pattern, "");
    evidence.accepted = &accepted;
    expect_conclusion(&evidence, covers ? "accepted[d]" : "regression[d]", !covers);
    acceptances_free(&accepted);
}
END_TEST

#define ON(number) ",'server_pmix':{'version':'" number "'},'client_pmix':{'version':'" number "'}"

/* The defects d and r are listed for 6.1.0 alone. */
static const struct {
    const char *before;
    const char *after;
    uint32_t rounds;
} repeats[] = {
    {PASS, PASS, 0},
    {PASS, FAILS, 3},
    {PASS, "'outcome':'timeout'", 2},
    {FAILS, PASS, 1},
    {PASS, RACE, 5},
    {PASS, "", 0},
    {RACE, PASS, 0},
    {SKIP, PASS, 0},
    {PASS, KNOWN, 1},
    {PASS ON("6.0.0"), KNOWN ON("6.1.0"), 0},
    {PASS ON("6.1.0"), KNOWN ON("6.1.0"), 1},
    {KNOWN ON("6.1.0"), PASS ON("7.0.0"), 0},
    {KNOWN ON("6.1.0"), PASS ON("6.1.0"), 1},
    {PASS ON("6.0.0"), RACE ON("6.1.0"), 5},
    {PASS ON("6.0.0"), FAILS ON("6.1.0"), 3},
};

START_TEST(repeats_what_differs)
{
    struct version_range range = {VERSION_NUMBER(6, 1, 0), VERSION_NUMBER(6, 1, 0)};
    const struct versions listed_in = {.ranges = &range, .count = 1};
    struct defect listed[] = {{.id = "d", .versions = listed_in},
                              {.id = "r", .versions = listed_in, .is_intermittent = true}};
    const struct defect_list defects = {.defects = listed, .count = COUNT_OF(listed)};
    struct evidence evidence = evidence_of(repeats[_i].before, repeats[_i].after);

    evidence.defects = &defects;

    json_t *findings = findings_of(&evidence);

    for (uint32_t round = 1; round < 8; round++) {
        for (enum pairing pairing = 0; pairing < PAIRING_COUNT; pairing++) {
            json_t *names = cases_to_repeat(findings, &evidence, pairing, round);

            ck_assert_uint_eq(json_object_size(names),
                              round <= repeats[_i].rounds && pairing != PAIRING_OLD_CLIENTS);
            json_decref(names);
        }
    }
    json_decref(findings);
    evidence_free(&evidence);
}
END_TEST

static const struct {
    double rounds[2][TIMED_ROUNDS]; /* up to the first 0 */
    const char *change;
} timings[] = {
    {{{10, 11, 10, 12, 10}, {20, 21, 19, 25, 20}}, "higher"},
    {{{20, 21, 19, 25, 20}, {10, 11, 10, 12, 10}}, "lower"},
    {{{10, 11, 10, 19, 10}, {20, 21, 19, 25, 20}}, "none"}, /* the rounds overlap */
    {{{10, 10, 10, 10, 10}, {12, 12, 12, 12, 12}}, "none"}, /* too small to matter */
    {{{10, 10}, {90, 90}}, "unjudged"},
};

START_TEST(flags_a_timing_only_beyond_the_noise)
{
    struct evidence evidence = {0};

    for (enum pairing side = PAIRING_OLD; side <= PAIRING_NEW; side++) {
        for (size_t i = 0; i < TIMED_ROUNDS && timings[_i].rounds[side][i] > 0; i++) {
            char *keys =
                xasprintf(PASS ",'timings':{'get':{'median':%g}}", timings[_i].rounds[side][i]);
            json_t *document = run_with(keys);

            entries_add(&evidence.of[side].timed, document);
            observations_add(&evidence.of[side], document);
            free(keys);
        }
    }

    json_t *rows = timings_compared(&evidence);

    ck_assert_str_eq(text_at(json_object_get(json_array_get(rows, 0), "median"), "change"),
                     timings[_i].change);
    json_decref(rows);
    expect_conclusion(&evidence, "", 0);
}
END_TEST

#define GROWS(rate, noise) \
    PASS ",'usage':{'growth':{'memory_kib':" #rate "},'noise':{'memory_kib':" #noise "}}"

static const struct {
    const char *runs[2];
    const char *change; /* "" for no row */
} growths[] = {
    {{GROWS(0, 1), GROWS(64, 2)}, "higher"}, {{GROWS(64, 2), GROWS(-3, 1)}, "lower"},
    {{GROWS(64, 2), GROWS(66, 2)}, "none"},  {{GROWS(40, 30), GROWS(80, 30)}, "none"},
    {{GROWS(0, 1), GROWS(8, 9)}, ""},        {{GROWS(0, 0), GROWS(0.2, 0)}, ""},
};

START_TEST(flags_growth_only_beyond_the_noise)
{
    struct evidence evidence = evidence_of(growths[_i].runs[0], growths[_i].runs[1]);

    for (enum pairing side = PAIRING_OLD; side <= PAIRING_NEW; side++)
        observations_add(&evidence.of[side], run_with(growths[_i].runs[side]));

    json_t *rows = growth_compared(&evidence);

    ck_assert_str_eq(text_at(json_object_get(json_array_get(rows, 0), "per_cycle"), "change"),
                     growths[_i].change);
    json_decref(rows);
    expect_conclusion(&evidence, "", 0);
}
END_TEST

SUITE(comparison)
{
    ADD_TABLE_TEST(compares_outcomes, outcomes);
    tcase_add_test(tests, results_from_before_defects_were_rated_get_todays_ratings);
    tcase_add_test(tests, a_warning_of_old_clients_stands_apart);
    tcase_add_test(tests, cases_that_a_broken_run_lacks_have_not_vanished);
    ADD_TABLE_TEST(accepts_a_case_or_a_defect, acceptances);
    ADD_TABLE_TEST(repeats_what_differs, repeats);
    ADD_TABLE_TEST(flags_a_timing_only_beyond_the_noise, timings);
    ADD_TABLE_TEST(flags_growth_only_beyond_the_noise, growths);
}
