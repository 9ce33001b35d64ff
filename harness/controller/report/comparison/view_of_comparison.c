/* Builds the view of a comparison. */
#include "report/comparison/ticket_of_comparison.h"
#include "report/comparison/view.h"
#include "report/failure_text.h"
#include "results/change.h"
#include "results/document.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *title;
    const char *tone;
    const char *note;
} looks[] = {
    [CHANGE_REGRESSION] = {NULL, "bad", NULL},
    [CHANGE_UNJUDGED] =
        {"Cases without a verdict", "bad",
         "These could hide a regression. Mend them, list their defects, or --accept them."},
    [CHANGE_ACCEPTED] = {"Accepted regressions", "known", ""},
    [CHANGE_UNEXPLAINED] =
        {"Failures on both sides", "known",
         "No known defect accounts for these, but the upgrade does not cause them."},
    [CHANGE_FIX] = {"Fixes", "good", ""},
    [CHANGE_WARNING] = {"New warnings from the library", "known", ""},
    [CHANGE_VANISHED] = {"Cases that vanished", "moved", ""},
    [CHANGE_SKIPPED] = {"Cases that turned into skips", "moved", ""},
    [CHANGE_UNSTABLE] = {"Unstable cases", "shaky",
                         "These differed, but depend on timing, so they do not count."},
    [CHANGE_OTHER] = {"Other changes", "moved", ""},
};

/* `pass x4`, or `fail, pass x3` if they vary: each outcome once, with how often it came. */
static void add_outcomes(struct text *text, const json_t *outcomes)
{
    json_t *counts = json_object();
    const char *separator = "";
    const char *outcome;
    const json_t *item;
    size_t index;

    json_array_foreach(outcomes, index, item)
        put_at(counts, text_of(item), json_integer(number_at(counts, text_of(item)) + 1));
    json_object_foreach(counts, outcome, item) {
        text_printf(text, "%s%s", separator, outcome);
        if (json_integer_value(item) > 1)
            text_printf(text, " x%lld", (long long)json_integer_value(item));
        separator = ", ";
    }
    text_add(text, json_array_size(outcomes) ? "" : "absent");
    json_decref(counts);
}

static void add_history(struct text *text, const json_t *item)
{
    const json_t *new = json_object_get(item, "new");
    const json_t *old_clients = json_object_get(item, "old_clients");

    if (*text_at(item, "check"))
        text_printf(text, "check %s: ", text_at(item, "check"));
    add_outcomes(text, json_object_get(item, "old"));
    text_add(text, " -> ");
    if (new)
        add_outcomes(text, new);
    text_add(text, new &&old_clients ? ", and " : "");
    if (old_clients) {
        add_outcomes(text, old_clients);
        text_add(text, " with old clients");
    }
}

static bool needs_old_clients(const json_t *finding)
{
    const json_t *item;
    size_t index;

    json_array_foreach(json_object_get(finding, "cases"), index, item) {
        if (json_object_get(item, "new"))
            return false;
    }
    return true;
}

static void add_remarks(json_t *groups, const json_t *finding)
{
    char *unused =
        xasprintf("it needs %s, which your programs do not use", text_at(finding, "unused"));
    const json_t *sentence;
    size_t index;

    if (*text_at(finding, "unused"))
        view_add_remark(groups, "impact", unused);
    if (*text_at(finding, "accepted_because"))
        view_add_remark(groups, "because", text_at(finding, "accepted_because"));
    json_array_foreach(json_object_get(finding, "way_out"), index, sentence)
        view_add_remark(groups, "way out", text_of(sentence));
    free(unused);
}

static const char *tone_of(const json_t *finding)
{
    return impact_of_finding(finding) == IMPACT_ELSEWHERE ? "known"
                                                          : looks[change_of_finding(finding)].tone;
}

