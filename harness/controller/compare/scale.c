#include "compare/scale.h"

#include <stdlib.h>
#include <string.h>

#include "results/document.h"
#include "util/alloc.h"

/* The launch checks register the same jobs, so one of them stands for all. */
#define MEASURED_LAUNCH_CHECK "launch/open-mpi"

/* The least of each figure over the runs, since other work on the machine only adds to them. */
static json_t *least_costs(const json_t *entries)
{
    static const char *const figures[][3] = {{"registration", "seconds", "register_seconds"},
                                             {"registration", "memory_kib", "register_kib"},
                                             {"init", "seconds", "init_seconds"},
                                             {"init", "memory_kib", "init_kib"}};
    json_t *costs = json_object();
    const json_t *entry;
    size_t index;

    json_array_foreach(entries, index, entry) {
        for (size_t i = 0; i < COUNT_OF(figures); i++) {
            json_t *figure = json_object_get(
                json_object_get(json_object_get(entry, "launch"), figures[i][0]), figures[i][1]);

            if (json_is_number(figure) &&
                (!json_object_get(costs, figures[i][2]) ||
                 json_number_value(figure) < real_at(costs, figures[i][2])))
                json_object_set(costs, figures[i][2], figure);
        }
    }
    return costs;
}

static void add_size(json_t *sizes, const struct evidence *evidence, const char *name,
                     const json_t *launch)
{
    size_t at = json_array_size(sizes);

    while (at && number_at(json_array_get(sizes, at - 1), "ranks") > number_at(launch, "ranks"))
        at--;
    json_array_insert_new(
        sizes, at,
        json_pack("{ss sI sI so so}", "case", name, "ranks", (json_int_t)number_at(launch, "ranks"),
                  "nodes", (json_int_t)number_at(launch, "nodes"), "old",
                  least_costs(json_object_get(evidence->of[PAIRING_OLD].entries, name)), "new",
                  least_costs(json_object_get(evidence->of[PAIRING_NEW].entries, name))));
}

static bool is_measured(const char *name, const char *program, const json_t *launch)
{
    if (is_launch_case(name))
        return launch && strcmp(program, MEASURED_LAUNCH_CHECK) == 0;
    return *program && number_at(launch, "ranks") > number_at(launch, "running_ranks");
}

json_t *scale_compared(const struct evidence *evidence)
{
    json_t *by_title = json_object();
    json_t *series = json_array();
    const char *name;
    json_t *list;

    json_object_foreach(evidence->of[PAIRING_NEW].entries, name, list) {
        const json_t *entry = json_array_get(list, 0);
        const json_t *old = observations_first(&evidence->of[PAIRING_OLD], name);
        const json_t *sized = json_object_get(entry, "launch") ? entry : old;
        const char *program = text_at(
            json_array_get(json_object_get(entry_has_a_pass(entry) ? entry : old, "checks"), 0),
            "name");
        const char *host = text_at(sized, "imitation");

        if (!is_measured(name, program, json_object_get(sized, "launch")))
            continue;

        char *title = xasprintf("%s%s%s", program, *host ? " under " : "", host);

        add_size(list_at(by_title, title), evidence, name, json_object_get(sized, "launch"));
        free(title);
    }
    json_object_foreach(by_title, name, list)
        json_array_append_new(series, json_pack("{ss sO}", "title", name, "sizes", list));
    json_decref(by_title);
    return series;
}
