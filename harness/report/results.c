#include "report/results.h"

#include "util/files.h"

#include <stdlib.h>
#include <string.h>

/* Beyond these, more of the same adds nothing but bulk. */
enum { MOST_FAILURES_PER_CASE = 8, MOST_WARNINGS = 50 };

void results_init(struct results *results, const struct plan *plan)
{
    *results = (struct results){.plan = plan,
                                .usage = {.node_count = plan->placement.nodes},
                                .rule_firings = xcalloc(plan->rules.count, sizeof(uint64_t)),
                                .ranks = xcalloc(plan->placement.size, sizeof(struct rank_result))};
}

static void failure_record_free(struct failure_record *record)
{
    rank_set_free(&record->ranks);
    rank_set_free(&record->witnesses);
    free(record->message);
    free(record->location);
    free(record->expected);
    free(record->actual);
    free(record->detail);
    words_free(&record->quote_sources);
    words_free(&record->quotes);
}

void results_free(struct results *results)
{
    for (size_t i = 0; i < results->case_count; i++) {
        free(results->cases[i]->name);
        words_free(&results->cases[i]->requirements);
        free(results->cases[i]->skip_reason);
        free(results->cases[i]->latest_cycles);
        free(results->cases[i]);
    }
    for (size_t i = 0; i < results->failure_count; i++)
        failure_record_free(&results->failures[i]);
    for (uint32_t rank = 0; rank < results->plan->placement.size; rank++)
        free(results->ranks[rank].ending);
    library_free(&results->server);
    library_free(&results->client);
    words_free(&results->warnings);
    words_free(&results->library_errors);
    series_free(&results->usage);
    timings_free(&results->timings);
    free(results->rule_firings);
    free(results->cases);
    free(results->failures);
    free(results->ranks);
}

struct test_case *results_case(struct results *results, const char *name, const char *requirements)
{
    for (size_t i = 0; i < results->case_count; i++) {
        if (strcmp(results->cases[i]->name, name) == 0)
            return results->cases[i];
    }

    struct test_case *test_case = xcalloc(1, sizeof(*test_case));

    test_case->name = xstrdup(name);
    if (*requirements)
        test_case->requirements = words_split(requirements, ' ');
    results->cases =
        xreallocarray(results->cases, results->case_count + 1, sizeof(struct test_case *));
    return results->cases[results->case_count++] = test_case;
}

struct test_case *results_program_case(struct results *results)
{
    return results_case(results, base_name(results->plan->program), "");
}

void results_begin_case(const struct results *results, struct test_case *test_case, uint32_t cycle)
{
    if (!test_case->latest_cycles)
        test_case->latest_cycles = xcalloc(results->plan->lanes, sizeof(uint32_t));
    test_case->latest_cycles[cycle % results->plan->lanes] = cycle;
}

bool results_case_has_begun(const struct results *results, const struct test_case *test_case,
                            uint32_t cycle)
{
    return test_case->latest_cycles &&
           test_case->latest_cycles[cycle % results->plan->lanes] == cycle;
}

bool results_failed_elsewhere(const struct results *results, uint32_t cycle)
{
    return results->failed_cycle && results->failed_cycle != cycle;
}

bool results_have_timeout(const struct results *results)
{
    for (size_t i = 0; i < results->failure_count; i++) {
        if (results->failures[i].outcome == OUTCOME_TIMEOUT && !results->failures[i].defect)
            return true;
    }
    return false;
}

void results_add_pass(struct test_case *test_case, uint32_t cycle)
{
    if (!test_case->first_passed_cycle)
        test_case->first_passed_cycle = cycle;
}

void results_add_skip(struct test_case *test_case, const char *reason)
{
    if (!test_case->skip_reason)
        test_case->skip_reason = xstrdup(reason);
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static bool is_alike(const struct failure_record *record, const struct failure *failure)
{
    return record->outcome == failure->outcome && record->spawned_job == failure->spawned_job &&
           strcmp(record->message, failure->message) == 0 &&
           strcmp(record->expected, or_empty(failure->expected)) == 0 &&
           strcmp(record->actual, or_empty(failure->actual)) == 0;
}

/* The record that the failure joins. NULL if its case has enough of them. */
static struct failure_record *record_for(struct results *results, const struct test_case *test_case,
                                         const struct failure *failure, const struct defect *defect)
{
    size_t siblings = 0;

    for (size_t i = 0; i < results->failure_count; i++) {
        struct failure_record *record = &results->failures[i];

        if (record->test_case != test_case || record->defect != defect)
            continue;
        if (defect || is_alike(record, failure))
            return record;
        siblings++;
    }
    if (siblings == MOST_FAILURES_PER_CASE)
        return NULL;
    results->failures =
        xreallocarray(results->failures, results->failure_count + 1, sizeof(*results->failures));
    results->failures[results->failure_count] = (struct failure_record){
        .test_case = test_case,
        .defect = defect,
        .outcome = failure->outcome,
        .cycle = failure->cycle,
        .spawned_job = failure->spawned_job,
        .rank = failure->rank,
        .node = failure->node,
        .witnesses = failure->witnesses ? rank_set_copy(failure->witnesses) : (struct rank_set){0},
        .child = failure->child,
        .message = xstrdup(failure->message),
        .location = xstrdup(or_empty(failure->location)),
        .expected = xstrdup(or_empty(failure->expected)),
        .actual = xstrdup(or_empty(failure->actual)),
        .detail = xstrdup(or_empty(failure->detail)),
    };
    return &results->failures[results->failure_count++];
}

static void keep(struct results *results, const struct test_case *test_case,
                 const struct failure *failure, const struct defect *defect)
{
    struct failure_record *record = record_for(results, test_case, failure, defect);

    if (record && failure->rank != NOBODY)
        rank_set_add(&record->ranks, failure->rank);
}

void results_add_failure(struct results *results, const struct test_case *test_case,
                         const struct failure *failure)
{
    if (!results->has_failed)
        results->failed_cycle = failure->cycle;
    results->has_failed = true;
    keep(results, test_case ? test_case : results_program_case(results), failure, NULL);
}

void results_cannot_judge(struct results *results, enum exit_code code)
{
    if (!results->has_failed)
        results->cannot_judge = code;
}

struct defect_query results_defect_query(const struct results *results,
                                         const struct test_case *test_case)
{
    return (struct defect_query){test_case->name, results->server.version, results->client.version};
}

const struct defect *results_excuse(struct results *results, const struct test_case *test_case,
                                    const struct failure *failure)
{
    char *text = xasprintf("%s; expected %s; got %s", failure->message, or_empty(failure->expected),
                           or_empty(failure->actual));
    const struct defect *defect = defects_explain(
        &results->plan->defects, results_defect_query(results, test_case), failure->outcome, text);

    if (defect)
        keep(results, test_case, failure, defect);
    free(text);
    return defect;
}

void failure_record_quote(struct failure_record *record, const char *source, const char *tail)
{
    words_add(&record->quote_sources, source);
    words_add(&record->quotes, tail);
}

void results_set_rank(struct results *results, uint32_t rank, enum rank_state state,
                      const char *ending)
{
    free(results->ranks[rank].ending);
    results->ranks[rank] = (struct rank_result){state, ending ? xstrdup(ending) : NULL};
}

void results_warn(struct results *results, const char *format, ...)
{
    struct text warning = {0};
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&warning, format, arguments);
    va_end(arguments);
    if (results->warnings.count < MOST_WARNINGS &&
        !words_contain(&results->warnings, text_string(&warning)))
        words_add(&results->warnings, text_string(&warning));
    text_free(&warning);
}
