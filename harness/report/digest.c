#include "report/digest.h"

#include "report/change.h"
#include "report/failure_text.h"
#include "report/record.h"

bool record_has_digest(const json_t *record)
{
    return is(record, "kind", KIND_COMPARISON) || is(record, "kind", KIND_MATRIX);
}

json_t *digest_add_section(json_t *digest, const char *title, const char *note, const char *content)
{
    json_t *section = must_have(json_pack("{ss ss s[]}", "title", title, "note", note, content));

    json_array_append_new(json_object_get(digest, "sections"), section);
    return json_object_get(section, content);
}

void digest_add_fact(json_t *digest, const char *label, const char *value)
{
    json_array_append_new(json_object_get(digest, "facts"), json_pack("[ss]", label, value));
}

json_t *digest_add_group(json_t *groups, const char *word, const char *tone, const char *title,
                         const json_t *defect)
{
    json_t *group = must_have(json_pack("{ss ss ss ss ss s[]}", "word", word, "tone", tone, "title",
                                        title, "defect", text_at(defect, "id"), "evidence",
                                        text_at(defect, "evidence"), "cases"));

    json_array_append_new(groups, group);
    return json_object_get(group, "cases");
}

void digest_add_case(json_t *cases, const char *name, const char *line, const json_t *record,
                     const json_t *entry)
{
    struct text story = {0};

    text_add_case_story(&story, "", record, entry);
    json_array_append_new(
        cases, json_pack("{ss ss ss}", "name", name, "line", line, "story", text_string(&story)));
    text_free(&story);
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

json_t *digest_test(const char *name, const char *reason)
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

static void add_closing_facts(json_t *digest, const json_t *record)
{
    static const char *const lists[][2] = {{"notes", "note"}, {"warnings", "warning"}};
    json_t *where =
        json_sprintf("%s, after %.0fs", text_at(record, "results"), real_at(record, "seconds"));
    const json_t *line;
    size_t index;

    digest_add_fact(digest, "results", text_of(where));
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        json_array_foreach(json_object_get(record, lists[i][0]), index, line)
            digest_add_fact(digest, lists[i][1], text_of(line));
    }
    json_decref(where);
}

static json_t *digest_of(const json_t *record)
{
    const char *tone = is(record, "status", "pass")   ? "good"
                       : is(record, "status", "fail") ? "bad"
                                                      : "known";
    json_t *digest =
        must_have(json_pack("{ss ss s[] s[] s[]}", "verdict", text_at(record, "verdict"), "tone",
                            tone, "sections", "facts", "tests"));

    if (is(record, "kind", KIND_MATRIX))
        digest_matrix(digest, record);
    else
        digest_comparison(digest, record);
    drop_empty_sections(json_object_get(digest, "sections"));
    add_closing_facts(digest, record);
    return digest;
}

/* A run in which nothing could be compared must not look like a pass either. */
static void print_as_run(FILE *out, const json_t *record, const json_t *digest, enum format format)
{
    json_t *run = json_copy((json_t *)record);

    json_object_set(run, "cases", json_object_get(digest, "tests"));
    if (is(record, "status", "skip"))
        json_object_set_new(run, "status", json_string("error"));
    if (format == FORMAT_JUNIT) {
        junit_print(out, run);
    } else {
        tap_print_cases(out, run);
        fprintf(out, "# %s\n", text_at(digest, "verdict"));
    }
    json_decref(run);
}

void digest_print(FILE *out, const json_t *record, enum format format)
{
    json_t *digest = digest_of(record);

    if (format == FORMAT_TEXT)
        digest_print_text(out, digest);
    else if (format == FORMAT_MARKDOWN)
        digest_print_markdown(out, digest);
    else if (format == FORMAT_HTML)
        digest_print_html(out, digest, json_object_get(record, "cycles"));
    else
        print_as_run(out, record, digest, format);
    json_decref(digest);
}
