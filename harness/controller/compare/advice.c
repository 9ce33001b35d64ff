#include "compare/advice.h"

#include "compare/job_reach.h"
#include "compare/way_out.h"
#include "results/change.h"
#include "results/document.h"

#include <string.h>

/* Trials are for the regressions that bear most on the site. */
enum { MOST_FINDINGS_TRIED = 6 };

/* One trial says nothing of a failure that comes and goes. */
static bool is_steady(const json_t *finding)
{
    const json_t *item;
    size_t index;

    json_array_foreach(json_object_get(finding, "cases"), index, item) {
        if (list_has(json_object_get(item, "new"), "pass") ||
            list_has(json_object_get(item, "old_clients"), "pass"))
            return false;
    }
    return !json_is_true(json_object_get(json_object_get(finding, "known_defect"), "intermittent"));
}

static const char *first_outcome(const json_t *finding)
{
    return text_at(json_object_get(json_array_get(json_object_get(finding, "cases"), 0), "entry"),
                   "outcome");
}

/* Where no job starts, a program that fails in that way is no second regression. */
static void absorb_programs(json_t *findings)
{
    json_t *first = json_array_get(findings, 0);

    if (change_of_finding(first) != CHANGE_REGRESSION || !finding_stops_every_job(first))
        return;
    for (size_t index = json_array_size(findings); index-- > 1;) {
        json_t *other = json_array_get(findings, index);

        if (change_of_finding(other) == CHANGE_REGRESSION &&
            impact_of_finding(other) == IMPACT_STOPS_JOBS &&
            !json_object_get(other, "known_defect") &&
            strcmp(first_outcome(other), first_outcome(first)) == 0) {
            json_array_extend(json_object_get(first, "cases"), json_object_get(other, "cases"));
            json_array_remove(findings, index);
        }
    }
}

void advice_add(json_t *findings, const struct evidence *evidence, struct trials *trials)
{
    json_t *finding;
    size_t index;

    if (json_object_get(evidence->of[PAIRING_NEW].document, "imitation"))
        absorb_programs(findings);
    json_array_foreach(findings, index, finding) {
        const enum impact impact = impact_of_finding(finding);
        const bool can_try = index < MOST_FINDINGS_TRIED && !evidence->of[PAIRING_NEW].is_saved &&
                             is_steady(finding);

        if (change_of_finding(finding) != CHANGE_REGRESSION)
            continue;
        if (can_try && impact == IMPACT_STOPS_JOBS) {
            reach_find_least_ranks(finding, trials);
            way_out_try_hosts(finding, trials);
        }
        if (can_try && impact <= IMPACT_TOUCHES)
            way_out_try_settings(finding, trials);
        way_out_name_libraries(finding, evidence);
        reach_retitle(finding);
    }
}
