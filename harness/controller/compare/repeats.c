#include "compare/repeats.h"

#include "compare/library_warnings.h"
#include "results/change.h"
#include "results/document.h"
#include "results/results_file.h"

#include <string.h>

/* With these repeats, a case that fails half of the time on both sides looks like a regression once
 * in 256 comparisons, and a rarer race almost never. Hangs cost too much time for that many. */
enum { REPEATS_OF_REGRESSION = 3, REPEATS_OF_HANG = 2 };

/* Whether the group's defect is no race, and its entry says that the better side lacks it. That
 * side cannot then have been lucky. */
static bool is_foretold(const json_t *group, const json_t *item, const struct evidence *evidence)
{
    const enum pairing better = change_of_finding(group) == CHANGE_FIX ? PAIRING_NEW : PAIRING_OLD;
    const json_t *entry = observations_first(&evidence->of[better], text_at(item, "name"));
    const struct defect *defect =
        defects_find(evidence->defects, text_at(json_object_get(group, "known_defect"), "id"));
    const struct defect_query query = {
        .server_version = text_at(json_object_get(entry, "server_pmix"), "version"),
        .client_version = text_at(json_object_get(entry, "client_pmix"), "version")};

    return defect && !defect->is_intermittent && !defect->launcher && *query.server_version &&
           *query.client_version && !defects_affect(evidence->defects, defect, query);
}

static uint32_t repeats_due(const json_t *group, size_t index, const struct evidence *evidence)
{
    const json_t *item = json_array_get(json_object_get(group, "cases"), index);

    /* A case that one side lacks will lack it again. */
    if (!json_array_size(json_object_get(item, "old")) ||
        !(json_array_size(json_object_get(item, "new")) +
          json_array_size(json_object_get(item, "old_clients"))))
        return 0;
    /* With --for, only what may turn the verdict is worth the time. */
    if (evidence->site.operands && change_of_finding(group) != CHANGE_UNSTABLE &&
        !finding_counts_as(group, CHANGE_REGRESSION) && !finding_counts_as(group, CHANGE_UNJUDGED))
        return 0;
    if (json_object_get(item, "needs_more_runs"))
        return RUNS_TO_JUDGE_A_RACE - 1;
    /* More runs could add nothing to these, nor to a known race. */
    if (change_of_finding(group) == CHANGE_OTHER || is_foretold(group, item, evidence) ||
        (change_of_finding(group) == CHANGE_UNSTABLE && json_object_get(group, "known_defect")))
        return 0;
    /* A known defect that is no race has been confirmed already. But where OLD has it too, it may
     * end in a crash only now and then. */
    if (json_object_get(group, "known_defect") &&
        (change_of_finding(group) != CHANGE_REGRESSION ||
         strcmp(text_of(json_array_get(json_object_get(item, "old"), 0)), "pass") == 0))
        return 1;
    if (change_of_finding(group) == CHANGE_REGRESSION)
        return is(json_object_get(item, "entry"), "outcome", "timeout") ? REPEATS_OF_HANG
                                                                        : REPEATS_OF_REGRESSION;
    return change_of_finding(group) != CHANGE_WARNING || index < EXAMPLES_PER_WARNING;
}

json_t *cases_to_repeat(const json_t *findings, const struct evidence *evidence,
                        enum pairing pairing, uint32_t round)
{
    json_t *names = json_object();
    const json_t *group;
    const json_t *item;
    size_t g;
    size_t i;

    json_array_foreach(findings, g, group) {
        json_array_foreach(json_object_get(group, "cases"), i, item) {
            if (round <= repeats_due(group, i, evidence) &&
                json_object_get(item, pairing_key(pairing)))
                put_at(names, text_at(item, "name"), json_true());
        }
    }
    return names;
}
