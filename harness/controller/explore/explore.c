#include "explore/explore.h"

#include "explore/finding_files.h"
#include "explore/search.h"
#include "plan/installation.h"
#include "plan/library_choice.h"
#include "plan/memcheck.h"
#include "results/change.h"
#include "results/document.h"
#include "results/live.h"
#include "results/results_file.h"
#include "run/capacity.h"
#include "suite/pool.h"
#include "util/clock.h"
#include "util/cores.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Programs that hang, or wait for a slow host, need no core. */
    WORKERS_PER_CORE = 4,
    DEFAULT_DURATION = 60 * MICROS_PER_SECOND,
    /* A program takes a tenth of this or less. */
    USUAL_TIMEOUT = 2 * MICROS_PER_SECOND,
    SLOW_TIMEOUT = 10 * MICROS_PER_SECOND,
};

static json_t *json_pairs(const struct search *search)
{
    json_t *pairs = json_object();

    EACH_MEMBER(a, search->generator.features) {
        EACH_MEMBER(b, search->generator.features)
            json_array_append_new(list_at(pairs, feature_name_at(a)),
                                  json_integer(search->pairs[a][b]));
    }
    return pairs;
}

static json_t *keys_of(const struct search *search, const char *verdict)
{
    const struct lab *lab = &search->lab;
    const struct shared_plan *shared = &lab->options->plan.shared;
    json_t *keys = must_have(json_pack(
        "{ss ss s{ss? ss?} s{ss? ss?} ss* sI sI sf so sI sI sI so s[] s[]}", "kind",
        KIND_EXPLORATION, "verdict", verdict, "server_pmix", "version", lab->server_version, "path",
        shared->server_library.path, "client_pmix", "version", lab->client_version, "path",
        shared->client_library.path, "baseline", lab->baseline.version, "programs",
        (json_int_t)search->programs, "unjudged", (json_int_t)search->unjudged, "search_seconds",
        search->programs ? to_seconds(search->latest_program - search->start) : 0.0, "pairs",
        json_pairs(search), "pairs_met", (json_int_t)search_pairs_met(search), "pairs_possible",
        (json_int_t)search_pairs_possible(search), "also_in_baseline",
        (json_int_t)findings_count(&search->findings, FINDING_OF_BASELINE), "warnings",
        json_texts(search->warnings.items, search->warnings.count), "cases", "known_defects_met"));
    const char *id;
    json_t *tally;

    for (size_t i = 0; i < search->findings.count; i++) {
        if (finding_stands(search->findings.items[i]))
            json_array_append_new(
                list_at(keys, "cases"),
                finding_case(lab, search->campaign.workspace.logs, search->findings.items[i]));
    }
    json_object_foreach(search->findings.known, id, tally)
        json_array_append(list_at(keys, "known_defects_met"), tally);
    return keys;
}

static json_t *keys_so_far(const struct search *search)
{
    return keys_of(search, "The exploration has not finished.");
}

static void save_findings(struct search *search)
{
    struct error error;

    if (!campaign_save(&search->campaign, keys_so_far(search), &error))
        live_error("%s", error.text);
}

static bool settle_libraries(struct search *search, struct options *options, struct error *error)
{
    struct shared_plan *shared = &options->plan.shared;
    struct lab *lab = &search->lab;

    lab->baseline = (struct library_choice){.option = "--baseline", .name = options->baseline};
    return shared->launcher.command ||
           (library_choice_identify(&shared->server_library, shared->node_program, error) &&
            library_choice_settle(&lab->baseline, shared->node_program, error));
}

/* A real launcher does what the profile of its host says, if there is one. */
static uint64_t features_of_launcher(const struct launcher *launcher)
{
    struct words names = installation_list_data(PROFILES_FOLDER);
    uint64_t features = BIT(FEATURE_DATA) | BIT(FEATURE_FENCES) | BIT(FEATURE_QUERIES) |
                        BIT(FEATURE_OVERLAP) | BIT(FEATURE_NODES) | BIT(FEATURE_HASH);

    for (size_t i = 0; i < names.count; i++) {
        struct host_plan host = {0};
        struct error error;

        if (!imitation_choose(&host.imitation, names.items[i], &error) ||
            !host.imitation.file->launcher ||
            strcmp(host.imitation.file->launcher, launcher->name) != 0)
            continue;
        free(imitation_resolve(&host.imitation, NULL, &host.profile));
        features = features_served(plan_slots_served(&host, 0));
        profile_free(&host.profile);
    }
    words_free(&names);
    return features;
}

