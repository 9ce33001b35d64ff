#include "report/report.h"

#include "results/document.h"

const char *report_shortfall(const json_t *document)
{
    const json_t *cases = json_object_get(document, "cases");

    if (is(document, "status", "pass") || is(document, "status", "skip"))
        return NULL;
    if (is(document, "status", "interrupted"))
        return "the run was interrupted by a signal";
    if (is(document, "status", "running"))
        return "the run has not finished";
    if (tally_cases(document).failed)
        return NULL;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        if (case_could_not_start(json_array_get(cases, i)))
            return "no job starts under the imitated host";
    }
    return is(document, "status", "fail") ? "a rule never fired"
                                          : "the harness could not do its job";
}
