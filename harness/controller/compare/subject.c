#include "compare/subject.h"

#include "results/document.h"
#include "util/alloc.h"
#include "util/skip_cause.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

json_t *subject_entries(const struct subject *subject, enum pairing pairing)
{
    return json_object_get(subject->evidence->of[pairing].entries, subject->name);
}

json_t *subject_first_entry(const struct subject *subject, enum pairing pairing)
{
    return json_array_get(subject_entries(subject, pairing), 0);
}

/* A check that a failed job never reached gets the job's result. */
json_t *subject_result(const struct subject *subject, json_t *entry)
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

static bool is_failure(const json_t *result)
{
    return result && !is(result, "outcome", "pass") && !is(result, "outcome", "skip");
}

json_t *subject_defect(const struct subject *subject, json_t *entry)
{
    const json_t *result = subject_result(subject, entry);

    if (!is_failure(result))
        return NULL;
    /* A defect that names the case covers its checks. */
    if (!is(result, "verdict", "xfail"))
        result = entry;
    return is(result, "verdict", "xfail") ? json_object_get(result, "known_defect") : NULL;
}

/* A result has the outcome of its first failure, which may hide a crash that followed. */
static enum outcome worst_outcome(const json_t *result, bool is_known)
{
    enum outcome outcome = OUTCOME_ERROR;
    const json_t *failure;
    size_t index;

    outcome_from_name(text_at(result, "outcome"), &outcome);
    json_array_foreach(json_object_get(result, "failures"), index, failure) {
        if (!is_known && json_object_get(failure, "known_defect"))
            continue;
        if (is(failure, "outcome", "crash"))
            return OUTCOME_CRASH;
        if (is(failure, "outcome", "timeout") && outcome != OUTCOME_CRASH)
            outcome = OUTCOME_TIMEOUT;
    }
    return outcome;
}

static enum severity severity_of(const struct defect_list *list, const json_t *defect)
{
    const struct defect *listed = defect && !json_object_get(defect, "severity")
                                      ? defects_find(list, text_at(defect, "id"))
                                      : NULL;

    return listed ? listed->severity : severity_from_name(text_at(defect, "severity"));
}

/* Under -e, the program as a whole has an entry beside its checks only if it failed. */
static bool is_sound_program(const struct subject *subject, enum pairing pairing)
{
    const json_t *document = subject->evidence->of[pairing].document;

    return json_object_get(document, "job") && !strchr(subject->name, '/') &&
           is(document, "status", "pass");
}

struct attempt subject_attempt(const struct subject *subject, enum pairing pairing, json_t *entry)
{
    static const enum standing skips[] = {[SKIP_BY_LIBRARY] = UNSUPPORTED,
                                          [SKIP_BY_HARNESS] = UNTESTABLE,
                                          [SKIP_BY_SETTING] = SKIPPED};
    const json_t *result = subject_result(subject, entry);
    const json_t *defect = subject_defect(subject, entry);

    if (!result)
        return (struct attempt){.standing = is_sound_program(subject, pairing) ? PASSED : ABSENT};
    if (is(result, "outcome", "skip"))
        return (struct attempt){.standing = skips[skip_cause_of(text_at(result, "reason"))]};
    if (is(result, "outcome", "pass"))
        return (struct attempt){.standing = PASSED};
    return (struct attempt){.standing = defect ? KNOWN : UNEXPLAINED,
                            .outcome = worst_outcome(result, defect != NULL),
                            .defect = text_at(defect, "id"),
                            .severity = severity_of(subject->evidence->defects, defect),
                            .is_intermittent =
                                json_is_true(json_object_get(defect, "intermittent"))};
}

/* The caller frees the runs. */
static struct attempts attempts_of(const struct subject *subject, enum pairing pairing)
{
    const json_t *entries = subject_entries(subject, pairing);
    const size_t count = json_array_size(entries) ? json_array_size(entries) : 1;
    struct attempt *runs = xcalloc(count, sizeof(*runs));

    for (size_t i = 0; i < count; i++)
        runs[i] = subject_attempt(subject, pairing, json_array_get(entries, i));
    return (struct attempts){runs, count};
}

/* The command that reruns a bundled case ends with its name, and that of any other with a path. */
static bool is_bundled(const struct subject *subject)
{
    const char *selector =
        strrchr(text_at(subject_first_entry(subject, subject->pairing), "rerun"), ' ');

    return selector && strcmp(selector + 1, subject->name) == 0;
}

struct ruling subject_ruling(const struct subject *subject)
{
    const struct attempts before = attempts_of(subject, PAIRING_OLD);
    const struct attempts after = attempts_of(subject, subject->pairing);
    const struct ruling ruling = rule_on(before, after, is_bundled(subject));

    free((void *)before.runs);
    free((void *)after.runs);
    return ruling;
}

json_t *subject_outcomes(const struct subject *subject, enum pairing pairing)
{
    json_t *outcomes = json_array();
    json_t *entry;
    size_t index;

    json_array_foreach(subject_entries(subject, pairing), index, entry) {
        const json_t *result = subject_result(subject, entry);

        json_array_append_new(outcomes,
                              json_string(result ? text_at(result, "outcome") : "absent"));
    }
    if (!json_array_size(outcomes) && is_sound_program(subject, pairing))
        json_array_append_new(outcomes, json_string("pass"));
    return outcomes;
}

bool pattern_covers(const char *pattern, const char *name, const char *check, const json_t *defect)
{
    return fnmatch(pattern, name, FNM_LEADING_DIR) == 0 ||
           (check && fnmatch(pattern, check, FNM_LEADING_DIR) == 0) ||
           (defect && is(defect, "id", pattern));
}

const char *subject_acceptance(const struct subject *subject, const json_t *defect)
{
    const struct acceptances *accepted = subject->evidence->accepted;
    const char *reason = NULL;

    for (size_t i = 0; accepted && (!reason || !*reason) && i < accepted->patterns.count; i++) {
        if (pattern_covers(accepted->patterns.items[i], subject->name, subject->check, defect))
            reason = accepted->reasons.items[i];
    }
    return reason;
}
