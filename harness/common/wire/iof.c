#include "wire/iof.h"

bool rank_takes_stdin(const struct job_spec *spec, uint32_t rank)
{
    const struct attr *target = attrs_find(&spec->directives, PMIX_FWD_STDIN);

    if (target && target->type == PMIX_PROC_RANK)
        return target->number == rank || target->number == PMIX_RANK_WILDCARD;
    return attrs_flag(&spec->directives, PMIX_FWD_STDIN);
}
