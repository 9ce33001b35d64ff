#include "suite/fit.h"

#include "plan/installation.h"
#include "results/document.h"
#include "results/live.h"
#include "run/main_job.h"
#include "wire/check_needs.h"
#include "wire/stdout_channel.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static bool any_matches(const struct words *words, const char *pattern)
{
    for (size_t i = 0; i < words->count; i++) {
        if (fnmatch(pattern, words->items[i], 0) == 0)
            return true;
    }
    return false;
}

static const char *host_feature(const struct suite_case *suite_case, const struct options *own)
{
    if (options_need_own_host(own))
        return options_need_own_host(own);
    if (suite_case->upcall_count)
        return "its count of upcalls";
    if (any_matches(&suite_case->env, "PMIX_MCA_*"))
        return "a setting of the server's library";
    if (suite_case->servers.count)
        return "a certain release of the server's library";
    if (own->plan.job.cycles > 1)
        return "several jobs on one set of servers";
    return NULL;
}

char *fit_nodes(const struct suite_case *suite_case, struct plan *plan, uint32_t most)
{
    const uint32_t nodes = plan->job.placement.nodes;
    struct error error;

    if (nodes <= most)
        return NULL;
    /* Two nodes are merely the usual shape, unless a check, a rule or a count asks for them. */
    if (nodes > 2 || suite_case->needs & NEEDS_REMOTE || plan->host.rules.count ||
        suite_case->upcall_count)
        return xasprintf("needs %u nodes, and --launcher-nodes is %u", nodes, most);
    placement_plan(&plan->job.placement,
                   (struct placement_request){.ranks = plan->job.placement.size, .nodes = 1},
                   &error);
    return NULL;
}

char *fit_case(const struct suite_case *suite_case, struct options *own,
               const struct launcher *launcher)
{
    const char *feature = host_feature(suite_case, own);

    if (feature)
        return xasprintf(OUR_HOST_REASON ", for %s", feature);
    if (suite_case->needs & NEEDS_OUR_HOST)
        return xstrdup(OUR_HOST_REASON);
    return fit_nodes(suite_case, &own->plan, launcher->nodes);
}

static void explain_trial(struct suite_run *run, const json_t *document)
{
    const json_t *test_case;
    size_t index;

    json_array_foreach(json_object_get(document, "cases"), index, test_case) {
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
    const struct placement_request shape = {.ranks = 2,
                                            .nodes = plan.shared.launcher.nodes > 1 ? 2 : 1};
    struct error error;
    char *logs = xasprintf("%s/launcher-trial", run->logs);
    char *found = installation_find_program("init", &error);

    plan.job.program = found ? found : "init";
    plan.job.argv = (struct words){(char *[]){plan.job.program, "identity", NULL}, 2};
    plan.job.cycles = 1;
    placement_plan(&plan.job.placement, shape, &error);
    live_begin_case("trial");

    json_t *document = main_job_for_case(&plan, logs);
    const bool works = is(document, "status", "pass");

    live_begin_case(NULL);
    if (is(document, "status", "interrupted"))
        run->signal = (int)number_at(document, "exit_code") - EXIT_SIGNAL_BASE;
    explain_trial(run, document);
    if (works && shape.nodes == 1)
        words_add(&run->warnings, "every job ran on one node, so nothing crossed between servers; "
                                  "see --launcher-nodes");
    json_decref(document);
    free(found);
    free(logs);
    return works;
}
