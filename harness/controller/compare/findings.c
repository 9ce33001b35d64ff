#include "compare/findings.h"

#include "compare/fault_changes.h"
#include "compare/impact.h"
#include "compare/library_warnings.h"
#include "compare/scatter.h"
#include "results/document.h"
#include "results/results_file.h"
#include "util/text.h"

#include <string.h>

/* The title omits rank and node, so that cases that fail alike are grouped together. */
static void add_failure_title(struct text *title, const json_t *entry)
{
    const json_t *failure;
    size_t index;

    json_array_foreach(json_object_get(entry, "failures"), index, failure) {
        if (json_object_get(failure, "known_defect"))
            continue;
        /* A timeout's message says how long the harness waited, which is never the same. */
        if (is(failure, "outcome", "timeout")) {
            text_add(title, "a hang that no known defect accounts for");
            return;
        }
        text_add(title, text_at(failure, "message"));
        if (*text_at(failure, "expected"))
            text_printf(title, ": expected %s, got %s", text_at(failure, "expected"),
                        text_at(failure, "actual"));
        return;
    }
    text_add(title, text_at(entry, "outcome"));
}

static struct attempt first_attempt(const struct subject *subject, enum pairing pairing)
{
    return subject_attempt(subject, pairing, subject_first_entry(subject, pairing));
}

static const char *title_of_other(const struct subject *subject)
{
    const struct attempt before = first_attempt(subject, PAIRING_OLD);
    const struct attempt after = first_attempt(subject, subject->pairing);

    if (attempt_has_failed(&before))
        return "fails on both, in different ways";
    if (before.standing != ABSENT)
        return after.standing == PASSED ? "was skipped, and now passes"
                                        : "was skipped, and now fails";
    return attempt_has_failed(&after) ? "is only in the new results, and fails"
                                      : "is only in the new results";
}

static const char *title_of_unjudged(const struct subject *subject)
{
    const struct attempt before = first_attempt(subject, PAIRING_OLD);

    if (!attempt_has_failed(&before))
        return title_of_other(subject);
    return before.outcome == OUTCOME_ERROR
               ? "ended in an error on OLD, and does not pass on NEW"
               : "fails on both sides, and no known defect accounts for it";
}

/* The run that shows the subject failing: on the later pairing if it can, and without a known
 * defect if it can. NULL if none does. */
static json_t *failing_entry(const struct subject *subject)
{
    const enum pairing pairings[] = {subject->pairing, PAIRING_OLD};
    json_t *known = NULL;
    json_t *entry;
    size_t index;

    for (size_t i = 0; !known && i < COUNT_OF(pairings); i++) {
        json_array_foreach(subject_entries(subject, pairings[i]), index, entry) {
            const enum standing standing = subject_attempt(subject, pairings[i], entry).standing;

            if (standing == UNEXPLAINED)
                return entry;
            if (standing == KNOWN && !known)
                known = entry;
        }
    }
    return known;
}

/* Adds the title of the subject's group, and returns the group's defect, or NULL. */
static json_t *explain(const struct subject *subject, enum change change, struct text *title)
{
    const json_t *after = subject_result(subject, subject_first_entry(subject, subject->pairing));
    const bool is_worse = change == CHANGE_REGRESSION;
    json_t *defect = subject_defect(subject, failing_entry(subject));

    if (change == CHANGE_UNSTABLE) {
        text_add(title, defect ? text_at(defect, "summary") : "the outcome varies on one library");
        return defect;
    }
    if (!after && change != CHANGE_FIX)
        text_add(title, is_worse ? "passed, and is missing from the new results"
                                 : "is missing from the new results");
    else if (is(after, "outcome", "skip") && change != CHANGE_OTHER)
        text_printf(title, "%s%s", is_worse ? "function was lost: " : "", text_at(after, "reason"));
    else if (change == CHANGE_OTHER)
        text_add(title, title_of_other(subject));
    else if (change == CHANGE_UNJUDGED)
        text_add(title, title_of_unjudged(subject));
    else if (!defect)
        add_failure_title(title, failing_entry(subject));
    else
        text_add(title, text_at(defect, "summary"));
    return change == CHANGE_REGRESSION || change == CHANGE_FIX ? defect : NULL;
}

/* One for each pairing. settle_scatter gives it its kind. */
static json_t *scatter_group(struct groups *groups, enum pairing pairing)
{
    return groups_find(groups, (struct cause){.change = CHANGE_UNSTABLE,
                                              .title = "fails now and then",
                                              .stands_apart = pairing == PAIRING_OLD_CLIENTS});
}

static bool fails_now_and_then(const struct subject *subject)
{
    json_t *entry = failing_entry(subject);

    return entry && !subject_defect(subject, entry) && scatter_includes(subject);
}

static void note_change(struct groups *groups, const struct subject *subject, struct ruling ruling)
{
    struct text title = {0};

    if (ruling.change == CHANGE_NONE)
        return;

    struct cause cause = {.change = ruling.change,
                          .defect = explain(subject, ruling.change, &title)};

    cause.title = text_string(&title);
    if ((cause.change == CHANGE_REGRESSION || cause.change == CHANGE_UNJUDGED) &&
        subject_acceptance(subject, cause.defect))
        cause.change = CHANGE_ACCEPTED;

    json_t *group = cause.change == CHANGE_UNSTABLE && fails_now_and_then(subject)
                        ? scatter_group(groups, subject->pairing)
                        : groups_find(groups, cause);
    json_t *item = groups_add(groups, group, subject, failing_entry(subject));

    if (cause.change == CHANGE_ACCEPTED && *subject_acceptance(subject, cause.defect))
        put_at(group, "accepted_because", json_text(subject_acceptance(subject, cause.defect)));

    if (ruling.needs_more_runs)
        put_at(item, "needs_more_runs", json_true());
    text_free(&title);
}

