#include "suite/case_judge.h"

#include "catalog/uses.h"
#include "report/failure_text.h"
#include "results/document.h"
#include "results/results_file.h"

#include <string.h>

struct trial {
    const struct suite_case *expected;
    const struct plan *plan;
    const json_t *document;
    json_t *entry;
};

static void set_result(json_t *entry, const char *outcome, const char *verdict)
{
    json_object_set_new(entry, "outcome", json_string(outcome));
    json_object_set_new(entry, "verdict", json_string(verdict));
}

static void copy_key(json_t *to, const json_t *from, const char *key)
{
    if (json_object_get(from, key))
        json_object_set(to, key, json_object_get(from, key));
}

/* Puts this failure first, since the job's own failures only illustrate it. */
static void fail_case(json_t *entry, enum outcome outcome, const char *message, char *expected,
                      char *actual)
{
    json_array_insert_new(
        json_object_get(entry, "failures"), 0,
        json_pack("{ss so so* so* s[] s[] s[]}", "outcome", outcome_name(outcome), "message",
                  json_text(message), "expected", expected ? json_text(expected) : NULL, "actual",
                  actual ? json_text(actual) : NULL, "ranks", "detail", "log_tails"));
    set_result(entry, outcome_name(outcome), outcome_name(outcome));
    json_object_del(entry, "known_defect");
    free(expected);
    free(actual);
}

static json_t *blank_entry(const struct suite_case *suite_case)
{
    const struct words *ids = &suite_case->requirements;

    return must_have(json_pack("{so ss ss so sb so* sf s[]}", "name", json_text(suite_case->name),
                               "outcome", "pass", "verdict", "pass", "requirements",
                               json_texts(ids->items, ids->count), "scored", suite_case->is_scored,
                               "about", suite_case->about ? json_text(suite_case->about) : NULL,
                               "seconds", 0.0, "failures"));
}

json_t *case_entry(const struct suite_case *suite_case, enum outcome outcome, const char *reason)
{
    json_t *entry = blank_entry(suite_case);

    if (outcome == OUTCOME_SKIP) {
        set_result(entry, "skip", "skip");
        json_object_set_new(entry, "reason", json_text(reason));
    } else {
        fail_case(entry, outcome, reason, NULL, NULL);
        json_object_set_new(entry, "cannot_judge", json_integer(EXIT_HARNESS));
    }
    return entry;
}

/* A check's name is AREA/CHECK. The program as a whole goes by its file's name. */
static bool is_of_a_check(const json_t *result)
{
    return strchr(text_at(result, "name"), '/') != NULL;
}

/* Ranks a check's result. The highest decides the case. */
static int gravity(const struct trial *trial, const json_t *check)
{
    if (case_has_failed(check))
        return 4;
    if (is(check, "verdict", "xpass"))
        return 3;
    if (is(check, "verdict", "xfail"))
        return 2;
    /* A launcher may leave out the very check that a case is about. */
    return is(check, "outcome", trial->plan->shared.launcher.command ? "skip" : "pass");
}

static void take_verdict(json_t *entry, const json_t *from)
{
    static const char *const keys[] = {"outcome", "verdict", "reason", "known_defect",
                                       "cannot_judge"};

    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        json_object_del(entry, keys[i]);
        copy_key(entry, from, keys[i]);
    }
}

/* With several checks, a reader must be told whose failure it is. */
static void add_failures(const struct trial *trial, const json_t *check)
{
    const json_t *failure;
    size_t index;

    json_array_foreach(json_object_get(check, "failures"), index, failure) {
        json_t *copy = json_deep_copy(failure);

        if (trial->expected->checks.count > 1 && is_of_a_check(check))
            json_object_set(copy, "check", json_object_get(check, "name"));
        json_array_append_new(json_object_get(trial->entry, "failures"), copy);
    }
}

