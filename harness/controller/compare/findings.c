#include "compare/findings.h"

#include "results/change.h"
#include "results/document.h"
#include "results/results_file.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum standing { ABSENT, SKIPPED, PASSED, FAILED };

/* A case or one of its checks, under OLD and under one other pairing. */
struct subject {
    const struct evidence *evidence;
    enum pairing pairing;
    const char *name;
    const char *check; /* or NULL */
    json_t *groups;    /* the findings so far, by kind and cause */
};

static json_t *entries_of(const struct subject *subject, enum pairing pairing)
{
    return json_object_get(subject->evidence->of[pairing].entries, subject->name);
}

/* The subject's result in an entry. A check that a failed job never reached gets the job's
 * result. */
static json_t *result_in(const struct subject *subject, json_t *entry)
{
    json_t *check;
    size_t index;

    if (!subject->check)
        return entry;
    json_array_foreach(json_object_get(entry, "checks"), index, check) {
        if (is(check, "name", subject->check))
            return check;
    }
    return is(entry, "outcome", "pass") ? NULL : entry;
}

static json_t *first_entry(const struct subject *subject, enum pairing pairing)
{
    return json_array_get(entries_of(subject, pairing), 0);
}

static json_t *first_result(const struct subject *subject, enum pairing pairing)
{
    return result_in(subject, first_entry(subject, pairing));
}

static enum standing standing_of(const json_t *result)
{
    if (!result)
        return ABSENT;
    if (is(result, "outcome", "skip"))
        return SKIPPED;
    return is(result, "outcome", "pass") ? PASSED : FAILED;
}

static json_t *defect_of(const json_t *result)
{
    return standing_of(result) == FAILED ? json_object_get(result, "known_defect") : NULL;
}

/* A result of the subject that is flaky or has an intermittent defect, or NULL. */
static json_t *racy_result(const struct subject *subject, enum pairing pairing)
{
    json_t *entry;
    size_t index;

    json_array_foreach(entries_of(subject, pairing), index, entry) {
        json_t *result = result_in(subject, entry);

        if (is(result, "verdict", "flaky") ||
            json_is_true(json_object_get(defect_of(result), "intermittent")))
            return result;
    }
    return NULL;
}

static bool is_steady(const struct subject *subject, enum pairing pairing)
{
    json_t *entry;
    size_t index;

    json_array_foreach(entries_of(subject, pairing), index, entry) {
        if (standing_of(result_in(subject, entry)) != standing_of(first_result(subject, pairing)))
            return false;
    }
    return !racy_result(subject, pairing);
}

static enum change change_between(const json_t *before, const json_t *after)
{
    const enum standing was = standing_of(before);
    const enum standing now = standing_of(after);

    if (was == FAILED && now == FAILED) {
        const bool has_same_cause =
            defect_of(before) && is(defect_of(after), "id", text_at(defect_of(before), "id"));

        return has_same_cause || is(after, "outcome", text_at(before, "outcome")) ? CHANGE_NONE
                                                                                  : CHANGE_OTHER;
    }
    if (was == now)
        return CHANGE_NONE;
    if (was == PASSED)
        return now == SKIPPED ? CHANGE_SKIPPED : CHANGE_REGRESSION;
    if (now == ABSENT)
        return CHANGE_VANISHED;
    if (was == FAILED)
        return now == PASSED ? CHANGE_FIX : CHANGE_SKIPPED;
    return CHANGE_OTHER;
}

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

static const char *title_of_other(enum standing was, enum standing now)
{
    if (was == FAILED)
        return "fails on both, in different ways";
    if (was == SKIPPED)
        return now == PASSED ? "was skipped, and now passes" : "was skipped, and now fails";
    return now == FAILED ? "is only in the new results, and fails" : "is only in the new results";
}

/* Finds or adds the group of findings with this cause. `stand_apart` selects a separate group for
 * the same cause. */
static json_t *group_for(json_t *groups, enum change change, const char *title, json_t *defect,
                         bool stand_apart)
{
    char *key =
        xasprintf("%d %s %s %s", stand_apart, change_name(change), text_at(defect, "id"), title);
    json_t *group = json_object_get(groups, key);

    if (!group) {
        group = must_have(json_pack("{ss ss sO* s[]}", "kind", change_name(change), "title", title,
                                    "known_defect", defect, "cases"));
        json_object_set_new(groups, key, group);
    }
    free(key);
    return group;
}

