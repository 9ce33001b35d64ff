#include "plan/plan.h"

#include <stdlib.h>
#include <string.h>

#include "wire/check_needs.h"

void library_choice_free(struct library_choice *choice)
{
    free(choice->prefix);
    free(choice->folder);
    free(choice->path);
    free(choice->version);
}

void plan_free(struct plan *plan)
{
    free(plan->job.program);
    words_free(&plan->job.argv);
    for (uint32_t i = 0; i < plan->job.later_count; i++) {
        free(plan->job.later[i].path);
        words_free(&plan->job.later[i].argv);
    }
    free(plan->job.later);
    rank_set_free(&plan->job.may_die);
    words_free(&plan->job.exports);
    words_free(&plan->job.omitted);
    rule_list_free(&plan->host.rules);
    profile_free(&plan->host.profile);
    free(plan->host.refusal);
    free(plan->host.release);
    library_choice_free(&plan->shared.server_library);
    library_choice_free(&plan->shared.client_library);
    launcher_free(&plan->shared.launcher);
    defects_free(&plan->shared.defects);
    requirements_free(&plan->shared.requirements);
    free(plan->shared.node_program);
    free(plan->shared.probe);
    free(plan->shared.watch);
    free(plan->shared.memcheck_hooks);
    free(plan->shared.sanitizer);
    free(plan->host.server_nspace);
    free(plan->shared.command);
}

void plan_settle_host(struct plan *plan)
{
    const struct imitation *imitation = &plan->host.imitation;
    const char *library = plan->shared.server_library.version;

    if (!imitation->file)
        return;

    const uint32_t release = imitation_release(imitation, library);

    plan->host.refusal = imitation_resolve(imitation, library, &plan->host.profile);
    plan->host.release = release ? profile_file_release_text(imitation->file, release) : NULL;
    /* A profile's habits include some of the real host's faults. */
    plan->shared.defects.launcher = imitation->file->launcher;
    plan->shared.defects.launcher_version = plan->host.release;
    plan->shared.defects.is_imitated = true;
}

uint64_t plan_slots_served(const struct host_plan *host, uint32_t first_rule)
{
    const struct host_profile *profile = &host->profile;
    uint64_t served = 0;

    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        if (profile_serves(profile, callback) || profile->slots[callback].use == SLOT_SILENT)
            served |= SLOT_BIT(callback);
    }
    /* A gateway's library writes the log by itself. */
    for (uint32_t i = 0; i < profile->key_count; i++) {
        if (profile->keys[i].source == HOST_SERVER_GATEWAY)
            served &= ~(SLOT_BIT(CALLBACK_LOG) | SLOT_BIT(CALLBACK_LOG2));
    }
    for (uint32_t i = first_rule; i < host->rules.count; i++)
        served |= SLOT_BIT(host->rules.rules[i].callback);
    return served;
}

bool plan_measures_launch(const struct plan *plan)
{
    return plan->job.absent.ranks || plan->host.imitation.file;
}

char *plan_host_name(const struct plan *plan, uint32_t node)
{
    return node_host_name(plan->host.profile.host_names, node);
}

bool plan_case_has_rule(const struct plan *plan, const char *text)
{
    for (uint32_t i = 0; i < plan->host.own_rules; i++) {
        if (strcmp(plan->host.rules.rules[i].text, text) == 0)
            return true;
    }
    return false;
}

bool plan_can_judge_growth(const struct plan *plan, struct error *error)
{
    if (plan->host.max_growth.has_any && plan->shared.checks_memory)
        return FAIL(error, "--max-growth cannot judge a server under --memcheck, whose allocator "
                           "holds on to freed memory");
    return !plan->host.max_growth.has_any || plan->job.cycles >= LEAST_GROWTH_CYCLES ||
           FAIL(error, "--max-growth cannot judge %u cycle%s; give -reps %d or more",
                plan->job.cycles, plural(plan->job.cycles), LEAST_GROWTH_CYCLES);
}
