#include "results/document.h"

#include "catalog/weight.h"
#include "util/alloc.h"
#include "util/skip_cause.h"

#include <string.h>

const char *text_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

const char *text_at(const json_t *object, const char *key)
{
    return text_of(json_object_get(object, key));
}

long long number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

double real_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

bool is(const json_t *object, const char *key, const char *value)
{
    return strcmp(text_at(object, key), value) == 0;
}

bool list_has(const json_t *list, const char *text)
{
    const json_t *item;
    size_t index;

    json_array_foreach(list, index, item) {
        if (strcmp(text_of(item), text) == 0)
            return true;
    }
    return false;
}

void put_at(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, must_have(value));
}

json_t *list_at(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

bool case_has_failed(const json_t *test_case)
{
    return !is(test_case, "outcome", "pass") && !is(test_case, "outcome", "skip") &&
           !is(test_case, "verdict", "xfail");
}

bool case_is_in(const json_t *test_case, const char *area)
{
    return strncmp(text_at(test_case, "name"), area, strlen(area)) == 0;
}

const json_t *case_without_faults(const json_t *test_case)
{
    const json_t *plain = json_object_get(test_case, "without_faults");

    return plain ? plain : test_case;
}

bool case_could_not_start(const json_t *test_case)
{
    return strncmp(text_at(test_case, "reason"), NO_START_REASON, strlen(NO_START_REASON)) == 0;
}

bool case_fails_run(const json_t *document, const json_t *test_case)
{
    return case_has_failed(test_case) ||
           (is(test_case, "verdict", "xpass") && json_is_true(json_object_get(document, "strict")));
}

size_t rank_of_defect(const json_t *defect)
{
    return defect_rank(severity_from_name(text_at(defect, "severity")),
                       defect_kind_from_name(text_at(defect, "kind")));
}

const json_t *document_requirement(const json_t *document, const char *id)
{
    const json_t *row;
    size_t index;

    json_array_foreach(json_object_get(document, "requirements"), index, row) {
        if (is(row, "id", id))
            return row;
    }
    return NULL;
}

void tally_case(struct tally *tally, const json_t *document, const json_t *test_case)
{
    if (case_fails_run(document, test_case))
        tally->failed++;
    else if (is(test_case, "verdict", "xfail"))
        tally->known++;
    else if (is(test_case, "outcome", "skip"))
        tally->skipped++;
    else
        tally->passed++;
}

struct tally tally_cases(const json_t *document)
{
    struct tally tally = {0};
    const json_t *test_case;
    size_t index;

    json_array_foreach(json_object_get(document, "cases"), index, test_case)
        tally_case(&tally, document, test_case);
    return tally;
}
