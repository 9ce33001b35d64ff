/* `harness compare`: gathers the evidence. findings.c and figures.c draw the conclusions. */
#include "compare/commands.h"
#include "compare/comparison_document.h"
#include "compare/figures.h"
#include "compare/findings.h"
#include "compare/repeats.h"
#include "plan/library_choice.h"
#include "report/comparison/view.h"
#include "results/document.h"
#include "results/live.h"
#include "results/results_file.h"
#include "suite/campaign.h"
#include "util/files.h"

#include <stdlib.h>
#include <string.h>

struct comparison {
    struct campaign campaign;
    struct evidence evidence;
    struct library_choice libraries[PAIRING_OLD_CLIENTS]; /* of the sides that are not saved */
    json_t *known; /* lists of entries by case, of all first runs on this machine */
};

/* `round` is NULL for the first run. The caller takes the document, which may be NULL. */
static json_t *run_pairing(struct comparison *comparison, enum pairing pairing, const char *round,
                           struct stage stage)
{
    static const char *const folders[] = {"old", "new", "old-clients"};
    const struct library_choice *libraries = comparison->libraries;

    if (comparison->evidence.of[pairing].is_saved)
        return NULL;
    stage.server = &libraries[pairing == PAIRING_OLD ? PAIRING_OLD : PAIRING_NEW];
    stage.client = &libraries[pairing == PAIRING_NEW ? PAIRING_NEW : PAIRING_OLD];

    char *folder = xasprintf("%s%s%s", round ? round : "", round ? "/" : "", folders[pairing]);
    char *title = xasprintf("%s, servers %s, clients %s", folder, stage.server->version,
                            stage.client->version);

    stage.folder = folder;
    stage.title = title;

    json_t *document = campaign_run(&comparison->campaign, &stage);

    free(title);
    free(folder);
    return document;
}

static void run_first(struct comparison *comparison, enum pairing pairing, struct stage stage)
{
    json_t *document = run_pairing(comparison, pairing, NULL, stage);

    entries_add(&comparison->known, document);
    observations_add(&comparison->evidence.of[pairing], document);
}

static bool has_a_pass(const json_t *entry)
{
    const json_t *check;
    size_t index;

    json_array_foreach(json_object_get(entry, "checks"), index, check) {
        if (is(check, "outcome", "pass") && !is(check, "name", text_at(entry, "name")))
            return true;
    }
    return is(entry, "outcome", "pass");
}

/* Runs only the cases that had a pass on OLD, since no other can regress. */
static void run_old_clients(struct comparison *comparison)
{
    json_t *names = json_object();
    const json_t *entries;
    const char *name;

    json_object_foreach(comparison->evidence.of[PAIRING_OLD].entries, name, entries) {
        if (has_a_pass(json_array_get(entries, 0)))
            put_at(names, name, json_true());
    }
    run_first(comparison, PAIRING_OLD_CLIENTS,
              (struct stage){.names = names, .known = comparison->known});
    json_decref(names);
}

/* False if nothing was left to repeat. */
static bool repeat_differences(struct comparison *comparison, uint32_t number)
{
    struct evidence *evidence = &comparison->evidence;
    json_t *findings = findings_of(evidence);
    json_t *growing = number == 1 ? cases_that_grow_otherwise(evidence) : NULL;
    char *round = xasprintf("repeat-%u", number);
    bool has_run = false;

    for (enum pairing pairing = 0; pairing < PAIRING_COUNT; pairing++) {
        json_t *names = cases_to_repeat(findings, pairing, number);

        if (pairing != PAIRING_OLD_CLIENTS)
            json_object_update(names, growing);

        json_t *document = run_pairing(comparison, pairing, round,
                                       (struct stage){.names = names,
                                                      .known = comparison->known,
                                                      .hangs = evidence->of[pairing].entries});

        has_run |= document != NULL;
        observations_add(&evidence->of[pairing], document);
        json_decref(names);
    }
    free(round);
    json_decref(growing);
    json_decref(findings);
    return has_run;
}

/* The sides take turns to go first, so that a drift in the machine's speed favours neither. */
static void time_in_turns(struct comparison *comparison)
{
    json_t *names = cases_to_time(&comparison->evidence);

    for (uint32_t number = 1; number <= TIMED_ROUNDS; number++) {
        char *round = xasprintf("timing-%u", number);

        for (uint32_t turn = 0; turn < 2; turn++) {
            const enum pairing pairing = (number + turn) % 2 ? PAIRING_OLD : PAIRING_NEW;
            json_t *document = run_pairing(
                comparison, pairing, round,
                (struct stage){.names = names, .known = comparison->known, .is_timed = true});

            entries_add(&comparison->evidence.of[pairing].timed, document);
            json_decref(document);
        }
        free(round);
    }
    json_decref(names);
}