static void add_finding(json_t *groups, const json_t *document, const json_t *finding)
{
    const enum change change = change_of_finding(finding);
    char *title = xasprintf("%s%s", needs_old_clients(finding) ? "only with old clients: " : "",
                            text_at(finding, "title"));
    json_t *cases = view_add_group(groups, change_name(change), tone_of(finding), title,
                                   json_object_get(finding, "known_defect"));
    const json_t *item;
    size_t index;

    json_array_foreach(json_object_get(finding, "cases"), index, item) {
        struct text line = {0};

        add_history(&line, item);
        view_add_case(cases, text_at(item, "name"), text_string(&line), document,
                      json_object_get(item, "entry"));
        text_free(&line);
    }
    add_remarks(groups, finding);
    free(title);
}

/* With --for, each impact has a section. Otherwise the regressions share one. */
static void add_regressions(json_t *view, const json_t *document)
{
    static const char *const titles[IMPACT_COUNT] = {
        [IMPACT_STOPS_JOBS] = "Regressions that stop jobs",
        [IMPACT_TOUCHES] = "Regressions that touch what your programs use",
        [IMPACT_UNRANKED] = "Regressions",
        [IMPACT_ELSEWHERE] = "Regressions elsewhere"};
    json_t *groups[IMPACT_COUNT];
    const json_t *finding;
    size_t index;

    for (enum impact impact = 0; impact < IMPACT_COUNT; impact++)
        groups[impact] = view_add_section(
            view, titles[impact],
            impact == IMPACT_ELSEWHERE ? "These do not count towards the verdict." : "", "groups");
    json_array_foreach(json_object_get(document, "findings"), index, finding) {
        if (change_of_finding(finding) == CHANGE_REGRESSION)
            add_finding(groups[json_object_get(document, "site") ? impact_of_finding(finding)
                                                                 : IMPACT_UNRANKED],
                        document, finding);
    }
}

static void add_findings(json_t *view, const json_t *document)
{
    const json_t *finding;
    size_t index;

    add_regressions(view, document);
    for (enum change change = CHANGE_REGRESSION + 1; change < CHANGE_NONE; change++) {
        json_t *groups = view_add_section(view, looks[change].title, looks[change].note, "groups");

        json_array_foreach(json_object_get(document, "findings"), index, finding) {
            if (change_of_finding(finding) == change)
                add_finding(groups, document, finding);
        }
    }
}

static const char *tone_of_case(const json_t *row)
{
    const enum change change = change_from_name(text_at(row, "change"));

    /* One warning can be in every case, and must not drown the rest. */
    if (change == CHANGE_WARNING)
        return "noisy";
    if (json_object_get(row, "is_elsewhere"))
        return "known";
    if (change != CHANGE_NONE)
        return looks[change].tone;
    return is(row, "new", "pass") ? "same" : is(row, "new", "skip") ? "idle" : "none";
}

static void add_tiles(json_t *view, const json_t *document)
{
    static const char *const meanings[][2] = {{"bad", "regression, or no verdict"},
                                              {"good", "fix"},
                                              {"known", "accepted, elsewhere or unexplained"},
                                              {"noisy", "new warning"},
                                              {"shaky", "unstable"},
                                              {"moved", "other change"},
                                              {"same", "still passes"},
                                              {"none", "fails on both"},
                                              {"idle", "skipped"}};
    json_t *tiles = json_object();
    json_t *legend = json_array();
    const json_t *row;
    size_t index;

    json_array_foreach(json_object_get(document, "cases"), index, row) {
        const char *name = text_at(row, "name");
        char *suite = must_have(strndup(name, strcspn(name, "/")));

        json_array_append_new(list_at(tiles, suite),
                              json_pack("{ss ss sb so}", "name", name, "tone", tone_of_case(row),
                                        "has_changed", *text_at(row, "change") != '\0', "hint",
                                        json_sprintf("%s: %s -> %s", name, text_at(row, "old"),
                                                     text_at(row, "new"))));
        free(suite);
    }
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        row_add(legend, meanings[i][0], "%s", meanings[i][1]);
    json_object_set_new(view, "tiles", tiles);
    json_object_set_new(view, "legend", legend);
}

