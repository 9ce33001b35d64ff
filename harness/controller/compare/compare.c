/* `harness compare`: gathers the evidence. findings.c and figures.c draw the conclusions. */
#include "compare/advice.h"
#include "compare/commands.h"
#include "compare/comparison_document.h"
#include "compare/figures.h"
#include "compare/findings.h"
#include "compare/impact.h"
#include "compare/repeats.h"
#include "compare/scatter.h"
#include "compare/upgrade_verdict.h"
#include "plan/installation.h"
#include "plan/library_choice.h"
#include "report/comparison/view.h"
#include "results/document.h"
#include "results/live.h"
#include "results/results_file.h"
#include "suite/campaign.h"
#include "util/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { ROUNDS_PER_LINE = 20 };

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
    const struct library_choice *pinned = &comparison->campaign.options->plan.shared.client_library;
    char *title = xasprintf("%s, servers %s, clients %s", folder, stage.server->version,
                            pinned->name ? pinned->name : stage.client->version);

    stage.is_repeat = round != NULL;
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

/* With --for, bundled cases need old clients only if a program has a library of its own. */
static bool needs_old_clients(const struct comparison *comparison, const char *name)
{
    const struct selection *selection = &comparison->campaign.selection;
    bool is_needed =
        !comparison->evidence.site.operands || is_of_the_site(&comparison->evidence, name);

    for (size_t i = 0; !is_needed && i < selection->count; i++)
        is_needed = !selection->cases[i]->is_bundled && selection->cases[i]->client_library.name;
    return is_needed;
}

/* Only a case that had a pass on OLD can regress. One whose checks all start their own servers
 * would just test OLD again. */
static void run_old_clients(struct comparison *comparison)
{
    const struct selection *selection = &comparison->campaign.selection;
    const struct observations *old = &comparison->evidence.of[PAIRING_OLD];
    json_t *names = json_object();

    for (size_t i = 0; i < selection->count; i++) {
        const struct suite_case *chosen = selection->cases[i];

        if ((!chosen->checks.count || chosen->own_server_checks < chosen->checks.count) &&
            entry_has_a_pass(observations_first(old, chosen->name)) &&
            needs_old_clients(comparison, chosen->name))
            put_at(names, chosen->name, json_true());
    }
    run_first(comparison, PAIRING_OLD_CLIENTS,
              (struct stage){.names = names, .known = comparison->known});
    json_decref(names);
}

