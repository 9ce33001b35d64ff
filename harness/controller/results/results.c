#include "results/results.h"

#include "util/files.h"

#include <stdlib.h>
#include <string.h>

/* Further failures and warnings are dropped, since they add only bulk. */
enum { MOST_FAILURES_PER_CASE = 8, MOST_WARNINGS = 50 };

void results_init(struct results *results, const struct plan *plan)
{
    *results =
        (struct results){.plan = plan,
                         .usage = {.node_count = plan->job.placement.nodes},
                         .rule_firings = xcalloc(plan->host.rules.count, sizeof(uint64_t)),
                         .busy_cycles = xcalloc(plan->job.lanes, sizeof(uint32_t)),
                         .ranks = xcalloc(plan->job.placement.size, sizeof(struct rank_result))};
}

static void kept_failure_free(struct kept_failure *kept)
{
    rank_set_free(&kept->ranks);
    rank_set_free(&kept->witnesses);
    free(kept->message);
    free(kept->location);
    free(kept->expected);
    free(kept->actual);
    free(kept->detail);
    words_free(&kept->quote_sources);
    words_free(&kept->quotes);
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
        kept_failure_free(&results->failures[i]);
    for (uint32_t rank = 0; rank < results->plan->job.placement.size; rank++)
        free(results->ranks[rank].ending);
    library_free(&results->server);
    library_free(&results->client);
    words_free(&results->warnings);
    words_free(&results->library_errors);
    series_free(&results->usage);
    timings_free(&results->timings);
    uses_free(&results->uses);
    fault_trail_free(&results->trail);
    history_free(&results->history);
    violations_free(&results->violations);
    free(results->rule_firings);
    free(results->busy_cycles);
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
    return results_case(results, base_name(results->plan->job.program), "");
}

void results_begin_case(const struct results *results, struct test_case *test_case, uint32_t cycle)
{
    if (!test_case->latest_cycles)
        test_case->latest_cycles = xcalloc(results->plan->job.lanes, sizeof(uint32_t));
    test_case->latest_cycles[cycle % results->plan->job.lanes] = cycle;
}

bool results_case_has_begun(const struct results *results, const struct test_case *test_case,
                            uint32_t cycle)
{
    return test_case->latest_cycles &&
           test_case->latest_cycles[cycle % results->plan->job.lanes] == cycle;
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

static void note_work(struct results *results, uint32_t cycle)
{
    results->busy_cycles[cycle % results->plan->job.lanes] = cycle;
}

bool results_cycle_is_empty(const struct results *results, uint32_t cycle)
{
    return results->busy_cycles[cycle % results->plan->job.lanes] != cycle;
}

void results_end_cycle(struct results *results, uint32_t cycle)
{
    if (results->has_failed || results->signal)
        return;
    if (results_cycle_is_empty(results, cycle))
        results->cycles_empty++;
    else
        results->cycles_passed++;
}

void results_add_pass(struct results *results, struct test_case *test_case, uint32_t cycle)
{
    note_work(results, cycle);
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

static bool is_alike(const struct kept_failure *kept, const struct failure *failure)
{
    return kept->outcome == failure->outcome && kept->spawned_job == failure->spawned_job &&
           strcmp(kept->message, failure->message) == 0 &&
           strcmp(kept->expected, or_empty(failure->expected)) == 0 &&
           strcmp(kept->actual, or_empty(failure->actual)) == 0;
}

/* The stored failure that this one is merged into. NULL if its case has reached the limit. */
static struct kept_failure *kept_failure_for(struct results *results,
                                             const struct test_case *test_case,
                                             const struct failure *failure,
                                             const struct defect *defect)
{
    size_t siblings = 0;

    for (size_t i = 0; i < results->failure_count; i++) {
        struct kept_failure *kept = &results->failures[i];

        if (kept->test_case != test_case || kept->defect != defect)
            continue;
        if (defect || is_alike(kept, failure))
            return kept;
        siblings++;
    }
    if (siblings == MOST_FAILURES_PER_CASE)
        return NULL;
    results->failures =
        xreallocarray(results->failures, results->failure_count + 1, sizeof(*results->failures));
    results->failures[results->failure_count] = (struct kept_failure){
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
        .rule = failure->rule,
    };
    return &results->failures[results->failure_count++];
}

static void keep(struct results *results, const struct test_case *test_case,
                 const struct failure *failure, const struct defect *defect)
{
    struct kept_failure *kept = kept_failure_for(results, test_case, failure, defect);

    if (kept && failure->rank != NOBODY)
        rank_set_add(&kept->ranks, failure->rank);
}

void results_add_judged(struct results *results, const struct test_case *test_case,
                        const struct failure *failure, const struct defect *defect)
{
    if (!defect && !results->has_failed)
        results->failed_cycle = failure->cycle;
    results->has_failed |= !defect;
    keep(results, test_case, failure, defect);
}

void results_add_failure(struct results *results, const struct test_case *test_case,
                         const struct failure *failure)
{
    results_add_judged(results, test_case ? test_case : results_program_case(results), failure,
                       NULL);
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

static const struct defect *find_defect(const struct results *results, const char *name,
                                        const struct failure *failure)
{
    const struct defect_query query = {name, results->server.version, results->client.version};
    char *text = xasprintf("%s; expected %s; got %s", failure->message, or_empty(failure->expected),
                           or_empty(failure->actual));
    const struct defect *defect =
        defects_explain(&results->plan->shared.defects, query, failure->outcome, text);

    free(text);
    return defect;
}

const struct defect *results_excuse(struct results *results, const struct test_case *test_case,
                                    const struct failure *failure)
{
    const struct defect *defect =
        failure->rule ? NULL : find_defect(results, test_case->name, failure);

    if (defect) {
        keep(results, test_case, failure, defect);
        note_work(results, failure->cycle);
    }
    return defect;
}

bool results_know_failure(const struct results *results, const struct test_case *test_case,
                          const struct failure *failure)
{
    const char *case_name = results->plan->job.case_name;

    if (test_case && !failure->rule && find_defect(results, test_case->name, failure))
        return true;
    return case_name && (!test_case || strcmp(test_case->name, case_name) != 0) &&
           (!failure->rule || plan_case_has_rule(results->plan, failure->rule)) &&
           find_defect(results, case_name, failure);
}

void kept_failure_quote(struct kept_failure *kept, const char *source, const char *tail)
{
    words_add(&kept->quote_sources, source);
    words_add(&kept->quotes, tail);
}

void results_set_rank(struct results *results, uint32_t rank, enum rank_state state,
                      const char *ending)
{
    free(results->ranks[rank].ending);
    results->ranks[rank] = (struct rank_result){state, ending ? xstrdup(ending) : NULL};
}

void cost_lower(struct cost *least, struct cost cost)
{
    if (!least->micros || cost.kibibytes < least->kibibytes)
        least->kibibytes = cost.kibibytes > 0 ? cost.kibibytes : 0;
    if (!least->micros || cost.micros < least->micros)
        least->micros = cost.micros > 0 ? cost.micros : 1;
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

char *results_checks_to_omit(const struct results *results, uint32_t cycle)
{
    const struct words *omitted = &results->plan->job.omitted;
    struct text names = {0};

    for (size_t i = 0; i < omitted->count; i++)
        text_printf(&names, "%s ", omitted->items[i]);
    for (size_t i = 0; i < results->case_count; i++) {
        const struct test_case *test_case = results->cases[i];

        if (test_case->spoils_jobs || results_case_has_begun(results, test_case, cycle))
            text_printf(&names, "%s ", test_case->name);
    }
    return text_take(&names);
}