static bool choose_features(struct search *search, struct error *error)
{
    const struct options *options = search->campaign.options;
    const struct launcher *launcher = &options->plan.shared.launcher;
    const uint64_t of_own_host =
        BIT(FEATURE_IMITATION) | BIT(FEATURE_REPLIES) | BIT(FEATURE_ERRORS);
    struct generator *generator = &search->generator;
    uint64_t possible = ALL_FEATURES;

    generator->most_nodes = launcher->nodes ? launcher->nodes : MOST_EXPERIMENT_NODES;
    if (launcher->command || options->plan.host.imitation.file)
        possible &= ~of_own_host;
    if (launcher->command)
        possible &= ~(BIT(FEATURE_TOOLS) | BIT(FEATURE_DEATHS) | BIT(FEATURE_REINIT)) &
                    (options->features ? ALL_FEATURES : features_of_launcher(launcher));
    if (generator->most_nodes < 2)
        possible &= ~BIT(FEATURE_NODES);
    generator->features = possible;
    if (options->features && !features_parse(options->features, &generator->features, error))
        return false;
    if (generator->features & ~possible)
        return FAIL(error, "--features: '%s' does not go with this host%s",
                    feature_name_at(set_next(generator->features & ~possible, 0)),
                    (generator->features & ~possible) == BIT(FEATURE_NODES)
                        ? " unless --launcher-nodes is 2 or more"
                        : "");
    return generator->features & (BIT(FEATURE_OVERLAP) - 1) ||
           FAIL(error, "--features: none of these makes any call; add one, such as fences");
}

/* A trial is the plainest program, under one trait of the host or none. */
struct trials {
    struct search *search;
    json_t *plain;
};

static const struct setting_trait *trait_of_trial(size_t index)
{
    return index ? &setting_traits[index - 1] : NULL;
}

static json_t *excuse_trial(void *context, size_t index)
{
    const struct trials *trials = context;
    const struct setting_trait *trait = trait_of_trial(index);

    return !trait || (trait->use == TRAIT_IS_HOST &&
                      trials->search->generator.features & BIT(FEATURE_IMITATION))
               ? NULL
               : json_pack("{ss}", "status", "pass");
}

static json_t *run_trial(void *context, size_t index)
{
    const struct trials *trials = context;
    struct experiment *experiment = xcalloc(1, sizeof(*experiment));
    const struct program_step opening = program_opening(1);

    experiment->setting = (struct setting){{1}, index ? BIT(index - 1) : 0};
    program_append(&experiment->program, &opening);
    program_close(&experiment->program);
    live_begin_case("trial");

    json_t *document =
        lab_run(&trials->search->lab, experiment, (struct run_conditions){.is_patient = true});

    free(experiment);
    return document;
}

static json_t *give_up_trial(void *context, size_t index, const char *cause)
{
    (void)context, (void)index;
    return json_pack("{ss}", "trouble", cause);
}

/* Leaks do not keep a program from running. */
static const char *obstacle_in(const json_t *document)
{
    const json_t *test_case;
    size_t index;

    json_array_foreach(json_object_get(document, "cases"), index, test_case) {
        const json_t *failure = json_array_get(json_object_get(test_case, "failures"), 0);

        if (failure && !case_is_in(test_case, MEMORY_AREA))
            return text_at(failure, "message");
    }
    return json_string_value(json_object_get(document, "trouble"));
}

static enum pool_course take_trial(void *context, size_t index, json_t *document)
{
    struct trials *trials = context;
    const char *obstacle = obstacle_in(document);

    if (!index) {
        trials->plain = document;
        return obstacle ? POOL_HAS_ENOUGH : POOL_GOES_ON;
    }
    if (obstacle) {
        char *note = xasprintf("no program ran under the imitation of %s: %s",
                               trait_of_trial(index)->word, obstacle);

        words_add(&trials->search->warnings, note);
        free(note);
    } else {
        trials->search->generator.traits |= BIT(index - 1);
    }
    json_decref(document);
    return POOL_GOES_ON;
}

/* Learns the libraries' versions, and which hosts start a job on them. Returns the exit code of
 * whatever keeps the search from starting, or 0. */
static int run_trials(struct search *search, struct text *verdict)
{
    struct trials trials = {.search = search};
    size_t count = 1;

    while (setting_traits[count - 1].word)
        count++;

    const int signal = pool_run(&(struct pool_work){.end = count,
                                                    .excuse = excuse_trial,
                                                    .workers = search->workers,
                                                    .signals = search->campaign.signals,
                                                    .run = run_trial,
                                                    .give_up = give_up_trial,
                                                    .finished = take_trial,
                                                    .context = &trials});
    const char *obstacle = obstacle_in(trials.plain);
    const int code = signal      ? EXIT_SIGNAL_BASE + signal
                     : !obstacle ? EXIT_AS_EXPECTED
                     : number_at(trials.plain, "exit_code")
                         ? (int)number_at(trials.plain, "exit_code")
                         : EXIT_HARNESS;

    search->lab.server_version =
        xstrdup(text_at(json_object_get(trials.plain, "server_pmix"), "version"));
    search->lab.client_version =
        xstrdup(text_at(json_object_get(trials.plain, "client_pmix"), "version"));
    if (signal)
        text_add(verdict, "The exploration was interrupted before its first program.");
    else if (obstacle)
        text_printf(verdict,
                    "A job that only initializes and finalizes failed, so nothing was "
                    "explored: %s",
                    obstacle);
    json_decref(trials.plain);
    return code;
}

