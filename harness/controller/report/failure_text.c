#include "report/failure_text.h"

#include "report/defects_met.h"
#include "report/measurements.h"
#include "results/document.h"
#include "util/rank_set.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_REQUIREMENTS_SHOWN = 4 };

void text_add_lines(struct text *text, const char *before, const json_t *lines, const char *after)
{
    size_t index;
    const json_t *line;

    json_array_foreach(lines, index, line)
        text_printf(text, "%s%s%s", before, text_of(line), after);
}

void text_add_failure_signature(struct text *text, const json_t *failure)
{
    text_printf(text, "%s; expected %s; got %s", text_at(failure, "message"),
                text_at(failure, "expected"), text_at(failure, "actual"));
}

static bool is_scored(const json_t *test_case)
{
    return !json_is_false(json_object_get(test_case, "scored"));
}

void text_add_case_line(struct text *text, const json_t *test_case)
{
    const json_t *ids = is_scored(test_case) ? json_object_get(test_case, "requirements") : NULL;
    char word[16];

    snprintf(word, sizeof(word), "%s", text_at(test_case, "verdict"));
    for (char *at = word; case_has_failed(test_case) && *at; at++)
        *at = (char)toupper((unsigned char)*at);
    text_printf(text, "%7s %6.2fs  %s", word, real_at(test_case, "seconds"),
                text_at(test_case, "name"));
    if (is(test_case, "outcome", "skip")) {
        text_printf(text, ": %s", text_at(test_case, "reason"));
        return;
    }
    for (size_t i = 0; i < json_array_size(ids) && i <= MOST_REQUIREMENTS_SHOWN; i++)
        text_printf(text, "%s%s", i ? ", " : " (",
                    i < MOST_REQUIREMENTS_SHOWN ? text_of(json_array_get(ids, i)) : "...");
    text_add(text, json_array_size(ids) ? ")" : "");
}

static void add_headline(struct text *text, const json_t *failure)
{
    const bool has_rank = json_object_get(failure, "rank") != NULL;

    if (json_object_get(failure, "cycle"))
        text_printf(text, "cycle %lld: ", number_at(failure, "cycle"));
    if (has_rank)
        text_printf(text, "rank %lld ", number_at(failure, "rank"));
    if (json_object_get(failure, "spawned_job"))
        text_printf(text, "of spawned job %lld ", number_at(failure, "spawned_job"));
    if (json_object_get(failure, "node"))
        text_printf(text, "%snode %lld%s", has_rank ? "on " : "", number_at(failure, "node"),
                    has_rank && !*text_at(failure, "location") ? " " : ": ");
    if (*text_at(failure, "location"))
        text_printf(text, "%s: ", text_at(failure, "location"));
    text_add(text, text_at(failure, "message"));
}

static void add_other_ranks(struct text *text, const char *indent, const json_t *failure)
{
    struct rank_set others = {0};
    size_t index;
    const json_t *rank;

    json_array_foreach(json_object_get(failure, "ranks"), index, rank) {
        if (json_integer_value(rank) != number_at(failure, "rank"))
            rank_set_add(&others, (uint32_t)json_integer_value(rank));
    }
    if (others.count) {
        text_printf(text, "%slikewise ", indent);
        text_add_named_set(text, "rank", &others);
        text_add(text, "\n");
    }
    rank_set_free(&others);
}

static void add_labelled(struct text *text, const char *indent, const char *label,
                         const char *value)
{
    if (*value)
        text_printf(text, "%s%s%s\n", indent, label, value);
}

static void add_failure(struct text *text, const char *indent, const json_t *failure)
{
    char *deeper = xasprintf("%s  ", indent);
    char *quote = xasprintf("%s| ", deeper);
    size_t index;
    const json_t *log;

    text_add(text, indent);
    add_headline(text, failure);
    text_add(text, "\n");
    add_labelled(text, deeper, "expected  ", text_at(failure, "expected"));
    add_labelled(text, deeper, "got       ", text_at(failure, "actual"));
    add_other_ranks(text, deeper, failure);
    if (json_object_get(failure, "rule") && !json_object_get(failure, "known_defect"))
        text_printf(text, "%sthe rule '%s' may have caused it\n", deeper, text_at(failure, "rule"));
    text_add_lines(text, deeper, json_object_get(failure, "detail"), "\n");
    json_array_foreach(json_object_get(failure, "log_tails"), index, log) {
        text_printf(text, "%send of the log of %s:\n", deeper, text_at(log, "source"));
        text_add_lines(text, quote, json_object_get(log, "lines"), "\n");
    }
    add_labelled(text, deeper, "logs      ", text_at(failure, "logs"));
    free(quote);
    free(deeper);
}

/* The case's requirements or, if it has several checks, those of the check that decided its
 * verdict. */
