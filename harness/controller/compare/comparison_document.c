#include "compare/comparison_document.h"

#include "compare/figures.h"
#include "compare/findings.h"
#include "compare/impact.h"
#include "compare/scale.h"
#include "compare/upgrade_verdict.h"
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

    json_object_set(outline, "launcher", json_object_get(document, "launcher"));
    json_object_set(outline, "imitation", json_object_get(document, "imitation"));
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
        if (case_could_not_start(observations_first(&evidence->of[PAIRING_NEW], name)))
            put_at(row, "could_not_start", json_true());
        json_array_append(cases, row);
        json_object_set_new(rows, name, row);
    }
    json_array_foreach(json_object_get(keys, "findings"), g, group) {
        json_array_foreach(json_object_get(group, "cases"), i, item) {
            json_t *row = json_object_get(rows, text_at(item, "name"));

            if (!json_object_get(row, "change") && impact_of_finding(group) == IMPACT_ELSEWHERE)
                put_at(row, "is_elsewhere", json_true());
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
    json_t *notes = list_at(keys, "notes");
    json_t *warnings = list_at(keys, "warnings");

    if (old->is_saved || new->is_saved)
        json_array_append_new(
            notes, json_sprintf("%s cannot be repeated, so a race there can pass for a change; old "
                                "clients were not run, and timings are not judged",
                                !old->is_saved   ? "the saved results of NEW"
                                : !new->is_saved ? "the saved results of OLD"
                                                 : "saved results"));
    else if (evidence->shared_file)
        json_array_append_new(
            notes, json_string("both sides load the same file, so old clients were not run apart"));
    if (old->is_partial)
        json_array_append_new(notes,
                              json_string("of the bundled cases, OLD ran only those that did not "
                                          "pass on NEW, so fixes and new warnings may be missing"));
    for (size_t i = 0; evidence->accepted && i < evidence->accepted->patterns.count; i++) {
        char *warning =
            xasprintf("--accept %s matches no regression", evidence->accepted->patterns.items[i]);

        if (!findings_meet_pattern(json_object_get(keys, "findings"),
                                   evidence->accepted->patterns.items[i]))
            json_array_append_new(warnings, json_text(warning));
        free(warning);
    }
}

json_t *comparison_keys(const struct evidence *evidence, json_t *findings, int broke_off, int *code)
{
    json_t *keys = must_have(json_pack("{ss ss}", "kind", KIND_COMPARISON, "verdict", ""));
    struct text verdict = {0};

    put_at(keys, "findings", findings);
    json_object_set_new(keys, "site", site_to_json(evidence));
    put_at(keys, "scale", scale_compared(evidence));
    put_sides(keys, evidence);
    put_at(keys, "timings", timings_compared(evidence));
    put_at(keys, "growth", growth_compared(evidence));
    put_cases(keys, evidence);
    put_notes(keys, evidence);
    *code = upgrade_verdict(&verdict, keys, evidence, broke_off);
    put_at(keys, "verdict", json_text(text_string(&verdict)));
    text_free(&verdict);
    return keys;
}
