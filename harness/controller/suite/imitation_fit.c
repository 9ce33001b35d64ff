#include "suite/imitation_fit.h"

#include "suite/fit.h"
#include "util/alloc.h"
#include "wire/check_needs.h"
#include "wire/stdout_channel.h"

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

char *imitation_fit_case(const struct suite_case *suite_case, struct plan *plan, bool is_own_choice)
{
    const char *host = plan->host.profile.title;
    const uint64_t lacking = slots_lacking(suite_case, &plan->host, is_own_choice);
    struct defect_list of_real_host = plan->shared.defects;

    /* The imitation copies few of the real host's own faults, so a pass would say nothing of a
     * site. */
    of_real_host.is_imitated = false;

    const struct defect *defect =
        of_real_host.launcher
            ? defects_predict(&of_real_host, (struct defect_query){.case_name = suite_case->name})
            : NULL;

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
