#include "results/conformance.h"

#include "results/document.h"
#include "results/results_file.h"
#include "wire/stdout_channel.h"

#include <stdlib.h>
#include <string.h>

/* What the cases that cite one requirement say. */
struct evidence {
    bool has_passed;
    bool has_failed;
    const char *obstacle;
    json_t *cases;
};

static bool is_unsupported(const char *reason)
{
    return reason && strncmp(reason, UNSUPPORTED_REASON, strlen(UNSUPPORTED_REASON)) == 0;
}

static void weigh(struct evidence *evidence, const json_t *result, const char *id)
{
    const json_t *defect = json_object_get(result, "known_defect");

    if (is(result, "verdict", "xfail") && list_has(json_object_get(defect, "unrelated_to"), id))
        evidence->obstacle = "its check met a known defect that is about something else";
    else if (is(result, "outcome", "skip"))
        evidence->obstacle =
            is_unsupported(evidence->obstacle) ? evidence->obstacle : text_at(result, "reason");
    else if (is(result, "outcome", "error"))
        evidence->obstacle = "a step that its check depends on failed";
    else if (is(result, "outcome", "pass"))
        evidence->has_passed = true;
    else
        evidence->has_failed = true;
}

/* In a case with several checks, each check counts only for its own requirements. */
static void weigh_case(struct evidence *evidence, const json_t *test_case, const char *id)
{
    const json_t *checks = json_object_get(test_case, "checks");
    const json_t *plain = case_without_faults(test_case);
    const json_t *check;
    size_t index;
    bool is_cited = false;

    json_array_foreach(checks, index, check) {
        if (json_array_size(checks) > 1 && list_has(json_object_get(check, "requirements"), id)) {
            weigh(evidence, check, id);
            is_cited = true;
        }
    }
    if (!is_cited && json_array_size(checks) > 1 && !is(plain, "outcome", "pass"))
        evidence->obstacle = "its case ended before it was tested";
    else if (!is_cited)
        weigh(evidence, plain, id);
    json_array_append(evidence->cases, json_object_get(test_case, "name"));
}

static json_t *make_row(char *const fields[], const struct evidence *evidence)
{
    const bool is_tested = evidence->has_passed || evidence->has_failed;
    const char *reason = evidence->obstacle              ? evidence->obstacle
                         : *fields[REQUIREMENT_UNTESTED] ? fields[REQUIREMENT_UNTESTED]
                                                         : NOT_SELECTED_REASON;

    return json_pack(
        "{so so so so so so so ss so* so}", "id", json_text(fields[REQUIREMENT_ID]), "area",
        json_text(fields[REQUIREMENT_AREA]), "party", json_text(fields[REQUIREMENT_PARTY]), "level",
        json_text(fields[REQUIREMENT_LEVEL]), "api", json_text(fields[REQUIREMENT_API]), "section",
        json_text(fields[REQUIREMENT_SECTION]), "text", json_text(fields[REQUIREMENT_TEXT]),
        "status",
        evidence->has_failed ? "failed"
        : is_tested          ? "passed"
                             : "untested",
        "reason", is_tested ? NULL : json_text(reason), "cases", evidence->cases);
}

json_t *conformance_rows(const struct requirement_list *list, const json_t *cases, bool is_complete)
{
    json_t *rows = json_array();

    for (size_t i = 0; i < list->ids.count; i++) {
        struct evidence evidence = {.cases = json_array()};
        const json_t *test_case;
        size_t index;

        json_array_foreach(cases, index, test_case) {
            if (list_has(json_object_get(test_case, "requirements"), list->ids.items[i]) &&
                !json_is_false(json_object_get(test_case, "scored")))
                weigh_case(&evidence, test_case, list->ids.items[i]);
        }
        if (is_complete || json_array_size(evidence.cases))
            json_array_append_new(rows, make_row(list->rows[i].items, &evidence));
        else
            json_decref(evidence.cases);
    }
    return rows;
}

static void count_row(struct area_tally *tally, const json_t *row)
{
    tally->passed += is(row, "status", "passed");
    tally->failed += is(row, "status", "failed");
    if (is_unsupported(text_at(row, "reason")))
        tally->unsupported++;
    else
        tally->untested += is(row, "status", "untested");
}

struct area_tally *conformance_by_area(const json_t *document)
{
    const json_t *rows = json_object_get(document, "requirements");
    struct area_tally *areas = xcalloc(json_array_size(rows) + 2, sizeof(*areas));
    struct area_tally all = {.name = "all"};
    size_t count = 0;
    const json_t *row;
    size_t index;

    json_array_foreach(rows, index, row) {
        size_t at = 0;

        while (at < count && !is(row, "area", areas[at].name))
            at++;
        if (at == count)
            areas[count++].name = text_at(row, "area");
        count_row(&areas[at], row);
        count_row(&all, row);
    }
    areas[count] = all;
    return areas;
}

bool requirement_is_required(const json_t *row)
{
    return is(row, "level", "must");
}

struct area_tally conformance_by_level(const json_t *document, bool is_required)
{
    struct area_tally tally = {.name = is_required ? "required" : "optional"};
    const json_t *row;
    size_t index;

    json_array_foreach(json_object_get(document, "requirements"), index, row) {
        if (requirement_is_required(row) == is_required)
            count_row(&tally, row);
    }
    return tally;
}
