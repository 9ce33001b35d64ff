#include "run/main_job.h"

#include "abi/layout.h"
#include "host/attach.h"
#include "host/library_errors.h"
#include "host/measure.h"
#include "host/run.h"
#include "launcher/host_trace.h"
#include "launcher/launch.h"
#include "report/summary.h"
#include "results/law_judge.h"
#include "results/live.h"
#include "results/memory_judge.h"
#include "results/results_file.h"
#include "results/verdict.h"
#include "rule/engine.h"
#include "run/capacity.h"
#include "run/log_quotes.h"
#include "util/clock.h"
#include "util/files.h"
#include "util/loop.h"
#include "util/number.h"
#include "util/process.h"
#include "util/skip_cause.h"
#include "wire/message.h"

#include <stdlib.h>
#include <unistd.h>

static void fail_as_a_whole(struct results *results, enum outcome outcome, char *message)
{
    results_add_failure(
        results, NULL,
        &(struct failure){.outcome = outcome, .rank = NOBODY, .node = NOBODY, .message = message});
    free(message);
}

/* An `absent` rule fires on every node that leaves the slot empty because of it. */
static void count_absences(const struct plan *plan, struct results *results)
{
    for (uint32_t node = 0; node < plan->job.placement.nodes; node++) {
        for (uint32_t i = 0; i < plan->host.rules.count; i++) {
            const struct rule *rule = &plan->host.rules.rules[i];

            results->rule_firings[i] += rule_is_absent(rule) && rules_first(&plan->host.rules, node,
                                                                            rule->callback) == rule;
        }
    }
}

static char *explain_idle_rule(const struct results *results, const struct rule *rule)
{
    const uint64_t calls = results->upcalls[rule->callback];
    const char *name = callback_name(rule->callback);

    if (callback_has(rule->callback, TRAIT_NEVER_CALLED))
        return xasprintf("rule '%s' never fired: no known release calls %s", rule->text, name);
    if (layout_slot(&results->layout, rule->callback) == NO_SLOT && !results->layout.is_known)
        return xasprintf("rule '%s' never fired: " UNKNOWN_SLOT_REASON, rule->text, name);
    if (layout_slot(&results->layout, rule->callback) == NO_SLOT)
        return xasprintf("rule '%s' never fired: PMIx %s has no slot for %s", rule->text,
                         results->server.version, name);
    return xasprintf("rule '%s' never fired, so the run did not test it (%llu %s upcall%s)",
                     rule->text, (unsigned long long)calls, name, plural((size_t)calls));
}

static void require_rules_fired(const struct plan *plan, struct results *results)
{
    for (uint32_t i = 0; i < plan->host.rules.count; i++) {
        const struct rule *rule = &plan->host.rules.rules[i];

        if (!results->rule_firings[i])
            fail_as_a_whole(results, OUTCOME_FAIL, explain_idle_rule(results, rule));
    }
}

static void require_known_client_library(const struct plan *plan, struct results *results)
{
    const struct library_choice *choice = &plan->shared.client_library;

    if (results->client.path || !choice->path)
        return;
    if (!plan->job.uses_probe) {
        results_warn(results, "with --no-probe, nothing confirms that the ranks obeyed %s",
                     choice->option);
        return;
    }
    results->cannot_judge = EXIT_USAGE;
    fail_as_a_whole(
        results, OUTCOME_ERROR,
        xasprintf("nothing shows that the ranks obeyed %s %s: the program loaded no "
                  "shared libpmix, or dropped LD_PRELOAD or the harness's descriptor. If it is "
                  "meant to have a library of its own, give its case 'client-pmix: " OWN_LIBRARY
                  "', or add --client-pmix " OWN_LIBRARY,
                  choice->option, choice->name));
}

static void refuse_library(struct results *results)
{
    const struct library_choice *choice = &results->plan->shared.server_library;

    results->server =
        (struct library){xstrdup(choice->version), choice->path ? xstrdup(choice->path) : NULL};
    fail_as_a_whole(results, OUTCOME_FAIL, xstrdup(results->plan->host.refusal));
}

static void run_and_judge(const struct plan *plan, const struct workspace *workspace, int signals,
                          struct results *results)
{
    const int64_t start = clock_micros();

    process_become_supervisor();
    if (plan->host.refusal)
        refuse_library(results);
    else
        (plan->shared.launcher.command ? launch_cycles : run_cycles)(plan, workspace, signals,
                                                                     results);
    results->seconds = to_seconds(clock_micros() - start);
    count_absences(plan, results);
    if (!results->has_failed && !results->signal)
        require_known_client_library(plan, results);
    if (!results->has_failed && !results->signal)
        measure_judge_growth(results);
    if (!results->signal)
        law_judge(results, workspace->scratch);
    if (plan->shared.checks_memory && !results->signal)
        memory_judge(results, workspace->scratch);
    capacity_review_failures(results, workspace->scratch);
    log_quotes_add(results, workspace);
    library_errors_collect(workspace->logs, &results->library_errors);
    results->is_final = true;
}

