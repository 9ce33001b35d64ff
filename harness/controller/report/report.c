#include "report/report.h"

#include "results/document.h"

const char *report_shortfall(const json_t *document)
{
    if (is(document, "status", "pass") || is(document, "status", "skip"))
        return NULL;
    if (is(document, "status", "interrupted"))
        return "the run was interrupted by a signal";
    if (is(document, "status", "running"))
        return "the run has not finished";
    if (tally_cases(document).failed)
        return NULL;
    return is(document, "status", "fail") ? "a rule never fired"
                                          : "the harness could not do its job";
}
