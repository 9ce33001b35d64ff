#include "report/defects_met.h"

#include "catalog/weight.h"
#include "results/document.h"

static void note_defect(json_t *by_id, const json_t *result, const json_t *test_case)
{
    json_t *defect = json_object_get(result, "known_defect");
    const char *id = text_at(defect, "id");

    if (!is(result, "verdict", "xfail"))
        return;
    if (!json_object_get(by_id, id))
        put_at(by_id, id, json_pack("{sO* s[]}", "defect", defect, "cases"));

    json_t *cases = list_at(json_object_get(by_id, id), "cases");
    json_t *name = json_object_get(test_case, "name");

    if (json_array_get(cases, json_array_size(cases) - 1) != name)
        json_array_append(cases, name);
}

json_t *defects_met(const json_t *document)
{
    json_t *by_id = json_object();
    json_t *sorted = json_array();
    const json_t *test_case;
    json_t *item;
    const char *id;
    size_t c;
    size_t i;

    json_array_foreach(json_object_get(document, "cases"), c, test_case) {
        note_defect(by_id, test_case, test_case);
        json_array_foreach(json_object_get(test_case, "checks"), i, item)
            note_defect(by_id, item, test_case);
        json_array_foreach(json_object_get(test_case, "faults"), i, item)
            note_defect(by_id, item, test_case);
    }
    for (size_t rank = 0; rank < DEFECT_RANKS; rank++) {
        json_object_foreach(by_id, id, item) {
            if (rank_of_defect(json_object_get(item, "defect")) == rank)
                json_array_append(sorted, item);
        }
    }
    json_decref(by_id);
    return sorted;
}

void text_add_list(struct text *text, const json_t *texts)
{
    const json_t *item;
    size_t index;

    json_array_foreach(texts, index, item)
        text_printf(text, "%s%s", index ? ", " : "", text_of(item));
}

void text_add_defect_weight(struct text *text, const json_t *defect)
{
    const char *severity = text_at(defect, "severity");
    const char *kind = is(defect, "kind", "deliberate") ? "deliberate departure"
                       : is(defect, "kind", "change")   ? "change of behaviour"
                                                        : text_at(defect, "kind");

    text_printf(text, "%s%s%s", severity, *severity && *kind ? " " : "", kind);
}

void text_add_defect_fix(struct text *text, const json_t *defect)
{
    const json_t *commits = json_object_get(defect, "fixed_by");
    const json_t *addresses = json_object_get(defect, "upstream");

    text_add(text, json_array_size(commits) ? "fixed by " : "");
    text_add_list(text, commits);
    if (json_array_size(addresses))
        text_add(text, json_array_size(commits) ? "; see " : "see ");
    text_add_list(text, addresses);
}

void text_add_defect_evidence(struct text *text, const json_t *defect)
{
    struct text fix = {0};

    text_add_defect_fix(&fix, defect);
    text_printf(text, "%s%s%s", text_at(defect, "evidence"), fix.length ? "; " : "",
                text_string(&fix));
    text_free(&fix);
}
