#include "suite/case_run.h"

#include "control/capacity.h"
#include "control/main_job.h"
#include "launcher/fit.h"
#include "report/live.h"
#include "report/record.h"
#include "suite/case_judge.h"

/* The process ends with the case, so the plan may borrow from the run's and is never freed. */
static void adopt_settings(struct plan *plan, const struct options *shared, bool wants_probe,
                           const char *logs)
{
    const struct plan *run = &shared->plan;
    struct error ignored;

    plan->cycles = shared->has_reps ? run->cycles : plan->cycles;
    plan->timeout = shared->has_timeout ? run->timeout : plan->timeout;
    plan->grace = shared->has_grace ? run->grace : plan->grace;
    plan->seed = run->seed;
    plan->server_library = run->server_library;
    plan->client_library = run->client_library;
    plan->defects = run->defects;
    plan->launcher = run->launcher;
    plan->launcher.has_worked = true;
    plan->node_program = run->node_program;
    plan->probe = wants_probe ? run->probe : NULL;
    plan->uses_syslog = run->uses_syslog;
    plan->takes_shortcuts &= run->takes_shortcuts;
    plan->strict = run->strict;
    plan->trace = run->trace;
    plan->verbosity = run->verbosity;
    plan->out = logs;
    words_add_all(&plan->exports, run->exports.items);
    for (uint32_t i = 0; i < run->rules.count; i++)
        rule_list_add(&plan->rules, run->rules.rules[i].text, &ignored);
}

/* A job that is meant to fail stops in its first cycle, so each repeat is a job of its own. */
static json_t *run_rounds(const struct suite_case *suite_case, struct plan *plan,
                          uint32_t own_rules, const char *logs)
{
    const uint32_t rounds = case_expects_failure(suite_case) ? plan->cycles : 1;
    json_t *entry = NULL;
    double seconds = 0;

    plan->cycles /= rounds;
    for (uint32_t round = 1; round <= rounds; round++) {
        char *folder = rounds > 1 ? xasprintf("%s/round-%u", logs, round) : xstrdup(logs);
        json_t *record = main_job_for_case(plan, folder);

        free(folder);
        json_decref(entry);
        entry = is(record, "status", "interrupted")
                    ? NULL
                    : case_judge(suite_case, plan, own_rules, record);
        seconds += real_at(record, "seconds");
        json_decref(record);
        if (entry && case_has_failed(entry) && round > 1)
            json_object_set_new(entry, "verdict", json_string("flaky"));
        if (!entry || !is(entry, "outcome", "pass"))
            break;
    }
    json_object_set_new(entry, "seconds", json_real(seconds));
    return entry;
}

json_t *case_run(const struct suite_case *suite_case, const struct options *shared,
                 const char *logs, int64_t time_limit)
{
    static struct options own;
    struct plan *plan = &own.plan;
    const char *version = shared->plan.server_library.version;
    struct error error;
    char *reason = NULL;

    if (!options_parse_case(&own, &suite_case->arguments, &error))
        return case_entry(suite_case, OUTCOME_ERROR, error.text);
    if (shared->plan.launcher.command)
        reason = fit_case(suite_case, plan, &shared->plan.launcher);
    else if (suite_case->servers.count && !versions_contain(&suite_case->servers, version))
        reason = xasprintf("it is for servers of PMIx %s", suite_case->servers.text);
    if (reason) {
        json_t *entry = case_entry(suite_case, OUTCOME_SKIP, reason);

        free(reason);
        return entry;
    }

    const uint32_t own_rules = plan->rules.count;

    plan->program = suite_case->program;
    free(plan->argv.items[0]);
    plan->argv.items[0] = suite_case->program;
    plan->case_name = suite_case->name;
    plan->expects_hang = suite_case->endings[OUTCOME_TIMEOUT];
    plan->server_exports = suite_case->env;
    words_add_all(&plan->exports, suite_case->env.items);
    adopt_settings(plan, shared, own.wants_probe, logs);
    if (time_limit && time_limit < plan->timeout)
        plan->timeout = time_limit;
    plan->known_hang_patience =
        defects_predict_hang(&plan->defects, (struct defect_query){suite_case->name, version,
                                                                   plan->client_library.version});
    /* A job that is meant to fail never reaches a second cycle. */
    if (!case_expects_failure(suite_case))
        growth_limits_adopt(&plan->max_growth, &shared->plan.max_growth);
    if (!capacity_allows_job(plan, &error))
        return case_entry(suite_case, OUTCOME_ERROR, error.text);
    live_begin_case(suite_case->name);
    return run_rounds(suite_case, plan, own_rules, logs);
}