/* --for asks only what breaks, and a case that passes on NEW has not. That halves the work. */
static void run_new_first(struct comparison *comparison)
{
    const struct selection *selection = &comparison->campaign.selection;
    struct observations *of = comparison->evidence.of;
    json_t *names = json_object();

    run_first(comparison, PAIRING_NEW, (struct stage){0});
    for (size_t i = 0; i < selection->count; i++) {
        const struct suite_case *chosen = selection->cases[i];
        const json_t *entry = observations_first(&of[PAIRING_NEW], chosen->name);

        /* The first case runs anyway, so that OLD shows which library it is. */
        if (!i || !chosen->is_bundled || needs_old_clients(comparison, chosen->name) ||
            !(entry_is_all_passes(entry) || case_could_not_start(entry)))
            put_at(names, chosen->name, json_true());
    }
    of[PAIRING_OLD].is_partial = json_object_size(names) < selection->count;
    run_first(comparison, PAIRING_OLD, (struct stage){.names = names});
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
        json_t *names = cases_to_repeat(findings, evidence, pairing, number);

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

static bool has_regression(const struct evidence *evidence)
{
    json_t *findings = findings_of(evidence);
    const bool is_found = finding_counts_as(json_array_get(findings, 0), CHANGE_REGRESSION);

    json_decref(findings);
    return is_found;
}

/* Repeats the cases that fail now and then, on both sides. False once that is clear. */
static bool repeat_scattered(struct comparison *comparison, uint32_t number)
{
    struct evidence *evidence = &comparison->evidence;
    json_t *names[PAIRING_COUNT] = {json_object(), json_object(), json_object()};
    char *round = xasprintf("repeat-%u", number);
    bool is_decided = false;
    bool has_run = false;

    for (enum pairing pairing = PAIRING_NEW; pairing < PAIRING_COUNT; pairing++) {
        const struct scatter scatter = scatter_of(evidence, pairing, names[pairing]);
        const enum scatter_verdict verdict = scatter_judge(&scatter);

        is_decided |= verdict == SCATTER_REGRESSION;
        if (verdict != SCATTER_OPEN || evidence->of[pairing].is_saved)
            json_object_clear(names[pairing]);
        json_object_update(names[PAIRING_OLD], names[pairing]);
    }
    for (enum pairing pairing = 0; pairing < PAIRING_COUNT; pairing++) {
        const struct stage stage = {.names = names[pairing],
                                    .known = comparison->known,
                                    .is_quiet = number % ROUNDS_PER_LINE != 0};
        json_t *document = is_decided ? NULL : run_pairing(comparison, pairing, round, stage);

        has_run |= document != NULL;
        observations_add(&evidence->of[pairing], document);
        json_decref(names[pairing]);
    }
    free(round);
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

    if (are_both_live && comparison->evidence.site.operands) {
        run_new_first(comparison);
    } else {
        run_first(comparison, PAIRING_OLD, (struct stage){0});
        run_first(comparison, PAIRING_NEW, (struct stage){0});
    }
    if (are_both_live && !comparison->evidence.shared_file &&
        !campaign_pins_clients(&comparison->campaign))
        run_old_clients(comparison);
    while (repeat_differences(comparison, round))
        round++;
    if (!has_regression(&comparison->evidence)) {
        while (repeat_scattered(comparison, round))
            round++;
    }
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

static void keep_selected(json_t *document, const struct selection *selection)
{
    const json_t *cases = json_object_get(document, "cases");
    json_t *selected = json_object();
    json_t *kept = json_array();
    json_t *entry;
    size_t index;

    for (size_t i = 0; i < selection->count; i++)
        json_object_set_new(selected, selection->cases[i]->name, json_true());
    json_array_foreach(cases, index, entry) {
        if (json_object_get(selected, text_at(entry, "name")))
            json_array_append(kept, entry);
    }
    json_integer_set(json_object_get(document, "selected"),
                     number_at(document, "selected") -
                         (json_int_t)(json_array_size(cases) - json_array_size(kept)));
    put_at(document, "cases", kept);
    json_decref(selected);
}

static bool load_side(struct observations *side, const struct selection *selection,
                      struct error *error)
{
    json_t *document = results_file_read(side->name, error);

    if (!document)
        return false;
    if (selection->count && !selection->is_whole)
        keep_selected(document, selection);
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

static const char *shared_file(const struct library_choice libraries[])
{
    const char *old = libraries[PAIRING_OLD].path;
    const char *new = libraries[PAIRING_NEW].path;
    struct stat files[2];

    if (!old || !new || stat(old, &files[0]) != 0 || stat(new, &files[1]) != 0)
        return NULL;
    return files[0].st_dev == files[1].st_dev && files[0].st_ino == files[1].st_ino ? old : NULL;
}

/* A word without a dot or a slash names a bundled record, and anything else a suite of programs. */
static bool add_to_site(struct comparison *comparison, const char *operand, struct error *error)
{
    struct site *site = &comparison->evidence.site;

    if (strpbrk(operand, "./"))
        return selection_add(&comparison->campaign.selection, operand, &site->programs, error);

    char *path = installation_find_data(USES_FOLDER, operand, "record of programs", error);
    const bool is_loaded = path && uses_load(&site->recorded, path, error);

    free(path);
    return is_loaded;
}

static bool select_cases(struct comparison *comparison, struct error *error)
{
    const struct options *options = comparison->campaign.options;
    bool valid = selection_make(&comparison->campaign.selection, &comparison->evidence.selectors,
                                &options->plan, error);

    for (size_t i = 0; valid && i < options->sites.count; i++) {
        comparison->evidence.site.operands = &options->sites;
        valid = add_to_site(comparison, options->sites.items[i], error) ||
                FAIL(error, "--for: %s", error->text);
    }
    return valid;
}

static bool prepare(struct comparison *comparison, struct error *error)
{
    const struct options *options = comparison->campaign.options;

    struct evidence *evidence = &comparison->evidence;
    struct words *selectors = &evidence->selectors;

    if (options->operands.count < 2)
        return FAIL(error,
                    "'harness compare' takes OLD and NEW: each a PMIx prefix, 'system', or a "
                    "folder of results");
    words_add_all(selectors, options->operands.items + 2);
    words_add_all(selectors, options->suites.items);
    evidence->bundled_suites = bundled_suites();
    /* Named suites limit saved results too. Two saved sides need no suites otherwise. */
    const bool needs_suites = selectors->count || options->sites.count ||
                              !names_results(options->operands.items[PAIRING_OLD]) ||
                              !names_results(options->operands.items[PAIRING_NEW]);

    if ((needs_suites && !select_cases(comparison, error)) ||
        !settle_side(comparison, PAIRING_OLD, error) ||
        !settle_side(comparison, PAIRING_NEW, error))
        return false;
    evidence->shared_file = shared_file(comparison->libraries);
    return true;
}

static int compare(struct comparison *comparison)
{
    struct campaign *campaign = &comparison->campaign;
    int code = EXIT_HARNESS;

    code = campaign_open(campaign,
                         comparison_keys(&comparison->evidence, json_array(), EXIT_HARNESS, &code));
    if (code != EXIT_AS_EXPECTED)
        return code;
    if (!sides_are_one_file(&comparison->evidence))
        gather(comparison);

    json_t *findings = findings_of(&comparison->evidence);
    struct trials trials = {campaign, &comparison->libraries[PAIRING_OLD],
                            &comparison->libraries[PAIRING_NEW], comparison->known, 0};

    advice_add(findings, &comparison->evidence, &trials);

    json_t *keys = comparison_keys(&comparison->evidence, findings, campaign->broke_off, &code);

    return campaign_report(campaign, keys, code);
}

int command_compare(struct options *options)
{
    struct comparison comparison = {
        .campaign = {.options = options},
        .evidence = {.accepted = &options->accepted, .defects = &options->plan.shared.defects}};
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