static int conclude(const struct search *search, int signal, struct text *verdict)
{
    const size_t found = search_finding_count(search);

    text_add(verdict, signal ? "The exploration was interrupted. " : "");
    if (!found && !signal && (!search->programs || search_is_troubled(search))) {
        text_printf(verdict, "The harness could not judge %u of %u programs.", search->unjudged,
                    search->unjudged + search->programs);
        return EXIT_HARNESS;
    }
    text_printf(verdict, "%u program%s gave ", search->programs, plural(search->programs));
    if (found)
        text_printf(verdict, "%zu finding%s", found, plural(found));
    else
        text_add(verdict, "no new finding");
    if (search->lab.baseline.name)
        text_printf(verdict, " that PMIx %s gets right", search->lab.baseline.version);
    text_add(verdict, ".");
    return signal ? EXIT_SIGNAL_BASE + signal : found ? EXIT_TEST_FAILED : EXIT_AS_EXPECTED;
}

static int explore(struct search *search)
{
    const struct options *options = search->campaign.options;
    struct text verdict = {0};

    if (options->plan.shared.checks_memory)
        memcheck_read_symbols(&options->plan.shared, search->lab.explorer);

    int code = run_trials(search, &verdict);

    if (code == EXIT_AS_EXPECTED) {
        live_begin_search(&options->plan, options->format != TEXT_FORMAT);
        live_news("exploring PMIx %s, %u programs at a time, seed %llu", search->lab.server_version,
                  search->workers, (unsigned long long)options->plan.shared.seed);

        const int signal = search_run(search);

        live_end();
        code = conclude(search, signal, &verdict);
    }

    json_t *keys = keys_of(search, text_string(&verdict));

    text_free(&verdict);
    return campaign_report(&search->campaign, keys, code);
}

static void choose_limits(struct search *search, const struct options *options)
{
    const struct shared_plan *shared = &options->plan.shared;
    const bool is_slow = shared->checks_memory || shared->launcher.command;
    const uint32_t usual = cores_usable() * (is_slow ? 1 : WORKERS_PER_CORE);
    const uint32_t crowding = options->workers > usual ? (options->workers + usual - 1) / usual : 1;

    search->workers = capacity_limit_workers(options->workers ? options->workers : usual);
    search->most_programs = options->programs;
    search->duration =
        options->duration || options->programs ? options->duration : DEFAULT_DURATION;
    search->lab.timeout = options_have(options, "--timeout")
                              ? options->plan.job.timeout
                              : (int64_t)crowding * (is_slow ? SLOW_TIMEOUT : USUAL_TIMEOUT);
}

/* Returns the exit code of whatever is wrong, or 0. */
static int prepare(struct search *search, struct options *options, struct error *error)
{
    if (options->operands.count) {
        error_format(error, "unexpected '%s'; 'harness explore' makes its own programs",
                     options->operands.items[0]);
        return EXIT_USAGE;
    }
    if (!choose_features(search, error) || !settle_libraries(search, options, error))
        return EXIT_USAGE;
    choose_limits(search, options);
    search->lab.explorer = installation_find_program(EXPLORER, error);
    return search->lab.explorer ? EXIT_AS_EXPECTED : EXIT_HARNESS;
}

int command_explore(struct options *options)
{
    struct search search = {.campaign = {.options = options},
                            .lab = {.options = options},
                            .generator = {.lab = &search.lab},
                            .on_change = save_findings};
    struct error error = {""};
    int code = prepare(&search, options, &error);

    if (code == EXIT_AS_EXPECTED)
        code = campaign_open(&search.campaign, keys_so_far(&search));
    if (code == EXIT_AS_EXPECTED && !workspace_add_scratch(&search.campaign.workspace, &error))
        code = EXIT_HARNESS;
    search.lab.scratch = search.campaign.workspace.scratch;
    if (code == EXIT_AS_EXPECTED)
        code = explore(&search);
    else if (*error.text)
        live_error("%s", error.text);
    search_free(&search);
    library_choice_free(&search.lab.baseline);
    free(search.lab.explorer);
    free(search.lab.server_version);
    free(search.lab.client_version);
    campaign_close(&search.campaign);
    return code;
}