/* The case starts out as the gravest of its checks. */
static void sum_up_checks(const struct trial *trial)
{
    json_t *checks = json_array();
    const json_t *gravest = NULL;
    const json_t *check;
    size_t index;

    json_array_foreach(json_object_get(trial->document, "cases"), index, check) {
        json_t *brief = json_deep_copy(check);

        if (!gravest || gravity(trial, check) > gravity(trial, gravest))
            gravest = check;
        add_failures(trial, check);
        json_object_del(brief, "failures");
        json_array_append_new(checks, brief);
    }
    json_object_set_new(trial->entry, "checks", checks);
    if (gravest)
        take_verdict(trial->entry, gravest);
    else
        fail_case(trial->entry, OUTCOME_ERROR, "the job gave no result", NULL, NULL);
    if (is(trial->document, "status", "error")) {
        set_result(trial->entry, "error", "error");
        json_object_set(trial->entry, "cannot_judge",
                        json_object_get(trial->document, "exit_code"));
    }
}

static bool message_matches(const struct trial *trial)
{
    const json_t *failure;
    size_t index;
    bool matches = !trial->expected->message_pattern;

    json_array_foreach(json_object_get(trial->entry, "failures"), index, failure) {
        struct text text = {0};

        text_add_failure_signature(&text, failure);
        text_add_lines(&text, "; ", json_object_get(failure, "detail"), "");
        matches =
            matches || signature_matches(trial->expected->message_pattern, text_string(&text));
        text_free(&text);
    }
    return matches;
}

static char *describe_ending(const struct suite_case *expected)
{
    struct text text = {0};

    for (enum outcome outcome = OUTCOME_PASS; outcome < OUTCOME_COUNT; outcome++) {
        if (expected->endings[outcome])
            text_printf(&text, "%s%s", text.length ? " or " : "", outcome_name(outcome));
    }
    if (expected->message_pattern)
        text_printf(&text, ", with a message that matches %s", expected->message_pattern);
    return text_take(&text);
}

static enum outcome outcome_of(const json_t *result)
{
    enum outcome outcome = OUTCOME_ERROR;

    outcome_from_name(text_at(result, "outcome"), &outcome);
    return outcome;
}

/* A crash or a hang that follows the expected failure is no part of it. */
static enum outcome ending_of(const struct trial *trial)
{
    const json_t *failure;
    size_t index;

    json_array_foreach(json_object_get(trial->entry, "failures"), index, failure) {
        const enum outcome outcome = outcome_of(failure);

        if ((outcome == OUTCOME_CRASH || outcome == OUTCOME_TIMEOUT) &&
            !trial->expected->endings[outcome] && !json_object_get(failure, "known_defect"))
            return outcome;
    }
    return outcome_of(trial->entry);
}

static void judge_ending(const struct trial *trial)
{
    const enum outcome outcome = ending_of(trial);
    const bool is_expected =
        trial->expected->endings[outcome] && (outcome == OUTCOME_PASS || message_matches(trial));

    if (is(trial->entry, "verdict", "xfail") &&
        (is_expected || trial->expected->endings[OUTCOME_PASS]))
        return;
    if (is_expected) {
        json_object_set_new(trial->entry, "ending", json_string(outcome_name(outcome)));
        json_array_clear(json_object_get(trial->entry, "failures"));
        json_object_del(trial->entry, "known_defect");
        set_result(trial->entry, "pass", "pass");
        return;
    }
    fail_case(trial->entry, outcome == OUTCOME_PASS ? OUTCOME_FAIL : outcome, "the job's ending",
              describe_ending(trial->expected), xstrdup(outcome_name(outcome)));
}

static void judge_rules(const struct trial *trial)
{
    for (uint32_t i = 0; i < trial->plan->host.own_rules; i++) {
        const json_t *rule = json_array_get(json_object_get(trial->document, "rules"), i);

        if (!number_at(rule, "fired"))
            fail_case(trial->entry, OUTCOME_FAIL, "a rule never fired, so the case did not test it",
                      xstrdup(text_at(rule, "rule")), xstrdup("no such upcall"));
    }
}

