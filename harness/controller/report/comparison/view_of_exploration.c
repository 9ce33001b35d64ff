/* Builds the view of an exploration. */
#include "report/comparison/view.h"
#include "report/ticket.h"
#include "results/document.h"

enum { MOST_FINDINGS_IN_TICKET = 12, SHORT_NAME = 4 };

static void add_joined(struct text *text, const json_t *list, const char *separator)
{
    const json_t *item;
    size_t index;

    json_array_foreach(list, index, item) {
        text_add(text, index ? separator : "");
        if (json_is_integer(item))
            text_printf(text, "%lld", (long long)json_integer_value(item));
        text_add(text, text_of(item));
    }
}

static void add_finding(json_t *groups, const json_t *document, const json_t *finding)
{
    const json_t *defect = json_object_get(finding, "listed_defect");
    const json_t *setting = json_object_get(finding, "setting");
    json_t *cases =
        view_add_group(groups, text_at(finding, "outcome"), "bad", text_at(finding, "title"), NULL);
    struct text text = {0};

    if (defect) {
        text_printf(&text, "%s: %s", text_at(defect, "id"), text_at(defect, "summary"));
        view_add_remark(groups, "listed", text_string(&text));
        text_free(&text);
    }
    add_joined(&text, json_object_get(finding, "steps"), "; ");
    view_add_remark(groups, "program", text_string(&text));
    text_free(&text);
    text_add(&text, "--ppn ");
    add_joined(&text, json_object_get(finding, "ranks_per_node"), ",");
    text_add(&text, json_array_size(setting) ? ", with " : "");
    add_joined(&text, setting, " and ");
    view_add_remark(groups, "setting", text_string(&text));
    text_free(&text);
    view_add_remark(groups, "recurs", text_at(finding, "recurs"));
    view_add_case(cases, text_at(finding, "name"), "", document, finding);
}

static void add_known_defects(json_t *view, const json_t *document)
{
    json_t *table = view_add_section(view, "Known defects that programs met",
                                     "Those that would end a program are steered round.", "table");
    json_t *heading = table_add_row(table);
    const json_t *tally;
    size_t index;

    row_add(heading, "", "programs");
    row_add(heading, "", "defect");
    row_add(heading, "", "summary");
    json_array_foreach(json_object_get(document, "known_defects_met"), index, tally) {
        const json_t *defect = json_object_get(tally, "known_defect");
        json_t *row = table_add_row(table);

        row_add(row, "", "%lld", number_at(tally, "programs"));
        row_add(row, "known", "%s", text_at(defect, "id"));
        row_add(row, "", "%s", text_at(defect, "summary"));
    }
}

/* Half of the table says it all. */
static void add_pairs(json_t *view, const json_t *document)
{
    json_t *table =
        view_add_section(view, "Programs that combined each pair of features", "", "table");
    json_t *heading = table_add_row(table);
    const char *feature;
    const json_t *counts;

    row_add(heading, "", "%s", "");
    json_object_foreach(json_object_get(document, "pairs"), feature, counts) {
        json_t *row = table_add_row(table);
        const json_t *count;
        size_t column;

        row_add(heading, "", "%.*s", SHORT_NAME, feature);
        row_add(row, "", "%s", feature);
        json_array_foreach(counts, column, count) {
            if (column + 1 < json_array_size(table))
                row_add(row, json_integer_value(count) ? "" : "none", "%lld",
                        (long long)json_integer_value(count));
            else
                row_add(row, "", "%s", "");
        }
    }
}

static void add_fact(json_t *view, json_t *ticket, const char *label, json_t *value)
{
    view_add_fact(view, label, text_of(value));
    ticket_add_fact(ticket, label, "%s", text_of(value));
    json_decref(value);
}

static void add_facts(json_t *view, json_t *ticket, const json_t *document)
{
    const json_t *launcher = json_object_get(document, "launcher");
    const double seconds = real_at(document, "search_seconds");
    const long long programs = number_at(document, "programs");

    add_fact(view, ticket, "library",
             json_sprintf("PMIx %s for servers, %s for clients",
                          text_at(json_object_get(document, "server_pmix"), "version"),
                          text_at(json_object_get(document, "client_pmix"), "version")));
    if (launcher)
        add_fact(view, ticket, "launcher", json_string(text_at(launcher, "command")));
    if (*text_at(document, "baseline"))
        add_fact(view, ticket, "baseline",
                 json_sprintf("PMIx %s; %lld other findings show on it too, and are left out",
                              text_at(document, "baseline"),
                              number_at(document, "also_in_baseline")));
    add_fact(view, ticket, "programs",
             json_sprintf("%lld in %.0fs, or %.0f a minute", programs, seconds,
                          seconds > 0 ? (double)programs * 60 / seconds : 0));
    add_fact(view, ticket, "features",
             json_sprintf("%lld of %lld pairs combined", number_at(document, "pairs_met"),
                          number_at(document, "pairs_possible")));
    add_fact(view, ticket, "rerun", json_string(text_at(document, "command")));
}

void view_fill_exploration(json_t *view, const json_t *document)
{
    json_t *findings = json_object_get(document, "cases");
    json_t *groups = view_add_section(view, "Findings", "", "groups");
    json_t *ticket = ticket_create(document, "Exploration", text_at(document, "verdict"));
    json_t *block = ticket_add_block(ticket, "Findings", MOST_FINDINGS_IN_TICKET);
    const json_t *finding;
    size_t index;

    put_at(view, "title", json_string("Exploration"));
    put_at(view, "ticket", ticket);
    json_array_foreach(findings, index, finding) {
        add_finding(groups, document, finding);
        block_add(block, "%s: %s", text_at(finding, "name"), text_at(finding, "title"));
    }
    add_known_defects(view, document);
    if (number_at(document, "programs"))
        add_pairs(view, document);
    add_facts(view, ticket, document);
    json_array_extend(json_object_get(view, "tests"), findings);
    if (is(document, "status", "pass"))
        json_array_append_new(json_object_get(view, "tests"), view_test("exploration", NULL));
}
