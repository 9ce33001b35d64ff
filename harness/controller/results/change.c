#include "results/change.h"

#include "results/document.h"
#include "util/alloc.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

const struct resource resources[] = {{"memory_kib", "memory, KiB", 1},
                                     {"descriptors", "descriptors", 0.1},
                                     {"threads", "threads", 0.1},
                                     {"scratch_files", "scratch files", 0.1},
                                     {0}};

const char *change_name(enum change change)
{
    static const char *const names[] = {[CHANGE_REGRESSION] = "regression",
                                        [CHANGE_UNJUDGED] = "unjudged",
                                        [CHANGE_ACCEPTED] = "accepted",
                                        [CHANGE_UNEXPLAINED] = "unexplained",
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

const char *impact_name(enum impact impact)
{
    static const char *const names[IMPACT_COUNT] = {[IMPACT_STOPS_JOBS] = "stops-jobs",
                                                    [IMPACT_TOUCHES] = "touches",
                                                    [IMPACT_ELSEWHERE] = "elsewhere"};

    return names[impact];
}

enum impact impact_of_finding(const json_t *finding)
{
    for (enum impact impact = 0; impact < IMPACT_COUNT; impact++) {
        if (impact_name(impact) && is(finding, "impact", impact_name(impact)))
            return impact;
    }
    return IMPACT_UNRANKED;
}

bool finding_counts_as(const json_t *finding, enum change change)
{
    return change_of_finding(finding) == change && impact_of_finding(finding) != IMPACT_ELSEWHERE;
}

size_t count_impact(const json_t *document, enum impact impact)
{
    const json_t *finding;
    size_t index;
    size_t count = 0;

    json_array_foreach(json_object_get(document, "findings"), index, finding)
        count +=
            change_of_finding(finding) == CHANGE_REGRESSION && impact_of_finding(finding) == impact;
    return count;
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
        if (!finding_counts_as(group, change))
            continue;
        count.groups++;
        json_array_foreach(json_object_get(group, "cases"), i, item)
            json_object_set_new(names, text_at(item, "name"), json_true());
    }
    count.cases = json_object_size(names);
    json_decref(names);
    return count;
}

const char *server_version_of(const json_t *outline)
{
    const char *version = text_at(json_object_get(outline, "server_pmix"), "version");

    return *version ? version : "?";
}

char *server_title_of(const json_t *outline)
{
    const json_t *launcher = json_object_get(outline, "launcher");
    const char *version = text_at(launcher, "version");
    const char *clients = text_at(json_object_get(outline, "client_pmix"), "version");
    struct text title = {0};

    if (launcher)
        text_printf(&title, "%s %s%swith ", text_at(launcher, "name"), version,
                    *version ? " " : "");
    text_printf(&title, "PMIx %s", server_version_of(outline));
    if (launcher && *clients && strcmp(clients, server_version_of(outline)) != 0)
        text_printf(&title, " and clients of %s", clients);
    return text_take(&title);
}

char *upgrade_title_of(const json_t *comparison)
{
    const json_t *old = json_object_get(comparison, "old");
    const json_t *new = json_object_get(comparison, "new");
    const bool is_plain = !json_object_get(old, "launcher") && !json_object_get(new, "launcher");
    char *from = server_title_of(old);
    char *to = server_title_of(new);
    char *host = imitation_title_of(comparison);
    char *title = xasprintf("%s to %s%s%s", from, is_plain ? server_version_of(new) : to,
                            host ? " under " : "", host ? host : "");

    free(host);
    free(to);
    free(from);
    return title;
}

char *imitation_title_of(const json_t *comparison)
{
    const char *old =
        text_at(json_object_get(json_object_get(comparison, "old"), "imitation"), "title");
    const char *new =
        text_at(json_object_get(json_object_get(comparison, "new"), "imitation"), "title");

    if (!*old || !*new)
        return NULL;
    return strcmp(old, new) == 0 ? xstrdup(new) : xasprintf("%s, then %s", old, new);
}

json_t *entry_story(const json_t *entry)
{
    static const char *const left_out[] = {"upcalls", "usage", "timings", "uses", "faults"};
    json_t *copy = json_object();

    json_object_update(copy, (json_t *)entry);
    for (size_t i = 0; i < COUNT_OF(left_out); i++)
        json_object_del(copy, left_out[i]);
    return copy;
}
