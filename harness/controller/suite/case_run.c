#include "suite/case_run.h"

#include "results/document.h"
#include "results/live.h"
#include "run/capacity.h"
#include "run/main_job.h"
#include "suite/case_faults.h"
#include "suite/case_judge.h"
#include "suite/fit.h"
#include "suite/imitation_fit.h"
#include "util/files.h"
#include "util/skip_cause.h"
#include "wire/check_needs.h"
#include "wire/stdout_channel.h"

#include <string.h>

enum { MEMCHECK_SLOWDOWN = 4 };

/* Adds breaches of laws and what --memcheck finds to `faults`, and returns the rest. */
static json_t *run_job(const struct plan *plan, const char *logs, json_t *faults)
{
    json_t *document = main_job_for_case(plan, logs);

    case_faults_gather(faults, document);
    return document;
}

/* A job that is meant to fail stops in its first cycle, so each repeat is a job of its own. */
static json_t *run_rounds(const struct suite_case *suite_case, struct plan *plan, const char *logs,
                          json_t *faults)
{
    const uint32_t rounds = case_expects_failure(suite_case) ? plan->job.cycles : 1;
    json_t *entry = NULL;
    double seconds = 0;

    plan->job.cycles /= rounds;
    for (uint32_t round = 1; round <= rounds; round++) {
        char *folder = rounds > 1 ? xasprintf("%s/round-%u", logs, round) : xstrdup(logs);
        json_t *document = run_job(plan, folder, faults);

        free(folder);
        json_decref(entry);
        entry =
            is(document, "status", "interrupted") ? NULL : case_judge(suite_case, plan, document);
        seconds += real_at(document, "seconds");
        json_decref(document);
        if (entry && case_has_failed(entry) && round > 1)
            json_object_set_new(entry, "verdict", json_string("flaky"));
        if (!entry || !is(entry, "outcome", "pass"))
            break;
    }
    json_object_set_new(entry, "seconds", json_real(seconds));
    return entry;
}

static bool has_checks_left(const struct suite_case *suite_case, const struct words *reached)
{
    struct words own_names = {0};
    bool is_any_left = false;

    for (size_t i = 0; i < reached->count; i++)
        words_add(&own_names, base_name(reached->items[i]));
    for (size_t i = 0; i < suite_case->checks.count; i++)
        is_any_left |= !words_contain(&own_names, suite_case->checks.items[i]);
    words_free(&own_names);
    return is_any_left;
}

/* A failure ends its job, since what it leaves behind could fail later checks. The remaining checks
 * run in a fresh job on fresh servers, for as long as each job reaches a new check. */
static json_t *run_checks_left(const struct suite_case *suite_case, struct plan *plan,
                               json_t *entry, const char *logs, json_t *faults)
{
    struct words *reached = &plan->job.omitted;

    for (uint32_t part = 2; entry && !json_object_get(entry, "cannot_judge"); part++) {
        const size_t reached_before = reached->count;

        words_free(reached);
        *reached = case_checks_reached(entry);
        if (reached->count == reached_before || !has_checks_left(suite_case, reached))
            break;

        char *folder = xasprintf("%s/part-%u", logs, part);
        json_t *document = run_job(plan, folder, faults);

        if (is(document, "status", "interrupted")) {
            json_decref(entry);
            entry = NULL;
        } else {
            case_judge_later_job(entry, suite_case, plan, document);
        }
        json_decref(document);
        free(folder);
    }
    return entry;
}

/* Why the case does not apply to this run, or NULL. The caller frees it. */
static char *find_skip_reason(const struct suite_case *suite_case, struct options *own,
                              const struct plan *run)
{
    const struct shared_plan *shared = &run->shared;
    const bool is_imitated = run->host.imitation.file || suite_case->variation.imitation.file;

    if (suite_case->is_bundled && strcmp(base_name(suite_case->program), EXPLORER) == 0 &&
        (shared->launcher.command || is_imitated))
        return xstrdup(OUR_HOST_REASON ", for a program that was generated there");
    if (shared->launcher.command)
        return fit_case(suite_case, own, &shared->launcher);
    if (suite_case->servers.count &&
        !versions_contain(&suite_case->servers, shared->server_library.version))
        return xasprintf(OTHER_SERVERS_REASON "%s", suite_case->servers.text);
    /* A big job makes so many allocations that taking their stacks would outlast its timeout. */
    if (shared->checks_memory && (own->plan.host.max_growth.has_any ||
                                  (suite_case->is_bundled && own->plan.job.absent.ranks)))
        return xstrdup("needs " PLAIN_HEAP_NEED);
    for (uint32_t i = 0; i < own->plan.host.rules.count; i++) {
        const struct rule *rule = &own->plan.host.rules.rules[i];

        if (!rule_is_absent(rule) &&
            layout_slot(&shared->server_library.layout, rule->callback) == NO_SLOT)
            return layout_explain_gap(&shared->server_library.layout, rule->callback);
    }
    return NULL;
}