static void give_up(struct results *results, const char *message)
{
    results_cannot_judge(results, EXIT_HARNESS);
    fail_as_a_whole(results, OUTCOME_ERROR, xstrdup(message));
}

/* The host's profile is a result, so the run gets a lasting folder even if it passes. */
static void run_traced(const struct plan *plan, struct workspace *workspace, int signals,
                       struct results *results)
{
    struct host_trace trace;
    struct error error;

    if (!host_trace_begin(&trace, plan, workspace->scratch, &error)) {
        give_up(results, error.text);
        results->is_final = true;
        return;
    }
    run_and_judge(plan, workspace, signals, results);
    if (trace.folder && !workspace_keep(workspace, &error))
        give_up(results, error.text);
    else if (!host_trace_end(&trace, workspace->results, !results->has_failed && !results->signal,
                             &results->warnings) &&
             !results->has_failed)
        give_up(results, "there is no trace of the host");
}

static void keep_logs_of_failure(struct workspace *workspace, struct results *results)
{
    struct error error;

    if (results->has_failed && results->cannot_judge != EXIT_USAGE &&
        !workspace_keep(workspace, &error))
        results_warn(results, "the logs are lost: %s", error.text);
}

static json_t *document_of(const struct workspace *workspace, const struct results *results)
{
    return results_to_json(results, workspace->results ? workspace->logs : NULL);
}

static bool save(const struct workspace *workspace, const json_t *document)
{
    struct error error;

    if (!workspace->results || results_file_write(workspace->results, document, &error))
        return true;
    live_error("%s", error.text);
    return false;
}

/* So that a run that is killed outright shows as unfinished, and a bad --out shows at once. */
static bool save_first_document(const struct workspace *workspace, const struct results *results)
{
    json_t *document = document_of(workspace, results);
    const bool saved = save(workspace, document);

    json_decref(document);
    return saved;
}

static int report(const struct workspace *workspace, const struct results *results)
{
    json_t *document = document_of(workspace, results);
    const int code = results_exit_code(results);

    live_end();

    const bool saved = save(workspace, document);

    summary_print(stdout, document,
                  results->plan->shared.verbosity == VERBOSITY_QUIET ? SUMMARY_QUIET
                                                                     : SUMMARY_WHOLE);
    json_decref(document);
    return saved || code == EXIT_TEST_FAILED ? code : EXIT_HARNESS;
}

static int execute(const struct plan *plan, struct workspace *workspace, int signals)
{
    char *moved = workspace_describe_move(workspace);
    struct results results;
    int code = EXIT_HARNESS;

    results_init(&results, plan);
    if (moved)
        results_warn(&results, "%s", moved);
    free(moved);
    if (save_first_document(workspace, &results)) {
        live_begin(plan);
        run_traced(plan, workspace, signals, &results);
        if (!results.has_failed && !results.signal)
            require_rules_fired(plan, &results);
        keep_logs_of_failure(workspace, &results);
        code = report(workspace, &results);
    }
    results_free(&results);
    return code;
}

static int execute_in_workspace(const struct plan *plan)
{
    struct workspace workspace = {0};
    struct error error;
    const int signals = signals_open_ending(&error);
    int code =
        signals < 0 ? EXIT_HARNESS : (int)workspace_open(&workspace, plan->shared.out, &error);

    if (code == EXIT_AS_EXPECTED)
        code = execute(plan, &workspace, signals);
    else
        live_error("%s", error.text);
    workspace_close(&workspace);
    if (signals >= 0)
        close(signals);
    return code;
}

int main_job_execute(const struct plan *plan)
{
    struct error error;

    if (!capacity_allows_job(plan, &error)) {
        live_error("%s", error.text);
        return EXIT_HARNESS;
    }
    if (plan->host.attach && !profile_serves(&plan->host.profile, CALLBACK_TOOL_CONNECTED)) {
        live_error("--attach needs a host that admits tools, and %s does not",
                   plan->host.profile.title);
        return EXIT_USAGE;
    }
    if (plan->host.attach &&
        !attach_prepare(plan->host.attach, plan->job.placement.nodes, &error)) {
        live_error("%s", error.text);
        return EXIT_USAGE;
    }

    const int code = execute_in_workspace(plan);

    if (plan->host.attach)
        attach_withdraw(plan->host.attach, plan->job.placement.nodes);
    return code;
}

json_t *main_job_for_case(const struct plan *plan, const char *logs)
{
    struct workspace workspace = {0};
    struct results results;
    struct error error;
    const int signals = signals_open_ending(&error);

    results_init(&results, plan);

    const bool can_judge = plan_can_judge_growth(plan, &error);

    if (can_judge && signals >= 0 && workspace_open_for_case(&workspace, logs, &error)) {
        run_and_judge(plan, &workspace, signals, &results);
    } else {
        results.cannot_judge = can_judge ? EXIT_HARNESS : EXIT_USAGE;
        results.is_final = true;
        fail_as_a_whole(&results, OUTCOME_ERROR, xstrdup(error.text));
    }

    json_t *document = results_to_json(&results, logs);

    results_free(&results);
    workspace_close(&workspace);
    if (signals >= 0)
        close(signals);
    return document;
}
