#include "suite/fit.h"

#include "wire/check_needs.h"
#include "wire/stdout_channel.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CYCLES = 3 };

static bool any_matches(const struct words *words, const char *pattern)
{
    for (size_t i = 0; i < words->count; i++) {
        if (fnmatch(pattern, words->items[i], FNM_EXTMATCH) == 0)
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
    /* A client can choose the hash datastore by itself. */
    if (any_matches(&suite_case->env, "!(PMIX_MCA_gds=hash|!(PMIX_MCA_*))"))
        return "a setting of the server's library";
    if (suite_case->servers.count)
        return "a certain release of the server's library";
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
    /* Each cycle is a job of the launcher's, which takes far longer than one of ours. */
    if (suite_case->is_bundled && own->plan.job.cycles > MOST_CYCLES)
        own->plan.job.cycles = MOST_CYCLES;
    return fit_nodes(suite_case, &own->plan, launcher->nodes);
}
