#include "results/change.h"

#include "results/document.h"
#include "util/alloc.h"

#include <string.h>

const struct resource resources[] = {{"memory_kib", "memory, KiB", 1},
                                     {"descriptors", "descriptors", 0.1},
                                     {"threads", "threads", 0.1},
                                     {"scratch_files", "scratch files", 0.1},
                                     {0}};

const char *change_name(enum change change)
{
    static const char *const names[] = {[CHANGE_REGRESSION] = "regression",
                                        [CHANGE_ACCEPTED] = "accepted",
                                        [CHANGE_FIX] = "fix",
                                        [CHANGE_WARNING] = "warning",
                                        [CHANGE_VANISHED] = "vanished",
                                        [CHANGE_SKIPPED] = "skipped",
                                        [CHANGE_UNSTABLE] = "unstable",
                                        [CHANGE_OTHER] = "other",
                                        [CHANGE_NONE] = "none"};

    return names[change];
}

enum change change_from_name(const char *name)
{
    enum change change = 0;

    while (change < CHANGE_NONE && strcmp(change_name(change), name) != 0)
        change++;
    return change;
}

enum change change_of_finding(const json_t *finding)
{
    return change_from_name(text_at(finding, "kind"));
}

struct change_count count_change(const json_t *document, enum change change)
{
    struct change_count count = {0};
    json_t *names = json_object();
    const json_t *group;
    const json_t *item;
    size_t g;
    size_t i;

    json_array_foreach(json_object_get(document, "findings"), g, group) {
        if (change_of_finding(group) != change)
            continue;
        count.groups++;
        json_array_foreach(json_object_get(group, "cases"), i, item)
            json_object_set_new(names, text_at(item, "name"), json_true());
    }
    count.cases = json_object_size(names);
    json_decref(names);
    return count;
}

const char *server_name_of(const json_t *outline)
{
    const json_t *launcher = json_object_get(outline, "launcher");

    return launcher ? text_at(launcher, "name") : "PMIx";
}

const char *server_version_of(const json_t *outline)
{
    const json_t *launcher = json_object_get(outline, "launcher");
    const char *version =
        text_at(launcher ? launcher : json_object_get(outline, "server_pmix"), "version");

    return *version ? version : "?";
}

json_t *entry_story(const json_t *entry)
{
    static const char *const left_out[] = {"upcalls", "usage", "timings"};
    json_t *copy = json_object();

    json_object_update(copy, (json_t *)entry);
    for (size_t i = 0; i < COUNT_OF(left_out); i++)
        json_object_del(copy, left_out[i]);
    return copy;
}
