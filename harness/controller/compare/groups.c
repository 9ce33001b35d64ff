#include "compare/groups.h"

#include "results/document.h"
#include "util/alloc.h"

#include <stdlib.h>

struct groups groups_create(void)
{
    return (struct groups){json_object(), json_object()};
}

json_t *groups_find(struct groups *groups, struct cause cause)
{
    const char *kind = change_name(cause.change);
    char *key = xasprintf("%d %s %s %s", cause.stands_apart, kind, text_at(cause.defect, "id"),
                          cause.title);
    json_t *group = json_object_get(groups->by_cause, key);

    if (!group) {
        group = must_have(json_pack("{ss ss sO* s[]}", "kind", kind, "title", cause.title,
                                    "known_defect", cause.defect, "cases"));
        json_object_set_new(groups->by_cause, key, group);
    }
    free(key);
    return group;
}

json_t *groups_add(struct groups *groups, json_t *group, const struct subject *subject,
                   const json_t *entry)
{
    char *key =
        xasprintf("%p %s %s", (void *)group, subject->name, subject->check ? subject->check : "");
    json_t *item = json_object_get(groups->items, key);

    if (!item) {
        item = must_have(json_pack("{ss ss* so so*}", "name", subject->name, "check",
                                   subject->check, "old", subject_outcomes(subject, PAIRING_OLD),
                                   "entry", entry ? entry_story(entry) : NULL));
        json_object_set_new(groups->items, key, item);
        json_array_append(json_object_get(group, "cases"), item);
    }
    put_at(item, pairing_key(subject->pairing), subject_outcomes(subject, subject->pairing));
    free(key);
    return item;
}

json_t *groups_finish(struct groups *groups)
{
    /* What no known defect accounts for comes first: nobody has weighed it yet. */
    json_t *shelves[CHANGE_NONE][1 + DEFECT_RANKS] = {0};
    json_t *findings = json_array();
    const char *key;
    json_t *group;

    json_object_foreach(groups->by_cause, key, group) {
        const json_t *defect = json_object_get(group, "known_defect");
        json_t **shelf =
            &shelves[change_of_finding(group)][defect ? 1 + rank_of_defect(defect) : 0];

        if (!json_array_size(json_object_get(group, "cases")))
            continue;
        *shelf = *shelf ? *shelf : json_array();
        json_array_append(*shelf, group);
    }
    for (enum change change = 0; change < CHANGE_NONE; change++) {
        for (size_t rank = 0; rank <= DEFECT_RANKS; rank++) {
            json_array_extend(findings, shelves[change][rank]);
            json_decref(shelves[change][rank]);
        }
    }
    json_decref(groups->items);
    json_decref(groups->by_cause);
    return findings;
}
