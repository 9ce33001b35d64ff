#include "compare/upgrade_verdict.h"

#include "results/change.h"
#include "results/document.h"
#include "util/exit_code.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 5 };

/* The keys of `names`: `a, b, c and 7 more`. */
static void add_names(struct text *text, json_t *names)
{
    const json_t *ignored;
    const char *name;
    size_t count = 0;

    json_object_foreach(names, name, ignored) {
        if (count++ < MOST_NAMED)
            text_printf(text, "%s%s", count > 1 ? ", " : "", name);
    }
    if (count > MOST_NAMED)
        text_printf(text, " and %zu more", count - MOST_NAMED);
}

static bool has_run(const json_t *entry)
{
    return entry && !is(entry, "outcome", "skip");
}

/* The cases that ran on both sides, or that OLD was spared because they passed on NEW, as the keys
 * of a new object. */
static json_t *compared_cases(const struct evidence *evidence)
{
    json_t *names = json_object();
    const json_t *entries;
    const char *name;

    json_object_foreach(evidence->of[PAIRING_OLD].entries, name, entries) {
        if (has_run(json_array_get(entries, 0)) &&
            has_run(observations_first(&evidence->of[PAIRING_NEW], name)))
            put_at(names, name, json_true());
    }
    json_object_foreach(evidence->of[PAIRING_OLD].is_partial ? evidence->of[PAIRING_NEW].entries
                                                             : NULL,
                        name, entries) {
        if (is(json_array_get(entries, 0), "outcome", "pass"))
            put_at(names, name, json_true());
    }
    return names;
}

bool sides_are_one_file(const struct evidence *evidence)
{
    return evidence->shared_file &&
           strcmp(evidence->of[PAIRING_OLD].name, evidence->of[PAIRING_NEW].name) != 0;
}

/* Why the two sides cannot be held against each other at all. */
static void add_mismatch(struct text *doubts, const struct evidence *evidence)
{
    const struct observations *of = evidence->of;
    const bool was_launched = json_object_get(of[PAIRING_OLD].document, "launcher") != NULL;
    const bool is_launched = json_object_get(of[PAIRING_NEW].document, "launcher") != NULL;

    const bool was_imitated = json_object_get(of[PAIRING_OLD].document, "imitation") != NULL;
    const bool is_imitated = json_object_get(of[PAIRING_NEW].document, "imitation") != NULL;

    if (sides_are_one_file(evidence))
        text_printf(doubts, "%s and %s load the same file, %s", of[PAIRING_OLD].name,
                    of[PAIRING_NEW].name, evidence->shared_file);
    else if (was_launched != is_launched && of[PAIRING_OLD].document && of[PAIRING_NEW].document)
        text_printf(doubts, "%s ran under a launcher, and %s on the harness's own host",
                    was_launched ? "OLD" : "NEW", was_launched ? "NEW" : "OLD");
    else if (was_imitated != is_imitated && of[PAIRING_OLD].document && of[PAIRING_NEW].document)
        text_printf(doubts, "only %s ran under an imitated host", was_imitated ? "OLD" : "NEW");
}

/* The message of the run's first error or, if no case ran, its last warning. */
static const char *cause_of_error(const json_t *document)
{
    const json_t *warnings = json_object_get(document, "warnings");
    const json_t *cases = json_object_get(document, "cases");
    const json_t *entry;
    size_t index;

    json_array_foreach(cases, index, entry) {
        if (is(entry, "verdict", "error"))
            return text_at(json_array_get(json_object_get(entry, "failures"), 0), "message");
    }
    return json_array_size(cases)
               ? ""
               : text_of(json_array_get(warnings, json_array_size(warnings) - 1));
}

static void add_faults_of_run(struct text *doubts, const struct observations *side, const char *run)
{
    const json_t *rule;
    size_t index;

    if (is(side->document, "status", "error")) {
        const char *cause = cause_of_error(side->document);

        text_separate(doubts, "; ");
        text_printf(doubts, "%s met errors of the harness or its input%s%s", run,
                    *cause ? ": " : "", cause);
    } else if (!observations_are_whole(side)) {
        text_separate(doubts, "; ");
        text_printf(doubts, "%s did not finish", run);
    } else if (json_object_get(side->document, "selected")) {
        json_array_foreach(json_object_get(side->document, "rules"), index, rule) {
            if (number_at(rule, "fired"))
                continue;
            text_separate(doubts, "; ");
            text_printf(doubts, "the rule '%s' never fired in %s", text_at(rule, "rule"), run);
        }
    }
}

