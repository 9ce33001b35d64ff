#include "report/summary.h"

#include "util/rank_set.h"

#include <ctype.h>
#include <string.h>

#define INDENT "         "

struct tally {
    size_t passed;
    size_t failed;
    size_t skipped;
    size_t known;
};

/* "" for a key that is missing or null. */
static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text ? text : "";
}

static long long number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static bool is(const json_t *object, const char *key, const char *value)
{
    return strcmp(text_at(object, key), value) == 0;
}

static bool has_failed(const json_t *test_case)
{
    return !is(test_case, "outcome", "pass") && !is(test_case, "outcome", "skip") &&
           !is(test_case, "verdict", "xfail");
}

static void print_case_line(FILE *out, const json_t *test_case)
{
    char word[16];
    size_t index;
    const json_t *id;

    snprintf(word, sizeof(word), "%s", text_at(test_case, "verdict"));
    for (char *at = word; has_failed(test_case) && *at; at++)
        *at = (char)toupper((unsigned char)*at);
    fprintf(out, "%7s %6.2fs  %s", word, json_number_value(json_object_get(test_case, "seconds")),
            text_at(test_case, "name"));
    if (is(test_case, "outcome", "skip")) {
        fprintf(out, ": %s\n", text_at(test_case, "reason"));
        return;
    }

    const json_t *requirements = json_object_get(test_case, "requirements");

    json_array_foreach(requirements, index, id)
        fprintf(out, "%s%s", index ? ", " : " (", json_string_value(id));
    fputs(json_array_size(requirements) ? ")\n" : "\n", out);
}

static void print_lines(FILE *out, const char *prefix, const json_t *lines)
{
    size_t index;
    const json_t *line;

    json_array_foreach(lines, index, line)
        fprintf(out, INDENT "  %s%s\n", prefix, json_string_value(line));
}

static void print_headline(FILE *out, const json_t *failure)
{
    const bool has_rank = json_object_get(failure, "rank") != NULL;

    fputs(INDENT, out);
    if (json_object_get(failure, "cycle"))
        fprintf(out, "cycle %lld: ", number_at(failure, "cycle"));
    if (has_rank)
        fprintf(out, "rank %lld ", number_at(failure, "rank"));
    if (json_object_get(failure, "spawned_job"))
        fprintf(out, "of spawned job %lld ", number_at(failure, "spawned_job"));
    fputs(has_rank ? "on " : "", out);
    if (json_object_get(failure, "node"))
        fprintf(out, "node %lld%s", number_at(failure, "node"),
                has_rank && !*text_at(failure, "location") ? " " : ": ");
    if (*text_at(failure, "location"))
        fprintf(out, "%s: ", text_at(failure, "location"));
    fprintf(out, "%s\n", text_at(failure, "message"));
}

static void print_other_ranks(FILE *out, const json_t *failure)
{
    struct rank_set others = {0};
    struct text names = {0};
    size_t index;
    const json_t *rank;

    json_array_foreach(json_object_get(failure, "ranks"), index, rank) {
        if (json_integer_value(rank) != number_at(failure, "rank"))
            rank_set_add(&others, (uint32_t)json_integer_value(rank));
    }
    text_add_named_set(&names, "rank", &others);
    if (others.count)
        fprintf(out, INDENT "  likewise %s\n", text_string(&names));
    text_free(&names);
    rank_set_free(&others);
}

static void print_failure(FILE *out, const json_t *failure)
{
    size_t index;
    const json_t *log;

    print_headline(out, failure);
    if (*text_at(failure, "expected"))
        fprintf(out, INDENT "  expected  %s\n", text_at(failure, "expected"));
    if (*text_at(failure, "actual"))
        fprintf(out, INDENT "  got       %s\n", text_at(failure, "actual"));
    print_other_ranks(out, failure);
    print_lines(out, "", json_object_get(failure, "detail"));
    json_array_foreach(json_object_get(failure, "log_tails"), index, log) {
        fprintf(out, INDENT "  end of the log of %s:\n", text_at(log, "source"));
        print_lines(out, "| ", json_object_get(log, "lines"));
    }
}

static void print_known_defect(FILE *out, const json_t *test_case)
{
    const json_t *defect = json_object_get(test_case, "known_defect");

    if (defect)
        fprintf(out, INDENT "%s %s: %s\n",
                is(test_case, "verdict", "xpass") ? "passed in spite of known defect"
                                                  : "known defect",
                text_at(defect, "id"), text_at(defect, "summary"));
}