static const json_t *requirements_at_stake(const json_t *test_case)
{
    const json_t *checks = json_object_get(test_case, "checks");
    const json_t *check;
    size_t index;

    json_array_foreach(checks, index, check) {
        if (json_array_size(checks) > 1 && is(check, "verdict", text_at(test_case, "verdict")))
            return json_object_get(check, "requirements");
    }
    return json_object_get(test_case, "requirements");
}

static void add_requirements(struct text *text, const char *indent, const json_t *document,
                             const json_t *ids)
{
    for (size_t i = 0; i < json_array_size(ids) && i < MOST_REQUIREMENTS_SHOWN; i++) {
        const json_t *row = document_requirement(document, text_of(json_array_get(ids, i)));

        /* A site's own requirement may cite something else than a section of the Standard. */
        if (row)
            text_printf(text, "%s%s (%s%s): %s\n", indent, text_at(row, "id"),
                        isdigit((unsigned char)*text_at(row, "section")) ? "Standard 5.0, " : "",
                        text_at(row, "section"), text_at(row, "text"));
    }
}

static void add_check_heading(struct text *text, const char *indent, const json_t *document,
                              const json_t *test_case, const char *name)
{
    const json_t *check;
    size_t index;

    text_printf(text, "%scheck %s\n", indent, name);
    json_array_foreach(json_object_get(test_case, "checks"), index, check) {
        if (is_scored(test_case) && is(check, "name", name))
            add_requirements(text, indent, document, json_object_get(check, "requirements"));
    }
}

static void add_defect(struct text *text, const json_t *test_case)
{
    const json_t *defect = json_object_get(test_case, "known_defect");

    text_printf(text, "%sknown defect %s: %s",
                is(test_case, "verdict", "xpass") ? "passed in spite of " : "",
                text_at(defect, "id"), text_at(defect, "summary"));
    if (*text_at(defect, "severity") || *text_at(defect, "kind")) {
        text_add(text, " (");
        text_add_defect_weight(text, defect);
        text_add(text, ")");
    }
}

static void add_circumstances(struct text *text, const char *indent, const json_t *test_case)
{
    char *warning = xasprintf("%swarning  ", indent);
    const json_t *rule;
    size_t index;

    json_array_foreach(json_object_get(test_case, "rules"), index, rule)
        text_printf(text, "%srule     %s: fired %lld time%s\n", indent, text_at(rule, "rule"),
                    number_at(rule, "fired"), plural((size_t)number_at(rule, "fired")));
    text_add_measurements(text, indent, test_case);
    /* The warnings of the other cases are among the run's facts. */
    if (case_has_failed(test_case))
        text_add_lines(text, warning, json_object_get(test_case, "warnings"), "\n");
    text_add_lines(text, warning, json_object_get(test_case, "library_errors"), "\n");
    add_labelled(text, indent, "logs     ", text_at(test_case, "logs"));
    add_labelled(text, indent, "rerun    ", text_at(test_case, "rerun"));
    free(warning);
}

void text_add_case_story(struct text *text, const char *indent, const json_t *document,
                         const json_t *test_case)
{
    const json_t *defect = json_object_get(test_case, "known_defect");
    const json_t *failures = json_object_get(test_case, "failures");
    const char *check = "";
    const json_t *failure;
    size_t index;

    add_labelled(text, indent, "", text_at(test_case, "about"));
    add_labelled(text, indent, "skipped: ", text_at(test_case, "reason"));
    if (json_array_size(failures) && is_scored(test_case) &&
        !json_object_get(json_array_get(failures, 0), "check"))
        add_requirements(text, indent, document, requirements_at_stake(test_case));
    if (is(test_case, "verdict", "flaky"))
        text_printf(text, "%sit passed in another cycle\n", indent);
    if (defect) {
        text_add(text, indent);
        add_defect(text, test_case);
        text_printf(text, "\n%s  evidence  ", indent);
        text_add_defect_evidence(text, defect);
        text_add(text, "\n");
    }
    json_array_foreach(failures, index, failure) {
        if (!defect && json_object_get(failure, "known_defect"))
            continue;
        if (json_object_get(failure, "check") && !is(failure, "check", check)) {
            check = text_at(failure, "check");
            add_check_heading(text, indent, document, test_case, check);
        }
        add_failure(text, indent, failure);
    }
    add_circumstances(text, indent, test_case);
}

void text_add_case_gist(struct text *text, const json_t *test_case)
{
    const json_t *failure;
    size_t index;

    if (json_object_get(test_case, "known_defect")) {
        add_defect(text, test_case);
        return;
    }
    json_array_foreach(json_object_get(test_case, "failures"), index, failure) {
        if (json_object_get(failure, "known_defect"))
            continue;
        add_headline(text, failure);
        if (*text_at(failure, "expected"))
            text_printf(text, ": expected %s, got %s", text_at(failure, "expected"),
                        text_at(failure, "actual"));
        return;
    }
    text_add(text, text_at(test_case, "reason"));
}