static json_t *cause_of(const struct subject *subject, enum change change, struct text *title)
{
    const json_t *before = first_result(subject, PAIRING_OLD);
    const json_t *after = first_result(subject, subject->pairing);
    const enum pairing failing = standing_of(after) == FAILED ? subject->pairing : PAIRING_OLD;
    json_t *defect = NULL;

    if (change == CHANGE_UNSTABLE) {
        defect = defect_of(racy_result(subject, subject->pairing));
        defect = defect ? defect : defect_of(racy_result(subject, PAIRING_OLD));
        text_add(title, defect ? text_at(defect, "summary") : "the outcome varies on one library");
    } else if (!after) {
        text_add(title, change == CHANGE_VANISHED ? "is missing from the new results"
                                                  : "passed, and is missing from the new results");
    } else if (change == CHANGE_SKIPPED) {
        text_add(title, text_at(after, "reason"));
    } else if (change == CHANGE_OTHER) {
        text_add(title, title_of_other(standing_of(before), standing_of(after)));
    } else if ((defect = defect_of(first_result(subject, failing)))) {
        text_add(title, text_at(defect, "summary"));
    } else {
        add_failure_title(title, first_entry(subject, failing));
    }
    return defect;
}

static json_t *outcomes_of(const struct subject *subject, enum pairing pairing)
{
    json_t *outcomes = json_array();
    json_t *entry;
    size_t index;

    json_array_foreach(entries_of(subject, pairing), index, entry) {
        const json_t *result = result_in(subject, entry);

        json_array_append_new(outcomes,
                              json_string(result ? text_at(result, "outcome") : "absent"));
    }
    return outcomes;
}

/* The same subject under the other pairing may be there already. */
static json_t *add_subject(const struct subject *subject, json_t *group, const json_t *entry)
{
    json_t *items = json_object_get(group, "cases");
    json_t *item = NULL;

    for (size_t i = 0; !item && i < json_array_size(items); i++) {
        if (is(json_array_get(items, i), "name", subject->name) &&
            is(json_array_get(items, i), "check", subject->check ? subject->check : ""))
            item = json_array_get(items, i);
    }
    if (!item) {
        item = must_have(json_pack("{ss ss* so so*}", "name", subject->name, "check",
                                   subject->check, "old", outcomes_of(subject, PAIRING_OLD),
                                   "entry", entry ? entry_story(entry) : NULL));
        json_array_append_new(items, item);
    }
    put_at(item, pairing_key(subject->pairing), outcomes_of(subject, subject->pairing));
    return item;
}

static bool pattern_covers(const char *pattern, const char *name, const char *check,
                           const json_t *defect)
{
    return fnmatch(pattern, name, FNM_LEADING_DIR) == 0 ||
           (check && fnmatch(pattern, check, FNM_LEADING_DIR) == 0) ||
           (defect && is(defect, "id", pattern));
}

static bool is_accepted(const struct subject *subject)
{
    const struct words *patterns = subject->evidence->accepted;

    for (size_t i = 0; patterns && i < patterns->count; i++) {
        if (pattern_covers(patterns->items[i], subject->name, subject->check,
                           defect_of(first_result(subject, subject->pairing))))
            return true;
    }
    return false;
}

/* The run that shows the subject failing, on the later pairing if it can. NULL if none does. */
static const json_t *failing_entry(const struct subject *subject)
{
    const enum pairing pairings[] = {subject->pairing, PAIRING_OLD};
    json_t *entry;
    size_t index;

    for (size_t i = 0; i < COUNT_OF(pairings); i++) {
        json_array_foreach(entries_of(subject, pairings[i]), index, entry) {
            if (standing_of(result_in(subject, entry)) == FAILED)
                return entry;
        }
    }
    return NULL;
}

static enum change change_of(const struct subject *subject)
{
    const enum change change =
        change_between(first_result(subject, PAIRING_OLD), first_result(subject, subject->pairing));

    /* With old clients, fixes and other changes are not reported: they would repeat those of
     * NEW. */
    if (subject->pairing == PAIRING_OLD_CLIENTS && change != CHANGE_REGRESSION &&
        change != CHANGE_SKIPPED)
        return CHANGE_NONE;
    return change;
}

static void note_change(const struct subject *subject, enum change change)
{
    struct text title = {0};

    if (change == CHANGE_NONE)
        return;
    if (!is_steady(subject, PAIRING_OLD) || !is_steady(subject, subject->pairing))
        change = CHANGE_UNSTABLE;
    else if (change == CHANGE_REGRESSION && is_accepted(subject))
        change = CHANGE_ACCEPTED;

    json_t *defect = cause_of(subject, change, &title);

    add_subject(subject, group_for(subject->groups, change, text_string(&title), defect, false),
                failing_entry(subject));
    text_free(&title);
}

/* In a job that is meant to end badly, it does not matter how far each check got. */
static const json_t *checks_to_compare(const struct subject *subject)
{
    const json_t *before = first_entry(subject, PAIRING_OLD);
    const json_t *after = first_entry(subject, subject->pairing);
    const json_t *checks = json_object_get(before, "checks");

    return json_array_size(checks) > 1 && after && !is(after, "outcome", "skip") &&
                   !json_object_get(before, "ending") && !json_object_get(after, "ending")
               ? checks
               : NULL;
}

