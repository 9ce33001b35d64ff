#include "compare/fault_changes.h"

#include "results/document.h"
#include "util/alloc.h"

#include <stdlib.h>

/* One leak may be in every case, and each case that is listed is also repeated. */
enum { MOST_EXAMPLES = 3 };

/* A finding goes by its name, and also by its message, which names its site: a known defect's
 * versions may cover only one side. */
static json_t *all_findings(const struct observations *side)
{
    json_t *seen = json_object();
    const json_t *entries;
    const json_t *entry;
    const json_t *finding;
    const char *name;
    size_t e;
    size_t f;

    json_object_foreach(side->entries, name, entries) {
        json_array_foreach(entries, e, entry) {
            json_array_foreach(json_object_get(entry, "faults"), f, finding) {
                put_at(seen, text_at(finding, "name"), json_true());
                put_at(seen,
                       text_at(json_array_get(json_object_get(finding, "failures"), 0), "message"),
                       json_true());
            }
        }
    }
    return seen;
}

static bool is_in_every_run(const json_t *entries, const char *name)
{
    const json_t *entry;
    const json_t *finding;
    size_t e;
    size_t f;
    size_t runs = 0;

    json_array_foreach(entries, e, entry) {
        json_array_foreach(json_object_get(entry, "faults"), f, finding)
            runs += is(finding, "name", name);
    }
    return runs == json_array_size(entries);
}

static void add_change(struct groups *groups, const struct subject *subject, enum pairing side,
                       json_t *finding, const char *message)
{
    json_t *defect = json_object_get(finding, "known_defect");
    const bool is_new = side == PAIRING_NEW;
    const bool recurs = is_in_every_run(subject_entries(subject, side), text_at(finding, "name"));
    char *title = xasprintf("%s %s: %s", is_new ? "new" : "gone",
                            case_is_in(finding, LAW_AREA) ? "breach of a law" : "under --memcheck",
                            defect ? text_at(defect, "summary") : message);
    const enum change change = !recurs                               ? CHANGE_UNSTABLE
                               : !is_new                             ? CHANGE_FIX
                               : subject_acceptance(subject, defect) ? CHANGE_ACCEPTED
                                                                     : CHANGE_REGRESSION;
    json_t *group = groups_find(groups, (struct cause){change, title, defect, false});
    json_t *story = json_copy(subject_first_entry(subject, side));

    json_object_del(story, "known_defect");
    json_object_update(story, finding);
    put_at(story, "name", json_string(subject->name));
    if (json_array_size(json_object_get(group, "cases")) < MOST_EXAMPLES)
        groups_add(groups, group, subject, story);
    json_decref(story);
    free(title);
}

static void add_changes_of(struct groups *groups, const struct evidence *evidence,
                           enum pairing side, enum pairing other)
{
    struct subject subject = {.evidence = evidence, .pairing = PAIRING_NEW};
    json_t *elsewhere = all_findings(&evidence->of[other]);
    const json_t *entries;
    json_t *finding;
    size_t index;

    json_object_foreach(evidence->of[side].entries, subject.name, entries) {
        /* Otherwise the other side may never have reached that code. */
        if (!is(subject_first_entry(&subject, other), "outcome", "pass"))
            continue;
        json_array_foreach(json_object_get(json_array_get(entries, 0), "faults"), index, finding) {
            const char *message =
                text_at(json_array_get(json_object_get(finding, "failures"), 0), "message");
            const char *sought = case_is_in(finding, LAW_AREA) ? "laws" : "memcheck";

            if (json_is_true(json_object_get(evidence->of[other].document, sought)) &&
                !json_object_get(elsewhere, text_at(finding, "name")) &&
                !json_object_get(elsewhere, message))
                add_change(groups, &subject, side, finding, message);
        }
    }
    json_decref(elsewhere);
}

void fault_changes_add(struct groups *groups, const struct evidence *evidence)
{
    add_changes_of(groups, evidence, PAIRING_NEW, PAIRING_OLD);
    add_changes_of(groups, evidence, PAIRING_OLD, PAIRING_NEW);
}