static void gather(struct comparison *comparison)
{
    const struct observations *of = comparison->evidence.of;
    const bool are_both_live = !of[PAIRING_OLD].is_saved && !of[PAIRING_NEW].is_saved;
    uint32_t round = 1;

    run_first(comparison, PAIRING_OLD, (struct stage){0});
    run_first(comparison, PAIRING_NEW, (struct stage){0});
    if (are_both_live && strcmp(comparison->libraries[PAIRING_OLD].path,
                                comparison->libraries[PAIRING_NEW].path) != 0)
        run_old_clients(comparison);
    while (repeat_differences(comparison, round))
        round++;
    if (are_both_live)
        time_in_turns(comparison);
}

static bool names_results(const char *name)
{
    char *file = xasprintf("%s/" RESULTS_FILE, name);
    const bool found = strcmp(name, "system") != 0 && (is_regular_file(name) || path_exists(file));

    free(file);
    return found;
}

static bool is_selected(const struct selection *selection, const json_t *entry)
{
    for (size_t i = 0; i < selection->count; i++) {
        if (is(entry, "name", selection->cases[i]->name))
            return true;
    }
    return !selection->count;
}

static bool load_side(struct observations *side, const struct selection *selection,
                      struct error *error)
{
    json_t *document = results_file_read(side->name, error);
    json_t *cases = json_object_get(document, "cases");

    if (!document)
        return false;
    for (size_t i = json_array_size(cases); i-- > 0;) {
        if (!is_selected(selection, json_array_get(cases, i)))
            json_array_remove(cases, i);
    }
    side->is_saved = true;
    observations_add(side, document);
    return !has_comparison_view(document) ||
           FAIL(error, "%s holds a %s; name one of the runs in its logs folder", side->name,
                text_at(document, "kind"));
}

static bool settle_side(struct comparison *comparison, enum pairing pairing, struct error *error)
{
    const struct options *options = comparison->campaign.options;
    struct observations *side = &comparison->evidence.of[pairing];
    struct library_choice *library = &comparison->libraries[pairing];

    side->name = options->operands.items[pairing];
    if (names_results(side->name))
        return load_side(side, &comparison->campaign.selection, error);
    *library = (struct library_choice){.option = pairing == PAIRING_OLD ? "OLD" : "NEW",
                                       .name = side->name};
    if (library_choice_settle(library, options->plan.shared.node_program, error))
        return true;
    if (library->prefix && !library->path)
        error_format(error, "%s, and no " RESULTS_FILE " either", error->text);
    return false;
}

static bool prepare(struct comparison *comparison, struct error *error)
{
    const struct options *options = comparison->campaign.options;
    const struct requirement_list *requirements = &options->plan.shared.requirements;
    const struct observations *of = comparison->evidence.of;
    struct selection *selection = &comparison->campaign.selection;
    struct words selectors = {0};

    if (options->operands.count < 2)
        return FAIL(error,
                    "'harness compare' takes OLD and NEW: each a PMIx prefix, 'system', or a "
                    "folder of results");
    words_add_all(&selectors, options->operands.items + 2);
    words_add_all(&selectors, options->suites.items);

    /* Named suites limit saved results too. Two saved sides need no suites otherwise. */
    const bool valid =
        (!selectors.count || selection_make(selection, &selectors, requirements, error)) &&
        settle_side(comparison, PAIRING_OLD, error) &&
        settle_side(comparison, PAIRING_NEW, error) &&
        (selectors.count || (of[PAIRING_OLD].is_saved && of[PAIRING_NEW].is_saved) ||
         selection_make(selection, &selectors, requirements, error));

    words_free(&selectors);
    return valid;
}

static int compare(struct comparison *comparison)
{
    struct campaign *campaign = &comparison->campaign;
    int code = EXIT_HARNESS;

    code = campaign_open(campaign, comparison_keys(&comparison->evidence, EXIT_HARNESS, &code));
    if (code != EXIT_AS_EXPECTED)
        return code;
    gather(comparison);

    json_t *keys = comparison_keys(&comparison->evidence, campaign->broke_off, &code);

    return campaign_report(campaign, keys, code);
}

int command_compare(struct options *options)
{
    struct comparison comparison = {.campaign = {.options = options},
                                    .evidence = {.accepted = &options->accepted}};
    struct error error;
    int code = EXIT_USAGE;

    if (prepare(&comparison, &error))
        code = compare(&comparison);
    else
        live_error("%s", error.text);
    library_choice_free(&comparison.libraries[PAIRING_OLD]);
    library_choice_free(&comparison.libraries[PAIRING_NEW]);
    json_decref(comparison.known);
    evidence_free(&comparison.evidence);
    campaign_close(&comparison.campaign);
    return code;
}
