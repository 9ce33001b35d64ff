#include "launcher/fit.h"

#include "cli/installation.h"
#include "control/main_job.h"
#include "report/live.h"
#include "report/record.h"
#include "wire/relay.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

const char *fit_host_option(const struct plan *plan)
{
    const struct {
        bool is_given;
        const char *spelling;
    } options[] = {
        {plan->rules.count > 0, "--rule"},
        {plan->server_library.name != NULL, "--pmix"},
        {plan->on_abort != ABORT_ENDS_RANKS, "--on-abort"},
        {plan->host_monitors, "--monitor"},
        {plan->attach != NULL, "--attach"},
        {plan->local_fence_shortcut, "--local-fence-shortcut"},
        {plan->arrays, "-arrays"},
        {plan->net_test, "-net-test"},
        {plan->model, "-model"},
        {plan->trace, "--trace"},
        {plan->max_growth.has_any, "--max-growth"},
    };

    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (options[i].is_given)
            return options[i].spelling;
    }
    return NULL;
}

static bool any_matches(const struct words *words, const char *pattern)
{
    for (size_t i = 0; i < words->count; i++) {
        if (fnmatch(pattern, words->items[i], 0) == 0)
            return true;
    }
    return false;
}

static const char *host_feature(const struct suite_case *suite_case, const struct plan *plan)
{
    if (fit_host_option(plan))
        return fit_host_option(plan);
    if (suite_case->upcall_count)
        return "its count of upcalls";
    if (any_matches(&suite_case->env, "PMIX_MCA_*"))
        return "a setting of the server's library";
    if (suite_case->servers.count)
        return "a certain release of the server's library";
    if (plan->cycles > 1)
        return "several jobs on one set of servers";
    return NULL;
}

char *fit_case(const struct suite_case *suite_case, struct plan *plan,
               const struct launcher *launcher)
{
    const char *feature = host_feature(suite_case, plan);
    const uint32_t nodes = plan->placement.nodes;
    struct error error;

    if (feature)
        return xasprintf(OUR_HOST_REASON ", for %s", feature);
    if (any_matches(&suite_case->needs, "*" OUR_HOST_NEED "*"))
        return xstrdup(OUR_HOST_REASON);
    if (nodes <= launcher->nodes)
        return NULL;
    /* Two nodes are merely the usual shape, unless a check asks for them. */
    if (nodes > 2 || any_matches(&suite_case->needs, "*2 nodes*"))
        return xasprintf("needs %u nodes, and --launcher-nodes is %u", nodes, launcher->nodes);
    placement_plan(&plan->placement,
                   (struct placement_request){.ranks = plan->placement.size, .nodes = 1}, &error);
    return NULL;
}

static void explain_trial(struct suite_run *run, const json_t *record)
{
    const json_t *test_case;
    size_t index;

    json_array_foreach(json_object_get(record, "cases"), index, test_case) {
        const json_t *failure = json_array_get(json_object_get(test_case, "failures"), 0);
        const json_t *log = json_array_get(json_object_get(failure, "log_tails"), 0);
        const json_t *line;
        size_t number;

        if (!failure)
            continue;

        char *warning =
            xasprintf("a trial job failed, so no case ran: %s", text_at(failure, "message"));

        live_error("%s", warning);
        json_array_foreach(json_object_get(log, "lines"), number, line)
            live_error("  | %s", text_of(line));
        words_add(&run->warnings, warning);
        free(warning);
    }
}

bool fit_try_launcher(struct suite_run *run)
{
    struct plan plan = *run->plan;
    const struct placement_request shape = {.ranks = 2, .nodes = plan.launcher.nodes > 1 ? 2 : 1};
    struct error error;
    char *logs = xasprintf("%s/launcher-trial", run->logs);
    char *found = installation_find_program("init", &error);

    plan.program = found ? found : "init";
    plan.argv = (struct words){(char *[]){plan.program, "identity", NULL}, 2};
    plan.cycles = 1;
    placement_plan(&plan.placement, shape, &error);
    live_begin_case("trial");

    json_t *record = main_job_for_case(&plan, logs);
    const bool works = is(record, "status", "pass");

    live_begin_case(NULL);
    if (is(record, "status", "interrupted"))
        run->signal = (int)number_at(record, "exit_code") - EXIT_SIGNAL_BASE;
    explain_trial(run, record);
    if (works && shape.nodes == 1)
        words_add(&run->warnings, "every job ran on one node, so nothing crossed between servers; "
                                  "see --launcher-nodes");
    json_decref(record);
    free(found);
    free(logs);
    return works;
}
