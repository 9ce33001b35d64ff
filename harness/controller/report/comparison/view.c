#include "report/comparison/view.h"

#include "report/comparison/ticket_of_comparison.h"
#include "report/defects_met.h"
#include "report/failure_text.h"
#include "results/cell_result.h"
#include "results/change.h"
#include "results/document.h"

bool has_comparison_view(const json_t *document)
{
    return is(document, "kind", KIND_COMPARISON) || is(document, "kind", KIND_MATRIX) ||
           is(document, "kind", KIND_SWEEP) || is(document, "kind", KIND_EXPLORATION);
}

json_t *view_add_section(json_t *view, const char *title, const char *note, const char *content)
{
    json_t *section = must_have(json_pack("{ss ss s[]}", "title", title, "note", note, content));

    json_array_append_new(json_object_get(view, "sections"), section);
    return json_object_get(section, content);
}

void view_add_fact(json_t *view, const char *label, const char *value)
{
    json_array_append_new(json_object_get(view, "facts"), json_pack("[ss]", label, value));
}

json_t *view_add_group(json_t *groups, const char *word, const char *tone, const char *title,
                       const json_t *defect)
{
    struct text weight = {0};
    struct text evidence = {0};

    text_add_defect_weight(&weight, defect);
    text_add_defect_evidence(&evidence, defect);

    json_t *group =
        must_have(json_pack("{ss ss ss++ ss ss s[]}", "word", word, "tone", tone, "title",
                            text_string(&weight), weight.length ? ": " : "", title, "defect",
                            text_at(defect, "id"), "evidence", text_string(&evidence), "cases"));

    text_free(&evidence);
    text_free(&weight);
    json_array_append_new(groups, group);
    return json_object_get(group, "cases");
}

void view_add_case(json_t *cases, const char *name, const char *line, const json_t *document,
                   const json_t *entry)
{
    struct text story = {0};

    text_add_case_story(&story, "", document, entry);
    json_array_append_new(
        cases, json_pack("{ss ss ss}", "name", name, "line", line, "story", text_string(&story)));
    text_free(&story);
}

void view_add_remark(json_t *groups, const char *label, const char *text)
{
    json_array_append_new(list_at(json_array_get(groups, json_array_size(groups) - 1), "remarks"),
                          json_pack("{ss ss}", "label", label, "text", text));
}

json_t *table_add_row(json_t *table)
{
    json_t *row = must_have(json_array());

    json_array_append_new(table, row);
    return row;
}

void row_add(json_t *row, const char *tone, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    json_array_append_new(
        row, json_pack("{so ss}", "text", json_vsprintf(format, arguments), "tone", tone));
    va_end(arguments);
}

json_t *view_test(const char *name, const char *reason)
{
    const char *outcome = reason ? "skip" : "pass";

    return must_have(json_pack("{ss ss ss ss*}", "name", name, "outcome", outcome, "verdict",
                               outcome, "reason", reason));
}

static void drop_empty_sections(json_t *sections)
{
    for (size_t i = json_array_size(sections); i-- > 0;) {
        const json_t *section = json_array_get(sections, i);

        if (!json_array_size(json_object_get(section, "groups")) &&
            json_array_size(json_object_get(section, "table")) < 2)
            json_array_remove(sections, i);
    }
}

static void add_closing_facts(json_t *view, const json_t *document)
{
    static const char *const lists[][2] = {{"notes", "note"}, {"warnings", "warning"}};
    json_t *where =
        json_sprintf("%s, after %.0fs", text_at(document, "results"), real_at(document, "seconds"));
    const json_t *line;
    size_t index;

    view_add_fact(view, "results", text_of(where));
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        json_array_foreach(json_object_get(document, lists[i][0]), index, line)
            view_add_fact(view, lists[i][1], text_of(line));
    }
    json_decref(where);
}

json_t *comparison_view_of(const json_t *document)
{
    const char *tone = is(document, "status", "pass")   ? "good"
                       : is(document, "status", "fail") ? "bad"
                                                        : "known";
    json_t *view = must_have(json_pack("{sO ss ss s[] s[] s[]}", "source", document, "verdict",
                                       text_at(document, "verdict"), "tone", tone, "sections",
                                       "facts", "tests"));

    if (is(document, "kind", KIND_SWEEP)) {
        view_fill_sweep(view, document);
    } else if (is(document, "kind", KIND_EXPLORATION)) {
        view_fill_exploration(view, document);
    } else if (is(document, "kind", KIND_MATRIX)) {
        view_fill_matrix(view, document);
        put_at(view, "ticket", ticket_of_matrix(document, text_at(view, "title")));
    } else {
        view_fill_comparison(view, document);
        put_at(view, "ticket", ticket_of_comparison(document, text_at(view, "title")));
    }
    drop_empty_sections(json_object_get(view, "sections"));
    add_closing_facts(view, document);
    return view;
}
