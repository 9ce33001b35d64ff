#include "compare/comparison_document.h"

#include "compare/figures.h"
#include "compare/findings.h"
#include "results/change.h"
#include "results/document.h"
#include "results/results_file.h"
#include "util/files.h"

#include <stdlib.h>
#include <string.h>

json_t *run_outline(const json_t *document)
{
    const struct tally tally = tally_cases(document);
    const char *logs = text_at(document, "logs");
    char *folder = *logs == '/' ? parent_folder(logs) : NULL;
    json_t *outline =
        must_have(json_pack("{ss sO* sO* ss* sI sI sI sI}", "status", text_at(document, "status"),
                            "server_pmix", json_object_get(document, "server_pmix"), "client_pmix",
                            json_object_get(document, "client_pmix"), "results", folder, "passed",
                            (json_int_t)tally.passed, "known", (json_int_t)tally.known, "failed",
                            (json_int_t)tally.failed, "skipped", (json_int_t)tally.skipped));

    if (json_object_get(document, "launcher"))
        json_object_set(outline, "launcher", json_object_get(document, "launcher"));
    free(folder);
    return outline;
}

void requirements_quote(json_t *rows, const json_t *document, const json_t *entry)
{
    json_t *quoted = json_pack("{sO}", "requirements", rows);
    const json_t *id;
    size_t index;

    json_array_foreach(json_object_get(entry, "requirements"), index, id) {
        const json_t *row = document_requirement(document, text_of(id));

        if (row && !document_requirement(quoted, text_of(id)))
            json_array_append_new(rows,
                                  json_pack("{ss ss ss}", "id", text_of(id), "section",
                                            text_at(row, "section"), "text", text_at(row, "text")));
    }
    json_decref(quoted);
}

static void put_sides(json_t *keys, const struct evidence *evidence)
{
    json_t *cycles = json_array();

    for (enum pairing pairing = 0; pairing < PAIRING_COUNT; pairing++) {
        const struct observations *side = &evidence->of[pairing];

        if (pairing == PAIRING_OLD_CLIENTS && !side->document)
            continue;

        json_t *outline = run_outline(side->document);

        put_at(keys, pairing_key(pairing), outline);
        if (pairing == PAIRING_OLD_CLIENTS)
            continue;

        char *label = xasprintf("%s, %s", pairing_key(pairing), server_version_of(outline));

        put_at(outline, "name", json_text(side->name));
        put_at(outline, "saved", json_boolean(side->is_saved));
        if (side->is_saved)
            put_at(outline, "results", json_text(side->name));
        cycles_add(cycles, label, side->document);
        free(label);
    }
    put_at(keys, "cycles", cycles);
}

/* Each case with its outcomes and the gravest thing that was found of it. */
static void put_cases(json_t *keys, const struct evidence *evidence)
{
    json_t *rows = evidence_case_names(evidence);
    json_t *quoted = list_at(keys, "requirements");
    json_t *cases = list_at(keys, "cases");
    const json_t *group;
    const json_t *item;
    const char *name;
    size_t g;
    size_t i;

    json_object_foreach(rows, name, item) {
        json_t *row = must_have(json_pack("{ss}", "name", name));

        for (enum pairing pairing = 0; pairing < PAIRING_COUNT; pairing++)
            json_object_set(
                row, pairing_key(pairing),
                json_object_get(observations_first(&evidence->of[pairing], name), "outcome"));
        json_array_append(cases, row);
        json_object_set_new(rows, name, row);
    }
    json_array_foreach(json_object_get(keys, "findings"), g, group) {
        json_array_foreach(json_object_get(group, "cases"), i, item) {
            json_t *row = json_object_get(rows, text_at(item, "name"));

            if (!json_object_get(row, "change"))
                json_object_set(row, "change", json_object_get(group, "kind"));
            requirements_quote(quoted, evidence->of[PAIRING_NEW].document,
                               json_object_get(item, "entry"));
        }
    }
    json_decref(rows);
}

static void put_notes(json_t *keys, const struct evidence *evidence)
{
    const struct observations *old = &evidence->of[PAIRING_OLD];
    const struct observations *new = &evidence->of[PAIRING_NEW];
    const char *path = text_at(json_object_get(old->document, "server_pmix"), "path");
    json_t *notes = list_at(keys, "notes");
    json_t *warnings = list_at(keys, "warnings");

    if (old->is_saved || new->is_saved)
        json_array_append_new(
            notes, json_sprintf("%s cannot be repeated, so a race there can pass for a change; old "
                                "clients were not run, and timings are not judged",
                                !old->is_saved   ? "the saved results of NEW"
                                : !new->is_saved ? "the saved results of OLD"
                                                 : "saved results"));
    else if (*path && is(json_object_get(new->document, "server_pmix"), "path", path))
        json_array_append_new(
            notes, json_string("both sides load the same file, so old clients were not run apart"));
    for (size_t i = 0; evidence->accepted && i < evidence->accepted->count; i++) {
        char *warning =
            xasprintf("--accept %s matches no regression", evidence->accepted->items[i]);

        if (!findings_meet_pattern(json_object_get(keys, "findings"), evidence->accepted->items[i]))
            json_array_append_new(warnings, json_text(warning));
        free(warning);
    }
}