static void add_unjudged(struct text *doubts, const json_t *keys)
{
    const json_t *group;
    const json_t *item;
    size_t g;
    size_t i;

    json_array_foreach(json_object_get(keys, "findings"), g, group) {
        json_t *names = json_object();

        json_array_foreach(
            finding_counts_as(group, CHANGE_UNJUDGED) ? json_object_get(group, "cases") : NULL, i,
            item)
            put_at(names, text_at(item, "name"), json_true());
        if (json_object_size(names)) {
            text_separate(doubts, "; ");
            add_names(doubts, names);
            text_printf(doubts, ": %s", text_at(group, "title"));
        }
        json_decref(names);
    }
}

static bool has_any_pass(const struct observations *side)
{
    const json_t *entries;
    const char *name;

    json_object_foreach(side->entries, name, entries) {
        if (entry_has_a_pass(json_array_get(entries, 0)))
            return true;
    }
    return false;
}

static void add_cases_not_started(struct text *doubts, const struct observations *side,
                                  const char *run)
{
    const json_t *entry;
    size_t index;
    size_t count = 0;

    json_array_foreach(json_object_get(side->document, "cases"), index, entry)
        count += case_could_not_start(entry);
    if (count) {
        text_separate(doubts, "; ");
        text_printf(doubts, "no job starts on %s", run);
    }
}

static void add_programs_not_run(struct text *doubts, const struct evidence *evidence)
{
    const struct words *programs = &evidence->site.programs;
    json_t *names = json_object();

    for (size_t i = 0; i < programs->count; i++) {
        if (!has_run(observations_first(&evidence->of[PAIRING_NEW], programs->items[i])))
            json_object_set_new(names, programs->items[i], json_true());
    }
    if (json_object_size(names)) {
        text_separate(doubts, "; ");
        add_names(doubts, names);
        text_add(doubts, " did not run on NEW");
    }
    json_decref(names);
}

/* The reasons why a lack of regressions would prove nothing. */
static void add_doubts(struct text *doubts, const json_t *keys, const struct evidence *evidence,
                       json_t *compared)
{
    static const char *const runs[] = {"the run of OLD", "the run of NEW",
                                       "the run of old clients"};

    for (enum pairing pairing = 0; pairing < PAIRING_COUNT; pairing++) {
        if (pairing != PAIRING_OLD_CLIENTS || evidence->of[pairing].document)
            add_faults_of_run(doubts, &evidence->of[pairing], runs[pairing]);
    }
    add_cases_not_started(doubts, &evidence->of[PAIRING_OLD], "OLD");
    add_cases_not_started(doubts, &evidence->of[PAIRING_NEW], "NEW");
    if (!doubts->length)
        add_cases_not_started(doubts, &evidence->of[PAIRING_OLD_CLIENTS], "NEW with old clients");
    add_programs_not_run(doubts, evidence);
    /* What OLD was spared has passed on NEW. */
    const struct observations *baseline =
        &evidence
             ->of[evidence->of[PAIRING_OLD].is_partial && has_any_pass(&evidence->of[PAIRING_NEW])
                      ? PAIRING_NEW
                      : PAIRING_OLD];

    if (json_object_size(compared) && !has_any_pass(baseline)) {
        text_separate(doubts, "; ");
        text_add(doubts, "nothing passed on OLD, in ");
        add_names(doubts, compared);
    } else {
        add_unjudged(doubts, keys);
    }
}

static void add_remarks(struct text *text, const json_t *keys)
{
    static const struct {
        enum change change;
        bool counts_cases;
        const char *noun;
        const char *rest;
    } remarks[] = {
        {CHANGE_ACCEPTED, false, "accepted regression", ""},
        {CHANGE_FIX, false, "fixed defect", ""},
        {CHANGE_WARNING, false, "new warning", ""},
        {CHANGE_SKIPPED, true, "case", " now skipped"},
        {CHANGE_UNSTABLE, true, "unstable case", ""},
        {CHANGE_UNEXPLAINED, true, "case", " failing on both sides with no known defect"},
    };

    const size_t elsewhere = count_impact(keys, IMPACT_ELSEWHERE);

    if (elsewhere)
        text_printf(text, "; %zu regression%s elsewhere", elsewhere, plural(elsewhere));
    for (size_t i = 0; i < COUNT_OF(remarks); i++) {
        const struct change_count counts = count_change(keys, remarks[i].change);
        const size_t count = remarks[i].counts_cases ? counts.cases : counts.groups;

        if (count)
            text_printf(text, "; %zu %s%s%s", count, remarks[i].noun, plural(count),
                        remarks[i].rest);
    }
}