static void compare_outcomes(const struct subject *whole)
{
    enum change change = change_of(whole);
    const json_t *check;
    size_t index;

    json_array_foreach(checks_to_compare(whole), index, check) {
        struct subject part = *whole;

        part.check = text_at(check, "name");

        const enum change own = change_of(&part);

        note_change(&part, own);
        if (own == change || (own != CHANGE_NONE && change == CHANGE_OTHER))
            change = CHANGE_NONE;
    }
    note_change(whole, change);
}

/* A PMIX ERROR line without what depends on the build: the folder, and the line number. */
static char *library_error_essence(const char *line)
{
    static const char file_mark[] = " in file ";
    static const char line_mark[] = " at line ";
    const char *file = strstr(line, file_mark);
    const char *end = file ? strstr(file + 1, line_mark) : NULL;

    if (!end)
        return xstrdup(line);

    const char *name = end;
    const char *rest = end + strlen(line_mark);

    while (name > file && name[-1] != '/' && name[-1] != ' ')
        name--;
    while (isdigit((unsigned char)*rest))
        rest++;
    return xasprintf("%.*s in %.*s%s", (int)(file - line), line, (int)(end - name), name, rest);
}

static size_t runs_that_print(const struct subject *subject, enum pairing pairing,
                              const char *warning)
{
    const json_t *entry;
    size_t index;
    size_t runs = 0;

    json_array_foreach(entries_of(subject, pairing), index, entry) {
        const json_t *lines = json_object_get(entry, "library_errors");
        bool found = false;

        for (size_t i = 0; !found && i < json_array_size(lines); i++) {
            char *essence = library_error_essence(text_of(json_array_get(lines, i)));

            found = strcmp(essence, warning) == 0;
            free(essence);
        }
        runs += found;
    }
    return runs;
}

static void note_warning(const struct subject *subject, const char *warning)
{
    const size_t runs = json_array_size(entries_of(subject, subject->pairing));

    if (runs_that_print(subject, PAIRING_OLD, warning))
        return;

    /* A warning that needs old clients gets its own group, even if some other case prints it
     * without them. */
    const bool needs_old_clients = !runs_that_print(subject, PAIRING_NEW, warning);
    json_t *group = group_for(subject->groups, CHANGE_WARNING, warning, NULL, needs_old_clients);
    const bool is_example = json_array_size(json_object_get(group, "cases")) < EXAMPLES_PER_WARNING;

    add_subject(subject, group, is_example ? first_entry(subject, subject->pairing) : NULL);
    /* The warning recurs if any one case prints it in every run. */
    if (runs > 1 && !json_is_true(json_object_get(group, "recurs")))
        put_at(group, "recurs",
               json_boolean(runs_that_print(subject, subject->pairing, warning) == runs));
}

static void compare_warnings(const struct subject *subject)
{
    const json_t *line;
    size_t index;

    if (standing_of(first_entry(subject, PAIRING_OLD)) < PASSED)
        return;
    json_array_foreach(json_object_get(first_entry(subject, subject->pairing), "library_errors"),
                       index, line) {
        char *warning = library_error_essence(text_of(line));

        note_warning(subject, warning);
        free(warning);
    }
}

/* A run that broke off says nothing of the cases that it did not reach. Old clients run only those
 * that can regress. */
static bool has_both_sides(const struct subject *subject)
{
    const struct observations *of = subject->evidence->of;

    return (first_entry(subject, PAIRING_OLD) || observations_are_whole(&of[PAIRING_OLD])) &&
           (first_entry(subject, subject->pairing) ||
            (subject->pairing == PAIRING_NEW && observations_are_whole(&of[PAIRING_NEW])));
}

static json_t *gravest_first(json_t *groups)
{
    json_t *findings = json_array();
    const char *key;
    json_t *group;

    json_object_foreach(groups, key, group) {
        if (json_is_false(json_object_get(group, "recurs")))
            put_at(group, "kind", json_string(change_name(CHANGE_UNSTABLE)));
    }
    for (enum change change = 0; change < CHANGE_NONE; change++) {
        json_object_foreach(groups, key, group) {
            if (is(group, "kind", change_name(change)))
                json_array_append(findings, group);
        }
    }
    return findings;
}

json_t *findings_of(const struct evidence *evidence)
{
    struct subject subject = {.evidence = evidence, .groups = json_object()};
    json_t *names = evidence_case_names(evidence);
    const json_t *ignored;

    for (subject.pairing = PAIRING_NEW; subject.pairing < PAIRING_COUNT; subject.pairing++) {
        json_object_foreach(names, subject.name, ignored) {
            if (!has_both_sides(&subject))
                continue;
            compare_outcomes(&subject);
            compare_warnings(&subject);
        }
    }

    json_t *findings = gravest_first(subject.groups);

    json_decref(subject.groups);
    json_decref(names);
    return findings;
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
