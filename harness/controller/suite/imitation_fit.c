#include "suite/imitation_fit.h"

#include "suite/fit.h"
#include "util/alloc.h"
#include "util/files.h"
#include "wire/check_needs.h"
#include "wire/stdout_channel.h"

#include <stdlib.h>

static uint64_t slots_lacking(const struct suite_case *suite_case, const struct host_plan *host,
                              bool is_own_choice)
{
    uint64_t needed = suite_case->slots;

    /* A case that chose the host itself means its rules to change that host. */
    for (uint32_t i = 0; !is_own_choice && i < host->own_rules; i++)
        needed |= SLOT_BIT(host->rules.rules[i].callback);
    for (size_t i = 0; !is_own_choice && i < suite_case->upcall_count; i++) {
        if (suite_case->upcalls[i].count)
            needed |= SLOT_BIT(suite_case->upcalls[i].callback);
    }
    return needed & ~plan_slots_served(host, is_own_choice ? 0 : host->own_rules);
}

/* Any host may be slow, but how it answers is the profile's to say. */
static bool changes_an_answer(const struct host_plan *host)
{
    for (uint32_t i = 0; i < host->own_rules; i++) {
        for (uint32_t step = 0; step < host->rules.rules[i].step_count; step++) {
            const enum action action = host->rules.rules[i].steps[step].action;

            if (action != ACTION_OK && action != ACTION_DELAY && action != ACTION_HOLD)
                return true;
        }
    }
    return false;
}

static bool changes_our_host(const struct host_plan *host)
{
    return host->abort_only_notifies || host->monitors || host->arrays || host->net_test ||
           host->model;
}

/* The imitation copies few of the real host's own faults, so a pass would say nothing of a site. */
static const struct defect *defect_of_real_host(const struct suite_case *suite_case,
                                                const struct plan *plan)
{
    struct defect_list list = plan->shared.defects;

    if (!list.launcher)
        return NULL;
    list.is_imitated = false;

    const struct defect *defect =
        defects_predict(&list, (struct defect_query){.case_name = suite_case->name});

    /* A defect may name the check, which a case's twin on another datastore also runs. */
    if (!defect && suite_case->checks.count == 1) {
        char *check =
            xasprintf("%s/%s", base_name(suite_case->program), suite_case->checks.items[0]);

        defect = defects_predict(&list, (struct defect_query){.case_name = check});
        free(check);
    }
    return defect;
}

char *imitation_fit_case(const struct suite_case *suite_case, struct plan *plan, bool is_own_choice)
{
    const char *host = plan->host.profile.title;
    const uint64_t lacking = slots_lacking(suite_case, &plan->host, is_own_choice);
    const struct defect *defect = defect_of_real_host(suite_case, plan);

    if (lacking)
        return slots_explain_lack(lacking, host);
    if (suite_case->is_bundled &&
        (case_expects_failure(suite_case) || changes_an_answer(&plan->host)))
        return xstrdup(OUR_HOST_REASON ", for the fault that it plants");
    if (suite_case->is_bundled && changes_our_host(&plan->host))
        return xstrdup(OUR_HOST_REASON ", for one of its options");
    if (defect)
        return xasprintf("needs a host without the defect %s, which %s has", defect->id, host);
    return plan->shared.launcher.nodes ? fit_nodes(suite_case, plan, plan->shared.launcher.nodes)
                                       : NULL;
}
