#include "host/suspect_rule.h"

#include "host/checks.h"
#include "host/places.h"
#include "host/upcall_log.h"

static bool has_asked_for(const struct rank *rank, enum callback callback)
{
    return rank->job->kind != JOB_TOOL &&
           crossing_leads_to(rank_waiting_place(rank).crossing, callback_older_form(callback));
}

/* An empty slot gets no upcall, so only the ranks' calls show whether it mattered. */
static bool was_missed(const struct job_tree *tree, const struct rank *rank, enum callback callback)
{
    if (rank)
        return has_asked_for(rank, callback);
    for (uint32_t index = 0; index < tree->rank_count; index++) {
        if (has_asked_for(tree->ranks[index], callback))
            return true;
    }
    return false;
}

const char *suspect_rule(const struct job_tree *tree, const struct rank *rank, enum outcome outcome)
{
    const struct rule_list *list = &tree->context.plan->host.rules;

    /* The command line's rules come last, and outrank a case's own as suspects. */
    for (uint32_t index = list->count; index-- > 0;) {
        const struct rule *rule = &list->rules[index];

        if (checks_need_rule(tree->checks, rule->text))
            continue;
        if (rule_is_absent(rule)
                ? was_missed(tree, rank, rule->callback)
                : upcall_log_shows_harm(tree->context.upcalls, index, outcome == OUTCOME_TIMEOUT))
            return rule->text;
    }
    return NULL;
}