static void apply_variation(struct plan *plan, const struct variation *variation)
{
    struct error impossible; /* a trial only makes a job smaller */

    if (variation->imitation.file)
        plan->host.imitation = variation->imitation;
    if (variation->job_ranks)
        absent_part_plan(&plan->job.absent, &plan->job.placement,
                         (struct placement_request){.ranks = variation->job_ranks}, &impossible);
    if (variation->setting) {
        words_add(&plan->job.exports, variation->setting);
        words_add(&plan->host.server_exports, variation->setting);
    }
}

static void complete_plan(struct options *own, const struct suite_case *suite_case,
                          const struct options *run)
{
    struct plan *plan = &own->plan;
    const struct growth_limits own_limits = plan->host.max_growth;

    plan->job.program = suite_case->program;
    free(plan->job.argv.items[0]);
    plan->job.argv.items[0] = suite_case->program;
    plan->job.case_name = suite_case->name;
    plan->job.expects_hang = suite_case->endings[OUTCOME_TIMEOUT];
    plan->host.own_rules = plan->host.rules.count;
    words_add_all(&plan->host.server_exports, suite_case->env.items);
    words_add_all(&plan->job.exports, suite_case->env.items);
    if (run->plan.shared.checks_memory && suite_case->is_bundled) {
        /* A second cycle shows what the first leaves behind. More would only repeat its reports. */
        plan->job.cycles = plan->job.cycles > 2 ? 2 : plan->job.cycles;
        if (!plan->job.expects_hang)
            plan->job.timeout *= MEMCHECK_SLOWDOWN;
    }
    options_inherit(own, run);
    if (suite_case->client_library.name)
        plan->shared.client_library = suite_case->client_library;
    apply_variation(plan, &suite_case->variation);
    plan_settle_host(plan);
    plan->shared.launcher.has_worked = true;
    /* This case is about the site's fence as it is. */
    plan->shared.launcher.needs_fence_cure &= !words_contain(&suite_case->checks, FENCE_PROOF);
    /* A job that is meant to fail never reaches a second cycle, so it shows no growth. */
    if (case_expects_failure(suite_case))
        plan->host.max_growth = own_limits;
}

json_t *case_run(const struct suite_case *suite_case, const struct options *run, const char *logs,
                 int64_t time_limit)
{
    /* The process ends with the case, so this is never freed. */
    static struct options own;
    struct plan *plan = &own.plan;
    struct error error;

    if (!options_parse_case(&own, &suite_case->arguments, &error))
        return case_entry(suite_case, OUTCOME_ERROR, error.text);

    const bool chooses_host = plan->host.imitation.file || suite_case->variation.imitation.file;
    char *reason = find_skip_reason(suite_case, &own, &run->plan);

    if (!reason)
        complete_plan(&own, suite_case, run);
    if (!reason && plan->host.imitation.file)
        reason = imitation_fit_case(suite_case, plan, chooses_host);
    if (reason) {
        json_t *entry = case_entry(suite_case, OUTCOME_SKIP, reason);

        free(reason);
        return entry;
    }

    plan->shared.out = logs;
    if (time_limit && time_limit < plan->job.timeout)
        plan->job.timeout = time_limit;
    if (!capacity_allows_job(plan, &error))
        return case_entry(suite_case, OUTCOME_ERROR, error.text);
    live_begin_case(suite_case->name);

    json_t *faults = json_array();
    json_t *entry = run_rounds(suite_case, plan, logs, faults);

    /* In a job that is meant to end badly, it does not matter how far the checks got. */
    if (!case_expects_failure(suite_case) && !is(entry, "outcome", "pass"))
        entry = run_checks_left(suite_case, plan, entry, logs, faults);
    case_faults_apply(entry, faults);
    json_decref(faults);
    return entry;
}