/* A slot counts together with its newer form. */
static uint64_t count_upcalls(const json_t *document, enum callback wanted)
{
    uint64_t count = 0;

    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        if (callback == wanted || callback_older_form(callback) == wanted)
            count +=
                (uint64_t)number_at(json_object_get(document, "upcalls"), callback_name(callback));
    }
    return count;
}

static void judge_upcalls(const struct trial *trial)
{
    for (size_t i = 0; i < trial->expected->upcall_count; i++) {
        const struct upcall_expectation *expected = &trial->expected->upcalls[i];
        const char *name = callback_name(expected->callback);
        const unsigned long long wanted =
            (unsigned long long)expected->count * trial->plan->job.cycles;
        const unsigned long long made = count_upcalls(trial->document, expected->callback);

        if (made < wanted || (made > wanted && !expected->or_more))
            fail_case(trial->entry, OUTCOME_FAIL, "the number of upcalls",
                      xasprintf("%s %llu%s", name, wanted, expected->or_more ? " or more" : ""),
                      xasprintf("%s %llu", name, made));
    }
}

static void judge_library_errors(const struct trial *trial)
{
    const char *first =
        json_string_value(json_array_get(json_object_get(trial->document, "library_errors"), 0));

    if (first && trial->expected->forbids_library_errors)
        fail_case(trial->entry, OUTCOME_FAIL, "what the library printed", xstrdup("no error"),
                  xstrdup(first));
}

static struct defect_query defect_query_of(const struct trial *trial)
{
    return (struct defect_query){
        trial->expected->name, text_at(json_object_get(trial->document, "server_pmix"), "version"),
        text_at(json_object_get(trial->document, "client_pmix"), "version")};
}

/* The defect that accounts for all the failures that are not yet excused. Later ones follow from
 * the first. The case's own rules are part of its test, but no other rule's work is excused. */
static const struct defect *explain_failures(const struct trial *trial)
{
    const json_t *first = NULL;
    const json_t *failure;
    size_t index;
    struct text text = {0};
    bool is_by_rule = false;

    json_array_foreach(json_object_get(trial->entry, "failures"), index, failure) {
        if (json_object_get(failure, "known_defect"))
            continue;
        first = first ? first : failure;
        is_by_rule |= json_object_get(failure, "rule") &&
                      !plan_case_has_rule(trial->plan, text_at(failure, "rule"));
        text_separate(&text, "; then ");
        text_add_failure_signature(&text, failure);
    }

    const struct defect *defect =
        is_by_rule ? NULL
                   : defects_explain(&trial->plan->shared.defects, defect_query_of(trial),
                                     outcome_of(first), text_string(&text));

    text_free(&text);
    return defect;
}

/* Defects may name a case as well as a check. */
static void apply_defects(const struct trial *trial)
{
    const bool has_failed = case_has_failed(trial->entry);
    const struct defect *defect =
        has_failed ? explain_failures(trial)
        : is(trial->entry, "verdict", "pass")
            ? defects_predict(&trial->plan->shared.defects, defect_query_of(trial))
            : NULL;
    json_t *failure;
    size_t index;

    if (!defect)
        return;
    json_array_foreach(json_object_get(trial->entry, "failures"), index, failure) {
        if (!json_object_get(failure, "known_defect"))
            put_at(failure, "known_defect", json_text(defect->id));
    }
    json_object_set_new(trial->entry, "verdict", json_string(has_failed ? "xfail" : "xpass"));
    json_object_set_new(trial->entry, "known_defect", json_defect(defect));
}

static bool check_of_its_name_failed(const struct trial *trial)
{
    const json_t *check;
    size_t index;

    json_array_foreach(json_object_get(trial->document, "cases"), index, check) {
        if (is(check, "name", trial->expected->name) && case_has_failed(check))
            return true;
    }
    return false;
}