static void print_failed_case(FILE *out, const json_t *test_case)
{
    size_t index;
    const json_t *failure;

    print_case_line(out, test_case);
    if (is(test_case, "verdict", "flaky"))
        fputs(INDENT "it passed in an earlier cycle\n", out);
    json_array_foreach(json_object_get(test_case, "failures"), index, failure) {
        if (!json_object_get(failure, "known_defect"))
            print_failure(out, failure);
    }
}

/* Failures come last, where the eye lands. */
static struct tally print_cases(FILE *out, const json_t *cases, bool quiet)
{
    struct tally tally = {0};
    size_t index;
    const json_t *test_case;

    json_array_foreach(cases, index, test_case) {
        tally.failed += has_failed(test_case);
        tally.passed += is(test_case, "outcome", "pass");
        tally.skipped += is(test_case, "outcome", "skip");
        tally.known += is(test_case, "verdict", "xfail");
        if (has_failed(test_case) || (quiet && !is(test_case, "verdict", "xpass")))
            continue;
        print_case_line(out, test_case);
        print_known_defect(out, test_case);
    }
    json_array_foreach(cases, index, test_case) {
        if (has_failed(test_case))
            print_failed_case(out, test_case);
    }
    return tally;
}

static void print_library(FILE *out, const char *label, const json_t *library)
{
    if (*text_at(library, "path"))
        fprintf(out, "%-8s PMIx %s, %s\n", label, text_at(library, "version"),
                text_at(library, "path"));
    else
        fprintf(out, "%-8s no libpmix was seen to load\n", label);
}

static void print_upcalls(FILE *out, const json_t *record)
{
    json_t *upcalls = json_object_get(record, "upcalls");
    struct text made = {0};
    struct text never = {0};
    const char *name;
    const json_t *value;
    size_t index;

    json_object_foreach(upcalls, name, value) {
        if (!json_integer_value(value))
            continue;
        text_separate(&made, ", ");
        text_printf(&made, "%s %lld", name, (long long)json_integer_value(value));
    }
    json_array_foreach(json_object_get(record, "never_called"), index, value) {
        text_separate(&never, " or ");
        text_add(&never, json_string_value(value));
    }
    fprintf(out, "upcalls  %s\n", made.length ? text_string(&made) : "none");
    if (never.length)
        fprintf(out, INDENT "(no release calls %s)\n", text_string(&never));
    text_free(&made);
    text_free(&never);
}

static void print_facts(FILE *out, const json_t *record)
{
    const json_t *cycles = json_object_get(record, "cycles");
    size_t index;
    const json_t *rule;

    print_library(out, "servers", json_object_get(record, "server_pmix"));
    print_library(out, "clients", json_object_get(record, "client_pmix"));
    print_upcalls(out, record);
    json_array_foreach(json_object_get(record, "rules"), index, rule)
        fprintf(out, "rule     %s: fired %lld time%s\n", text_at(rule, "rule"),
                number_at(rule, "fired"), plural((size_t)number_at(rule, "fired")));
    fprintf(out, "cycles   %lld of %lld passed in %.2fs%s\n", number_at(cycles, "passed"),
            number_at(cycles, "requested"), json_number_value(json_object_get(record, "seconds")),
            is(record, "status", "interrupted") ? "; interrupted by a signal" : "");
    if (*text_at(record, "logs"))
        fprintf(out, "logs     %s\n", text_at(record, "logs"));
    if (is(record, "status", "fail"))
        fprintf(out, "rerun    %s\n", text_at(record, "command"));
}

static void print_warnings(FILE *out, const json_t *record)
{
    size_t index;
    const json_t *warning;

    json_array_foreach(json_object_get(record, "warnings"), index, warning)
        fprintf(out, "warning  %s\n", json_string_value(warning));
}

void summary_print(FILE *out, const json_t *record, bool quiet)
{
    if (quiet && is(record, "status", "pass")) {
        print_warnings(out, record);
        return;
    }
    fputs(quiet ? "" : "\n", out);

    const struct tally tally = print_cases(out, json_object_get(record, "cases"), quiet);

    fputs("\n", out);
    print_facts(out, record);
    print_warnings(out, record);
    if (tally.known)
        fprintf(out, "known    %zu more case%s met a known defect of this library\n", tally.known,
                plural(tally.known));
    fprintf(out, "%zu passed, %zu failed, %zu skipped\n", tally.passed, tally.failed,
            tally.skipped);
}