static bool has_run(const json_t *entry)
{
    return entry && !is(entry, "outcome", "skip");
}

static size_t count_compared(const struct evidence *evidence)
{
    const json_t *entries;
    const char *name;
    size_t count = 0;

    json_object_foreach(evidence->of[PAIRING_OLD].entries, name, entries)
        count += has_run(json_array_get(entries, 0)) &&
                 has_run(observations_first(&evidence->of[PAIRING_NEW], name));
    return count;
}

/* Adds the reason why a lack of regressions would prove nothing. False if there is no such
 * reason. */
static bool add_doubt(struct text *text, const struct evidence *evidence)
{
    static const char *const runs[] = {"the run of OLD", "the run of NEW",
                                       "the run of old clients"};
    const json_t *entries;
    const char *name;

    for (enum pairing pairing = 0; pairing < PAIRING_COUNT; pairing++) {
        const struct observations *side = &evidence->of[pairing];

        if (pairing == PAIRING_OLD_CLIENTS && !side->document)
            continue;
        if (!observations_are_whole(side) || is(side->document, "status", "error")) {
            text_printf(text, "%s %s", runs[pairing],
                        observations_are_whole(side) ? "met errors of the harness or its input"
                                                     : "did not finish");
            return true;
        }
    }
    json_object_foreach(evidence->of[PAIRING_OLD].entries, name, entries) {
        const json_t *before = json_array_get(entries, 0);
        const json_t *after = observations_first(&evidence->of[PAIRING_NEW], name);

        if (is(before, "outcome", "error") && case_has_failed(before) && has_run(after) &&
            !is(after, "outcome", "pass")) {
            text_printf(text, "%s ended in an error on OLD, and does not pass on NEW", name);
            return true;
        }
    }
    return false;
}

static void add_count(struct text *text, const json_t *keys, enum change change, const char *noun)
{
    const struct change_count count = count_change(keys, change);

    if (count.groups)
        text_printf(text, "; %zu %s%s", count.groups, noun, plural(count.groups));
}

static void add_remarks(struct text *text, const json_t *keys)
{
    const size_t unstable = count_change(keys, CHANGE_UNSTABLE).cases;
    const size_t skipped = count_change(keys, CHANGE_SKIPPED).cases;

    add_count(text, keys, CHANGE_ACCEPTED, "accepted regression");
    add_count(text, keys, CHANGE_FIX, "fixed defect");
    add_count(text, keys, CHANGE_WARNING, "new warning");
    if (skipped)
        text_printf(text, "; %zu case%s now skipped", skipped, plural(skipped));
    if (unstable)
        text_printf(text, "; %zu unstable case%s", unstable, plural(unstable));
}

static int judge(struct text *verdict, const json_t *keys, const struct evidence *evidence,
                 int broke_off)
{
    const struct change_count regressions = count_change(keys, CHANGE_REGRESSION);
    const size_t compared = count_compared(evidence);
    struct text doubt = {0};
    int code = EXIT_AS_EXPECTED;

    if (broke_off) {
        text_printf(verdict, "NO VERDICT: the comparison %s",
                    broke_off > EXIT_SIGNAL_BASE ? "was interrupted" : "did not finish");
        code = broke_off;
    } else if (regressions.groups) {
        text_printf(verdict, "NOT SAFE: %zu regression%s in %zu case%s", regressions.groups,
                    plural(regressions.groups), regressions.cases, plural(regressions.cases));
        code = EXIT_TEST_FAILED;
    } else if (add_doubt(&doubt, evidence)) {
        text_printf(verdict, "NO VERDICT: %s", text_string(&doubt));
        code = EXIT_HARNESS;
    } else if (!compared) {
        text_add(verdict, "NO VERDICT: no case ran on both sides");
        code = EXIT_ALL_SKIPPED;
    } else {
        text_printf(verdict, "SAFE: no %sregression in %zu case%s",
                    count_change(keys, CHANGE_ACCEPTED).groups ? "unaccepted " : "", compared,
                    plural(compared));
    }
    if (code == EXIT_AS_EXPECTED || code == EXIT_TEST_FAILED) {
        text_printf(verdict, " from %s %s to %s", server_name_of(json_object_get(keys, "old")),
                    server_version_of(json_object_get(keys, "old")),
                    server_version_of(json_object_get(keys, "new")));
        add_remarks(verdict, keys);
    }
    text_free(&doubt);
    return code;
}

json_t *comparison_keys(const struct evidence *evidence, int broke_off, int *code)
{
    json_t *keys = must_have(json_pack("{ss ss}", "kind", KIND_COMPARISON, "verdict", ""));
    struct text verdict = {0};

    put_at(keys, "findings", findings_of(evidence));
    put_sides(keys, evidence);
    put_at(keys, "timings", timings_compared(evidence));
    put_at(keys, "growth", growth_compared(evidence));
    put_cases(keys, evidence);
    put_notes(keys, evidence);
    *code = judge(&verdict, keys, evidence, broke_off);
    put_at(keys, "verdict", json_text(text_string(&verdict)));
    text_free(&verdict);
    return keys;
}
