#include "suite/campaign.h"

#include "results/document.h"
#include "results/live.h"
#include "results/results_file.h"
#include "suite/commands.h"
#include "util/clock.h"
#include "util/loop.h"
#include "util/number.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Mixed versions hang in ways that no known defect predicts, and a case's own timeout is generous.
 * A case whose usual time is known gets PATIENCE_FACTOR times that, and at least LEAST_PATIENCE. */
enum { PATIENCE_FACTOR = 20, LEAST_PATIENCE = 8 * MICROS_PER_SECOND };

static json_t *whole_document(const struct campaign *campaign, json_t *keys, int code)
{
    json_t *document = document_start(&campaign->options->plan, code);
    char *moved = workspace_describe_move(&campaign->workspace);

    put_at(document, "seconds", json_real(to_seconds(clock_micros() - campaign->start)));
    put_at(document, "results", json_text(campaign->workspace.results));
    /* Each run names its own host, whose release may follow the library. */
    json_object_del(document, "imitation");
    json_object_update(document, keys);
    if (moved)
        json_array_append_new(list_at(document, "warnings"), json_text(moved));
    free(moved);
    json_decref(keys);
    return document;
}

bool campaign_save(const struct campaign *campaign, json_t *keys, struct error *error)
{
    json_t *document = whole_document(campaign, keys, STILL_RUNNING);
    const bool is_saved = results_file_write(campaign->workspace.results, document, error);

    json_decref(document);
    return is_saved;
}

int campaign_open(struct campaign *campaign, json_t *keys)
{
    struct error error;

    campaign->start = clock_micros();
    campaign->signals = signals_open_ending(&error);

    int code = campaign->signals < 0
                   ? EXIT_HARNESS
                   : (int)workspace_open_for_suites(&campaign->workspace,
                                                    campaign->options->plan.shared.out, &error);

    if (code != EXIT_AS_EXPECTED)
        json_decref(keys);
    else if (!campaign_save(campaign, keys, &error))
        code = EXIT_HARNESS;
    if (code != EXIT_AS_EXPECTED)
        live_error("%s", error.text);
    return code;
}

static json_t *time_limits_from(json_t *known)
{
    json_t *limits = json_object();
    const json_t *entries;
    const char *name;

    json_object_foreach(known, name, entries) {
        const json_t *entry;
        size_t index;

        json_array_foreach(entries, index, entry) {
            const int64_t limit = LEAST_PATIENCE + (int64_t)(real_at(entry, "seconds") *
                                                             PATIENCE_FACTOR * MICROS_PER_SECOND);

            if (!is(entry, "outcome", "timeout") && !is(entry, "outcome", "skip") &&
                limit > number_at(limits, name))
                put_at(limits, name, json_integer(limit));
        }
    }
    return limits;
}

static bool will_hang(const struct stage *stage, const struct suite_case *suite_case)
{
    /* Trials try to bring a failure about. */
    return stage->cases || is(json_array_get(json_object_get(stage->hangs, suite_case->name), 0),
                              "outcome", "timeout");
}

/* Puts the cases that will hang first, so that the others run while they wait. */
static void choose_cases(const struct selection *all, const struct stage *stage,
                         struct selection *chosen)
{
    chosen->cases = xcalloc(all->count, sizeof(struct suite_case *));
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < all->count; i++) {
            if ((!stage->names || json_object_get(stage->names, all->cases[i]->name)) &&
                will_hang(stage, all->cases[i]) == (pass == 0))
                chosen->cases[chosen->count++] = all->cases[i];
        }
    }
}

static char *rerun_prefix(const struct options *options, const struct stage *stage)
{
    struct text text = {0};

    text_printf(&text, "%s --pmix ", options->rerun_prefix);
    text_add_shell_word(&text, stage->server->name);
    if (stage->client != stage->server) {
        text_add(&text, " --client-pmix ");
        text_add_shell_word(&text, stage->client->name);
    }
    return text_take(&text);
}

bool campaign_pins_clients(const struct campaign *campaign)
{
    return options_have(campaign->options, "--client-pmix");
}

static json_t *run_chosen(struct campaign *campaign, const struct stage *stage,
                          const struct selection *chosen)
{
    /* A copy that borrows all it points to. */
    struct options options = *campaign->options;
    char *folder = xasprintf("%s/%s", campaign->workspace.logs, stage->folder);
    json_t *limits =
        options_have(&options, "--timeout") ? NULL : time_limits_from((json_t *)stage->known);
    const struct run_request request = {&options,         chosen,       campaign->signals,
                                        stage->is_repeat, stage->title, limits};
    int code = EXIT_HARNESS;

    options.plan.shared.out = folder;
    options.plan.shared.server_library = *stage->server;
    if (!campaign_pins_clients(campaign))
        options.plan.shared.client_library = *stage->client;
    options.rerun_prefix = rerun_prefix(campaign->options, stage);
    if (stage->is_quiet)
        options.plan.shared.verbosity = VERBOSITY_QUIET;
    if (stage->is_timed)
        options.workers = 1;

    json_t *document = run_cases(&request, &code);

    if (!document)
        campaign->broke_off = EXIT_HARNESS;
    else if (is(document, "status", "interrupted"))
        campaign->broke_off = (int)number_at(document, "exit_code");
    json_decref(limits);
    free(options.rerun_prefix);
    free(folder);
    return document;
}

json_t *campaign_run(struct campaign *campaign, const struct stage *stage)
{
    struct selection chosen = {0};

    choose_cases(stage->cases ? stage->cases : &campaign->selection, stage, &chosen);

    json_t *document =
        chosen.count && !campaign->broke_off ? run_chosen(campaign, stage, &chosen) : NULL;

    free(chosen.cases);
    return document;
}

int campaign_report(struct campaign *campaign, json_t *keys, int code)
{
    json_t *document = whole_document(campaign, keys, code);
    struct error error;
    bool is_delivered = results_file_write(campaign->workspace.results, document, &error);

    if (is_delivered) {
        format_print(campaign->options->format, stdout, document);
        is_delivered = (fflush(stdout) == 0 && !ferror(stdout)) ||
                       FAIL(&error, "cannot write the report: %s", strerror(errno));
    }
    if (!is_delivered)
        live_error("%s", error.text);
    json_decref(document);
    return is_delivered || code != EXIT_AS_EXPECTED ? code : EXIT_HARNESS;
}

void campaign_close(struct campaign *campaign)
{
    workspace_close(&campaign->workspace);
    selection_free(&campaign->selection);
}
