#include "suite/case_faults.h"

#include "results/document.h"
#include "util/alloc.h"

static json_t *find_named(const json_t *findings, const char *name)
{
    json_t *finding;
    size_t index;

    json_array_foreach(findings, index, finding) {
        if (is(finding, "name", name))
            return finding;
    }
    return NULL;
}

void case_faults_gather(json_t *findings, json_t *document)
{
    json_t *cases = json_object_get(document, "cases");

    for (size_t i = 0; i < json_array_size(cases);) {
        json_t *result = json_array_get(cases, i);
        const char *name = text_at(result, "name");

        if (!case_is_in(result, MEMORY_AREA) && !case_is_in(result, LAW_AREA)) {
            i++;
            continue;
        }

        json_t *earlier = find_named(findings, name);

        if (!earlier) {
            json_array_append(findings, result);
        } else if (case_has_failed(result) && !case_has_failed(earlier)) {
            json_object_clear(earlier);
            json_object_update(earlier, result);
        }
        json_array_remove(cases, i);
    }
}

static void copy_verdict(json_t *to, const json_t *from)
{
    static const char *const keys[] = {"outcome", "verdict", "reason", "known_defect"};

    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        json_object_del(to, keys[i]);
        json_object_set(to, keys[i], json_object_get(from, keys[i]));
    }
}

/* One failure stands for a finding: if possible, one that no defect accounts for. */
static json_t *telling_failure(const json_t *finding)
{
    const json_t *failures = json_object_get(finding, "failures");
    json_t *failure;
    size_t index;

    json_array_foreach(failures, index, failure) {
        if (!json_object_get(failure, "known_defect"))
            return failure;
    }
    return json_array_get(failures, 0);
}

void case_faults_apply(json_t *entry, const json_t *findings)
{
    json_t *finding;
    size_t index;

    if (!entry || !json_array_size(findings))
        return;
    put_at(entry, "without_faults", json_object());
    copy_verdict(json_object_get(entry, "without_faults"), entry);
    json_array_foreach(findings, index, finding) {
        json_t *failure = telling_failure(finding);

        json_object_set(failure, "check", json_object_get(finding, "name"));
        json_array_append(list_at(entry, "failures"), failure);
        if (case_has_failed(finding) ? !case_has_failed(entry) : is(entry, "verdict", "pass"))
            copy_verdict(entry, finding);
        json_object_del(finding, "failures");
        json_object_del(finding, "requirements");
        json_object_del(finding, "seconds");
        json_array_append(list_at(entry, "faults"), finding);
    }
}

void case_faults_set_apart(json_t *entry)
{
    json_t *failures = json_object_get(entry, "failures");

    if (!json_object_get(entry, "without_faults"))
        return;
    copy_verdict(entry, case_without_faults(entry));
    json_object_del(entry, "without_faults");
    for (size_t i = json_array_size(failures); i-- > 0;) {
        json_t *failure = json_array_get(failures, i);
        json_t *finding = find_named(json_object_get(entry, "faults"), text_at(failure, "check"));

        if (finding) {
            json_array_append(list_at(finding, "failures"), failure);
            json_array_remove(failures, i);
        }
    }
}