/* A saved side loads nothing, so only its path and version can suggest that nothing was upgraded.
 */
static void add_sameness(struct text *text, const struct evidence *evidence)
{
    const json_t *old = json_object_get(evidence->of[PAIRING_OLD].document, "server_pmix");
    const json_t *new = json_object_get(evidence->of[PAIRING_NEW].document, "server_pmix");

    if (*text_at(old, "path") && json_equal(old, new) &&
        !json_object_get(evidence->of[PAIRING_NEW].document, "launcher"))
        text_printf(text, "; both sides ran %s", text_at(old, "path"));
}

static void add_scope(struct text *text, const struct evidence *evidence)
{
    const struct words *selectors = &evidence->selectors;
    json_t *suites = json_object();
    const json_t *ignored;
    const char *name;
    bool is_partial = selectors->count && !words_contain(selectors, "*");

    json_object_foreach(is_partial ? NULL : evidence->of[PAIRING_NEW].entries, name, ignored) {
        char *suite = must_have(strndup(name, strcspn(name, "/")));

        if (evidence->of[PAIRING_OLD].is_partial ||
            observations_first(&evidence->of[PAIRING_OLD], name))
            put_at(suites, suite, json_true());
        free(suite);
    }
    for (size_t i = 0; is_partial && i < selectors->count; i++)
        json_object_set_new(suites, selectors->items[i], json_true());
    for (size_t i = 0; i < evidence->bundled_suites.count; i++)
        is_partial |= !json_object_get(suites, evidence->bundled_suites.items[i]);
    if (is_partial && json_object_size(suites)) {
        text_add(text, "; scope: only ");
        add_names(text, suites);
    }
    json_decref(suites);
}

static int judge_evidence(struct text *verdict, const json_t *keys, const struct evidence *evidence)
{
    const struct change_count regressions = count_change(keys, CHANGE_REGRESSION);
    json_t *compared = compared_cases(evidence);
    const size_t count = json_object_size(compared);
    char *upgrade = upgrade_title_of(keys);
    const char *whose = evidence->site.operands ? " for your programs" : "";
    struct text doubts = {0};
    int code = EXIT_AS_EXPECTED;

    add_doubts(&doubts, keys, evidence, compared);
    if (regressions.groups) {
        text_printf(verdict, "NOT SAFE: %zu regression%s%s in %zu case%s from %s%s%s",
                    regressions.groups, plural(regressions.groups), whose, regressions.cases,
                    plural(regressions.cases), upgrade, doubts.length ? "; " : "",
                    text_string(&doubts));
        code = EXIT_TEST_FAILED;
    } else if (doubts.length || !count) {
        text_printf(verdict, "NO VERDICT: %s; from %s",
                    doubts.length ? text_string(&doubts) : "no case ran on both sides", upgrade);
        code = doubts.length ? EXIT_HARNESS : EXIT_ALL_SKIPPED;
    } else {
        text_printf(verdict, "SAFE: no %sregression%s in %zu case%s from %s",
                    count_change(keys, CHANGE_ACCEPTED).groups ? "unaccepted " : "", whose, count,
                    plural(count), upgrade);
    }
    add_remarks(verdict, keys);
    add_sameness(verdict, evidence);
    add_scope(verdict, evidence);
    text_free(&doubts);
    free(upgrade);
    json_decref(compared);
    return code;
}

int upgrade_verdict(struct text *verdict, const json_t *keys, const struct evidence *evidence,
                    int broke_off)
{
    struct text mismatch = {0};

    if (broke_off) {
        text_printf(verdict, "NO VERDICT: the comparison %s",
                    broke_off > EXIT_SIGNAL_BASE ? "was interrupted" : "did not finish");
        return broke_off;
    }
    add_mismatch(&mismatch, evidence);
    if (!mismatch.length)
        return judge_evidence(verdict, keys, evidence);
    text_printf(verdict, "NO VERDICT: %s", text_string(&mismatch));
    text_free(&mismatch);
    return EXIT_HARNESS;
}
