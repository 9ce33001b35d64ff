/* `harness matrix`: every library as the server, against every one as the client. */
#include "compare/commands.h"
#include "compare/comparison_document.h"
#include "compare/figures.h"
#include "plan/library_choice.h"
#include "results/change.h"
#include "results/document.h"
#include "results/live.h"
#include "results/results_file.h"
#include "suite/campaign.h"

#include <stdlib.h>
#include <string.h>

struct matrix {
    struct campaign campaign;
    struct library_choice *libraries;
    size_t count;
    struct words labels;
    json_t *keys;  /* of results.json */
    json_t *known; /* lists of entries by case, from the pairs of one library */
};

/* Two builds of one version are told apart by their place on the command line. */
static void add_label(struct matrix *matrix, size_t index)
{
    const struct library_choice *library = &matrix->libraries[index];
    char *label = words_contain(&matrix->labels, library->version)
                      ? xasprintf("%s-%zu", library->version, index + 1)
                      : xstrdup(library->version);

    words_add(&matrix->labels, label);
    json_array_append_new(list_at(matrix->keys, "libraries"),
                          json_pack("{so so so so}", "label", json_text(label), "name",
                                    json_text(library->name), "version",
                                    json_text(library->version), "path", json_text(library->path)));
    free(label);
}

static bool prepare(struct matrix *matrix, struct error *error)
{
    const struct options *options = matrix->campaign.options;

    if (!matrix->count)
        return FAIL(error, "'harness matrix' takes libraries: each a PMIx prefix, or 'system'");
    for (size_t i = 0; i < matrix->count; i++) {
        struct library_choice *library = &matrix->libraries[i];

        *library = (struct library_choice){.option = "library", .name = options->operands.items[i]};
        if (!library_choice_settle(library, options->plan.shared.node_program, error))
            return FAIL(error, "%s%s", error->text,
                        library->prefix ? "" : " (suites are named with --suite)");
        add_label(matrix, i);
    }
    return selection_make(&matrix->campaign.selection, &options->suites, &options->plan, error);
}

static void add_cell(struct matrix *matrix, size_t server, size_t client, const json_t *document)
{
    json_t *cell = run_outline(document);
    json_t *failures = list_at(cell, "failures");
    const json_t *entry;
    size_t index;

    put_at(cell, "server", json_text(matrix->labels.items[server]));
    put_at(cell, "client", json_text(matrix->labels.items[client]));
    json_array_foreach(json_object_get(document, "cases"), index, entry) {
        if (!case_has_failed(entry))
            continue;
        json_array_append_new(failures, entry_story(entry));
        requirements_quote(list_at(matrix->keys, "requirements"), document, entry);
    }
    json_array_append_new(list_at(matrix->keys, "cells"), cell);
}

static void run_pair(struct matrix *matrix, size_t server, size_t client)
{
    char *const *labels = matrix->labels.items;
    char *folder = xasprintf("server-%s/client-%s", labels[server], labels[client]);
    char *title = xasprintf("servers %s, clients %s", labels[server], labels[client]);
    const struct stage stage = {.folder = folder,
                                .title = title,
                                .server = &matrix->libraries[server],
                                .client = &matrix->libraries[client],
                                .known = server == client ? NULL : matrix->known};
    json_t *document = campaign_run(&matrix->campaign, &stage);

    if (document)
        add_cell(matrix, server, client, document);
    if (server == client) {
        entries_add(&matrix->known, document);
        cycles_add(json_object_get(matrix->keys, "cycles"), labels[server], document);
    }
    json_decref(document);
    free(title);
    free(folder);
}

static size_t count_cells(const struct matrix *matrix, const char *status)
{
    const json_t *cell;
    size_t index;
    size_t count = 0;

    json_array_foreach(json_object_get(matrix->keys, "cells"), index, cell)
        count += is(cell, "status", status);
    return count;
}

static int judge(const struct matrix *matrix, struct text *verdict)
{
    const size_t pairs = matrix->count * matrix->count;
    const size_t failed = count_cells(matrix, "fail");
    const size_t errors = count_cells(matrix, "error");
    const size_t passed = count_cells(matrix, "pass");

    if (matrix->campaign.broke_off) {
        text_add(verdict, "NO VERDICT: the matrix did not finish");
        return matrix->campaign.broke_off;
    }
    if (failed) {
        text_printf(verdict,
                    "FAIL: failures that no known defect accounts for, in %zu of %zu pair%s",
                    failed, pairs, plural(pairs));
        return EXIT_TEST_FAILED;
    }
    if (errors) {
        text_printf(verdict, "NO VERDICT: errors of the harness or its input, in %zu of %zu pair%s",
                    errors, pairs, plural(pairs));
        return EXIT_HARNESS;
    }
    if (!passed) {
        text_add(verdict, "NO VERDICT: every case was skipped");
        return EXIT_ALL_SKIPPED;
    }
    text_printf(verdict, "PASS: no failure but known defects, in %zu pair%s", passed,
                plural(passed));
    if (passed < pairs)
        text_printf(verdict, "; %zu more skipped every case", pairs - passed);
    return EXIT_AS_EXPECTED;
}

static int run_matrix(struct matrix *matrix)
{
    struct text verdict = {0};
    int code = campaign_open(&matrix->campaign, json_incref(matrix->keys));

    if (code != EXIT_AS_EXPECTED)
        return code;
    /* Each library runs against itself first, to show how long each case needs. */
    for (size_t i = 0; i < matrix->count; i++)
        run_pair(matrix, i, i);
    for (size_t server = 0; server < matrix->count; server++) {
        for (size_t client = 0; client < matrix->count; client++) {
            if (server != client)
                run_pair(matrix, server, client);
        }
    }
    code = judge(matrix, &verdict);
    put_at(matrix->keys, "verdict", json_text(text_string(&verdict)));
    text_free(&verdict);
    return campaign_report(&matrix->campaign, json_incref(matrix->keys), code);
}

int command_matrix(struct options *options)
{
    struct matrix matrix = {
        .campaign = {.options = options},
        .libraries = xcalloc(options->operands.count + 1, sizeof(struct library_choice)),
        .count = options->operands.count,
        .keys = must_have(json_pack("{ss ss s[] s[] s[] s[]}", "kind", KIND_MATRIX, "verdict",
                                    "NO VERDICT: the matrix did not finish", "libraries", "cells",
                                    "cycles", "cases"))};
    struct error error;
    int code = EXIT_USAGE;

    if (prepare(&matrix, &error))
        code = run_matrix(&matrix);
    else
        live_error("%s", error.text);
    for (size_t i = 0; i < matrix.count; i++)
        library_choice_free(&matrix.libraries[i]);
    free(matrix.libraries);
    words_free(&matrix.labels);
    json_decref(matrix.keys);
    json_decref(matrix.known);
    campaign_close(&matrix.campaign);
    return code;
}
