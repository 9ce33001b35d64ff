#include "suite/trial.h"

#include "plan/installation.h"
#include "results/document.h"
#include "results/live.h"
#include "run/main_job.h"

#include <stdlib.h>

/* Frees the warning. */
static void refuse(struct suite_run *run, char *warning)
{
    live_error("%s", warning);
    words_add(&run->warnings, warning);
    free(warning);
}

static const json_t *first_failure(const json_t *document)
{
    const json_t *test_case;
    size_t index;

    json_array_foreach(json_object_get(document, "cases"), index, test_case) {
        if (json_array_size(json_object_get(test_case, "failures")))
            return json_array_get(json_object_get(test_case, "failures"), 0);
    }
    return NULL;
}

static void explain(struct suite_run *run, const json_t *document)
{
    const json_t *failure = first_failure(document);
    const json_t *log = json_array_get(json_object_get(failure, "log_tails"), 0);
    const json_t *line;
    size_t number;

    refuse(run, xasprintf("a trial job failed, so no case ran: %s",
                          failure ? text_at(failure, "message") : "it ran no check"));
    json_array_foreach(json_object_get(log, "lines"), number, line)
        live_error("  | %s", text_of(line));
}

/* Runs one check with two ranks. */
static json_t *try_check(struct suite_run *run, const char *folder, const char *client,
                         const char *check, bool is_cured)
{
    struct plan plan = *run->plan;
    const struct placement_request shape = {.ranks = 2,
                                            .nodes = plan.shared.launcher.nodes > 1 ? 2 : 1};
    struct error error;
    char *logs = xasprintf("%s/%s", run->logs, folder);
    char *found = installation_find_program(client, &error);

    plan.job.program = found ? found : (char *)client;
    plan.job.argv = (struct words){(char *[]){plan.job.program, (char *)check, NULL}, 2};
    plan.job.cycles = 1;
    plan.shared.launcher.needs_fence_cure = is_cured;
    placement_plan(&plan.job.placement, shape, &error);
    live_begin_case("trial");

    json_t *document = main_job_for_case(&plan, logs);

    live_begin_case(NULL);
    if (is(document, "status", "interrupted"))
        run->signal = (int)number_at(document, "exit_code") - EXIT_SIGNAL_BASE;
    free(found);
    free(logs);
    return document;
}

/* A known defect is a failure here too. */
static bool has_passed(const json_t *document)
{
    return is(document, "status", "pass") && !first_failure(document);
}

/* The checks order their ranks by fences, so with fences that do not wait, all would be wrong. */
static bool try_fence(struct suite_run *run, struct launcher *launcher)
{
    json_t *document = try_check(run, "fence-trial", "fence", FENCE_PROOF, false);

    if (!has_passed(document) && !run->signal && launcher->fence_cure) {
        json_decref(document);
        document = try_check(run, "cured-fence-trial", "fence", FENCE_PROOF, true);
        launcher->needs_fence_cure = has_passed(document);
    }

    const bool waits = has_passed(document);

    if (launcher->needs_fence_cure) {
        char *warning =
            xasprintf("this host's fence does not wait for other nodes, so every case but "
                      "fence/" FENCE_PROOF " ran with %s; set that for your own jobs too",
                      launcher->fence_cure);

        words_add(&run->warnings, warning);
        free(warning);
    } else if (!waits && !run->signal) {
        explain(run, document);
        refuse(run, xstrdup("the checks need a fence that waits for every node: choose another "
                            "algorithm in the host, or give --launcher-nodes 1"));
    }
    json_decref(document);
    return waits;
}

bool trial_of_launcher(struct suite_run *run, struct launcher *launcher)
{
    json_t *document = try_check(run, "launcher-trial", "init", "identity", false);
    const bool starts = is(document, "status", "pass");

    if (!starts && !run->signal)
        explain(run, document);
    json_decref(document);
    if (starts && launcher->nodes == 1)
        words_add(&run->warnings, "every job ran on one node, so nothing crossed between servers; "
                                  "see --launcher-nodes");
    return starts && (launcher->nodes == 1 || try_fence(run, launcher));
}