json_t *case_judge(const struct suite_case *suite_case, const struct plan *plan,
                   const json_t *document)
{
    static const char *const kept[] = {"rules",          "upcalls",     "warnings",    "logs",
                                       "library_errors", "server_pmix", "client_pmix", "usage",
                                       "timings",        "imitation",   "launch",      "uses"};
    const struct trial trial = {suite_case, plan, document, blank_entry(suite_case)};

    for (size_t i = 0; i < COUNT_OF(kept); i++)
        copy_key(trial.entry, document, kept[i]);
    sum_up_checks(&trial);
    if (is(document, "status", "error") || is(trial.entry, "outcome", "skip"))
        return trial.entry;
    if (case_expects_failure(suite_case))
        judge_ending(&trial);
    if (!case_has_failed(trial.entry)) {
        judge_library_errors(&trial);
        judge_upcalls(&trial);
        judge_rules(&trial);
    }
    /* A check with the case's name has had its failures matched against the defects already. */
    if (!check_of_its_name_failed(&trial))
        apply_defects(&trial);
    return trial.entry;
}

struct words case_checks_reached(const json_t *entry)
{
    struct words names = {0};
    const json_t *check;
    size_t index;

    json_array_foreach(json_object_get(entry, "checks"), index, check) {
        if (is_of_a_check(check) && !words_contain(&names, text_at(check, "name")))
            words_add(&names, text_at(check, "name"));
    }
    return names;
}

static void add_counts(json_t *entry, const json_t *document)
{
    json_t *upcalls = json_object_get(entry, "upcalls");
    const char *callback;
    json_t *item;
    size_t index;

    json_object_foreach(upcalls, callback, item)
        json_integer_set(item, json_integer_value(item) +
                                   number_at(json_object_get(document, "upcalls"), callback));
    json_array_foreach(json_object_get(entry, "rules"), index, item)
        put_at(item, "fired",
               json_integer(
                   number_at(item, "fired") +
                   number_at(json_array_get(json_object_get(document, "rules"), index), "fired")));
}

static void add_new_lines(json_t *entry, const json_t *document, const char *key)
{
    json_t *line;
    size_t index;

    json_array_foreach(json_object_get(document, key), index, line) {
        if (!list_has(list_at(entry, key), text_of(line)))
            json_array_append(list_at(entry, key), line);
    }
}

static void add_uses(json_t *entry, const json_t *document)
{
    struct uses uses = {0};

    uses_add_json(&uses, json_object_get(entry, "uses"));
    uses_add_json(&uses, json_object_get(document, "uses"));
    json_object_set_new(entry, "uses", uses_to_json(&uses));
    uses_free(&uses);
}

void case_judge_later_job(json_t *entry, const struct suite_case *suite_case,
                          const struct plan *plan, const json_t *document)
{
    const struct trial trial = {suite_case, plan, document, blank_entry(suite_case)};
    json_t *failure;
    size_t index;

    sum_up_checks(&trial);
    /* The later job is judged alone, so that a defect of the earlier job excuses nothing in it. */
    if (is(document, "status", "fail") && case_has_failed(trial.entry) &&
        !check_of_its_name_failed(&trial))
        apply_defects(&trial);
    if (gravity(&trial, trial.entry) > gravity(&trial, entry))
        take_verdict(entry, trial.entry);
    json_array_extend(list_at(entry, "checks"), list_at(trial.entry, "checks"));
    json_array_foreach(list_at(trial.entry, "failures"), index, failure) {
        copy_key(failure, document, "logs");
        json_array_append(list_at(entry, "failures"), failure);
    }
    add_counts(entry, document);
    add_uses(entry, document);
    add_new_lines(entry, document, "warnings");
    add_new_lines(entry, document, "library_errors");
    put_at(entry, "seconds", json_real(real_at(entry, "seconds") + real_at(document, "seconds")));
    json_decref(trial.entry);
}