static void add_side(json_t *view, const char *label, const json_t *side)
{
    struct text text = {0};

    if (!side)
        return;

    char *server = server_title_of(side);

    if (json_object_get(side, "name"))
        text_printf(&text, "%s, %s%s", server,
                    json_is_true(json_object_get(side, "saved")) ? "saved in " : "",
                    text_at(side, "name"));
    else
        text_add(&text, "old clients on the new server");
    text_printf(&text, ": %lld passed, %lld known, %lld failed, %lld skipped",
                number_at(side, "passed"), number_at(side, "known"), number_at(side, "failed"),
                number_at(side, "skipped"));
    view_add_fact(view, label, text_string(&text));
    free(server);
    text_free(&text);
}

static void add_programs(json_t *view, const json_t *document)
{
    json_t *lines = site_lines(document);
    const json_t *line;
    size_t index;

    json_array_foreach(lines, index, line)
        view_add_fact(view, "programs", text_of(line));
    json_decref(lines);
}

/* A regression fails its test even if a known defect accounts for it. */
static json_t *failed_test(const json_t *finding, const json_t *item)
{
    json_t *test = entry_story(json_object_get(item, "entry"));
    struct text about = {0};

    text_printf(&about, "%s: ", text_at(finding, "kind"));
    add_history(&about, item);
    if (!json_object_get(test, "failures"))
        json_object_set_new(test, "reason", json_string(text_at(finding, "title")));
    json_object_set_new(test, "about", json_string(text_string(&about)));
    json_object_set_new(test, "name", json_string(text_at(item, "name")));
    json_object_set_new(test, "outcome", json_string("fail"));
    json_object_set_new(test, "verdict", json_string(text_at(finding, "kind")));
    text_free(&about);
    return test;
}

/* NULL if the finding has no bearing on the case's test. */
static json_t *test_for(const json_t *finding, const json_t *item)
{
    const enum change change = change_of_finding(finding);

    if (finding_counts_as(finding, CHANGE_REGRESSION) ||
        finding_counts_as(finding, CHANGE_UNJUDGED))
        return failed_test(finding, item);
    /* A warning that did not recur is listed as unstable, but the outcome stands. */
    if (json_object_get(finding, "recurs") || change == CHANGE_FIX || change == CHANGE_WARNING ||
        change == CHANGE_OTHER)
        return NULL;

    char *reason = xasprintf("%s%s: %s", change_name(change),
                             impact_of_finding(finding) == IMPACT_ELSEWHERE ? " elsewhere" : "",
                             text_at(finding, "title"));
    json_t *test = view_test(text_at(item, "name"), reason);

    free(reason);
    return test;
}

static void add_tests(json_t *view, const json_t *document)
{
    json_t *found = json_object();
    const json_t *finding;
    const json_t *item;
    size_t f;
    size_t i;

    json_array_foreach(json_object_get(document, "findings"), f, finding) {
        json_array_foreach(json_object_get(finding, "cases"), i, item) {
            if (!json_object_get(found, text_at(item, "name")))
                json_object_set_new(found, text_at(item, "name"), test_for(finding, item));
        }
    }
    json_array_foreach(json_object_get(document, "cases"), i, item) {
        json_t *test = json_incref(json_object_get(found, text_at(item, "name")));
        const char *reason =
            is(item, "new", "pass")                    ? NULL
            : json_object_get(item, "could_not_start") ? "no job starts on the new library"
            : is(item, "new", "skip")                  ? "skipped on both libraries"
            : *text_at(item, "new") ? "no regression: it did not pass before either"
                                    : "it did not run on the new library";

        json_array_append_new(json_object_get(view, "tests"),
                              test ? test : view_test(text_at(item, "name"), reason));
    }
    json_decref(found);
}

void view_fill_comparison(json_t *view, const json_t *document)
{
    char *upgrade = upgrade_title_of(document);

    json_object_set_new(view, "title", json_sprintf("Upgrade from %s", upgrade));
    free(upgrade);
    add_tiles(view, document);
    add_findings(view, document);
    view_add_figures(view, document);
    add_side(view, "old", json_object_get(document, "old"));
    add_side(view, "new", json_object_get(document, "new"));
    add_side(view, "mixed", json_object_get(document, "old_clients"));
    add_programs(view, document);
    add_tests(view, document);
}
