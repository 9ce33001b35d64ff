/* A comparison or a matrix for TAP and JUnit, which show it as a run of tests. */
#include "report/comparison/view.h"
#include "results/document.h"

static json_t *as_run(const json_t *view)
{
    json_t *run = json_copy(json_object_get(view, "source"));

    json_object_set(run, "cases", json_object_get(view, "tests"));
    /* A run in which nothing could be compared must not look like a pass. */
    if (is(run, "status", "skip"))
        json_object_set_new(run, "status", json_string("error"));
    return run;
}

void view_print_tap(FILE *out, const json_t *view)
{
    json_t *run = as_run(view);

    tap_print_cases(out, run);
    fprintf(out, "# %s\n", text_at(view, "verdict"));
    json_decref(run);
}

void view_print_junit(FILE *out, const json_t *view)
{
    json_t *run = as_run(view);

    junit_print(out, run);
    json_decref(run);
}