static struct ruling ruling_to_report(const struct subject *subject)
{
    const struct ruling ruling = subject_ruling(subject);
    const enum change change = ruling.change;
    const bool has_passed = first_attempt(subject, PAIRING_OLD).standing == PASSED;

    /* With old clients, what did not pass on OLD would only repeat the findings of NEW. */
    if (subject->pairing == PAIRING_OLD_CLIENTS && !has_passed && change != CHANGE_REGRESSION &&
        change != CHANGE_UNSTABLE)
        return (struct ruling){.change = CHANGE_NONE};
    return ruling;
}

/* In a job that is meant to end badly, it does not matter how far each check got. A case that
 * passed and now did not run at all has one finding, and not one for each check. */
static const json_t *checks_to_compare(const struct subject *subject)
{
    const json_t *before = subject_first_entry(subject, PAIRING_OLD);
    const json_t *after = subject_first_entry(subject, subject->pairing);
    const json_t *checks = json_object_get(before, "checks");
    const bool has_run = after && !is(after, "outcome", "skip");

    if (json_object_get(before, "ending") || json_object_get(after, "ending") ||
        json_array_size(checks) < 2)
        return NULL;
    return has_run || !is(before, "outcome", "pass") ? checks : NULL;
}

static void compare_outcomes(struct groups *groups, const struct subject *whole)
{
    struct ruling ruling = ruling_to_report(whole);
    const json_t *check;
    size_t index;

    json_array_foreach(checks_to_compare(whole), index, check) {
        struct subject part = *whole;

        part.check = text_at(check, "name");
        /* A failure of the program as a whole is listed among the checks only in its own run. */
        if (!strchr(part.check, '/'))
            continue;

        const struct ruling own = ruling_to_report(&part);

        note_change(groups, &part, own);
        if (own.change == ruling.change ||
            (own.change != CHANGE_NONE && ruling.change == CHANGE_OTHER))
            ruling.change = CHANGE_NONE;
    }
    note_change(groups, whole, ruling);
}

/* A run that broke off says nothing of the cases that it did not reach. Old clients run only those
 * that can regress. */
static bool has_both_sides(const struct subject *subject)
{
    const struct observations *of = subject->evidence->of;

    if (case_could_not_start(subject_first_entry(subject, PAIRING_OLD)) ||
        case_could_not_start(subject_first_entry(subject, subject->pairing)))
        return false;
    return (subject_entries(subject, PAIRING_OLD) ||
            (observations_are_whole(&of[PAIRING_OLD]) && !of[PAIRING_OLD].is_partial)) &&
           (subject_entries(subject, subject->pairing) ||
            (subject->pairing == PAIRING_NEW && observations_are_whole(&of[PAIRING_NEW])));
}

static bool has_regression(const struct groups *groups)
{
    const char *key;
    const json_t *group;

    json_object_foreach(groups->by_cause, key, group) {
        if (change_of_finding(group) == CHANGE_REGRESSION)
            return true;
    }
    return false;
}

static void settle_scatter(struct groups *groups, const struct evidence *evidence,
                           enum pairing pairing)
{
    const struct scatter scatter = scatter_of(evidence, pairing, NULL);
    const enum scatter_verdict verdict = scatter_judge(&scatter);
    json_t *group = scatter_group(groups, pairing);

    put_at(group, "title",
           json_sprintf("fails now and then: in %zu of %zu runs, and in %zu of %zu on OLD",
                        scatter.after.failures, scatter.after.runs, scatter.before.failures,
                        scatter.before.runs));
    if (!json_array_size(json_object_get(group, "cases")))
        return;
    /* Beside a regression the pool is not repeated to the end, since the verdict stands. With
     * --for, that regression may yet turn out to be elsewhere. */
    if (verdict == SCATTER_REGRESSION)
        put_at(group, "kind", json_string(change_name(CHANGE_REGRESSION)));
    else if (verdict != SCATTER_CHANCE && (evidence->site.operands || !has_regression(groups)))
        put_at(group, "kind", json_string(change_name(CHANGE_UNJUDGED)));
}

json_t *findings_of(const struct evidence *evidence)
{
    struct groups groups = groups_create();
    struct subject subject = {.evidence = evidence};
    json_t *names = evidence_case_names(evidence);
    const json_t *ignored;

    for (subject.pairing = PAIRING_NEW; subject.pairing < PAIRING_COUNT; subject.pairing++) {
        json_object_foreach(names, subject.name, ignored) {
            if (!has_both_sides(&subject))
                continue;
            compare_outcomes(&groups, &subject);
            library_warnings_compare(&groups, &subject);
        }
    }
    fault_changes_add(&groups, evidence);
    for (enum pairing pairing = PAIRING_NEW; pairing < PAIRING_COUNT; pairing++)
        settle_scatter(&groups, evidence, pairing);
    library_warnings_settle(&groups);
    json_decref(names);
    return impact_rank(groups_finish(&groups), evidence);
}

bool findings_meet_pattern(const json_t *findings, const char *pattern)
{
    const json_t *group;
    const json_t *item;
    size_t g;
    size_t i;

    json_array_foreach(findings, g, group) {
        json_array_foreach(json_object_get(group, "cases"), i, item) {
            if (change_of_finding(group) == CHANGE_ACCEPTED &&
                pattern_covers(pattern, text_at(item, "name"),
                               json_string_value(json_object_get(item, "check")),
                               json_object_get(group, "known_defect")))
                return true;
        }
    }
    return false;
}
