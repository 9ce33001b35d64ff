#include "explore/search.h"

#include "explore/finding_files.h"
#include "explore/inquest.h"
#include "results/document.h"
#include "results/live.h"
#include "suite/pool.h"
#include "util/clock.h"
#include "util/files.h"
#include "util/number.h"
#include "util/random.h"

#include <stdlib.h>

enum { PROGRESS_INTERVAL = 30 * MICROS_PER_SECOND, MOST_WARNINGS = 10 };
enum { TOLERATED_TROUBLE = 5, PROGRAMS_PER_TROUBLE = 50 };

/* A task of the pool that shrinks a finding. All others run a new program. */
struct inquest_task {
    size_t index;
    struct finding *finding;
};

uint32_t search_pairs_met(const struct search *search)
{
    uint32_t met = 0;

    for (enum feature a = 0; a < FEATURE_COUNT; a++) {
        for (enum feature b = 0; b < a; b++)
            met += search->pairs[a][b] > 0;
    }
    return met;
}

/* An imitated host takes no rules. */
uint32_t search_pairs_possible(const struct search *search)
{
    const uint64_t features = search->generator.features;
    const uint32_t count = set_size(features);
    const uint64_t ruled = features & (BIT(FEATURE_REPLIES) | BIT(FEATURE_ERRORS));

    return count * (count - 1) / 2 - (features & BIT(FEATURE_IMITATION) ? set_size(ruled) : 0);
}

size_t search_finding_count(const struct search *search)
{
    size_t count = 0;

    for (size_t i = 0; i < search->findings.count; i++)
        count += finding_stands(search->findings.items[i]);
    return count;
}

bool search_is_troubled(const struct search *search)
{
    return search->unjudged > search->programs / PROGRAMS_PER_TROUBLE;
}

static void warn(struct search *search, const char *format, ...) PRINTF_LIKE(2);

static void warn(struct search *search, const char *format, ...)
{
    struct text warning = {0};
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&warning, format, arguments);
    va_end(arguments);
    if (search->warnings.count < MOST_WARNINGS &&
        !words_contain(&search->warnings, text_string(&warning)))
        words_add(&search->warnings, text_string(&warning));
    text_free(&warning);
}

static bool wants_programs(const struct search *search)
{
    return (!search->duration || clock_micros() - search->start < search->duration) &&
           (!search->most_programs || search->started < search->most_programs) &&
           (search->unjudged < TOLERATED_TROUBLE || !search_is_troubled(search));
}

static struct finding *finding_of_task(const struct search *search, size_t index)
{
    for (size_t i = 0; i < search->inquest_count; i++) {
        if (search->inquests[i].index == index)
            return search->inquests[i].finding;
    }
    return NULL;
}

/* While there are programs to run, shrinking leaves them some of the workers. */
static bool assign(void *context, size_t index)
{
    struct search *search = context;
    struct finding *waiting = findings_first(&search->findings, FINDING_WAITING);
    const size_t shrinking = findings_count(&search->findings, FINDING_SHRINKING);

    if (waiting && (!wants_programs(search) || 2 * shrinking < search->workers)) {
        search->inquests =
            xreallocarray(search->inquests, search->inquest_count + 1, sizeof(*search->inquests));
        search->inquests[search->inquest_count++] = (struct inquest_task){index, waiting};
        waiting->state = FINDING_SHRINKING;
        return true;
    }
    if (!wants_programs(search))
        return false;
    search->started++;
    return true;
}

static json_t *run_program(const struct search *search)
{
    struct experiment *experiment = xcalloc(1, sizeof(*experiment));
    uint64_t seed = search->campaign.options->plan.shared.seed * 1000003 + search->started;

    generate(&search->generator, random_next(&seed), experiment);

    json_t *document = lab_run(&search->lab, experiment, (struct run_conditions){0});
    json_t *result =
        document ? json_pack("{sO sO* sI}", "symptoms", json_object_get(document, "symptoms"),
                             "trouble", json_object_get(document, "trouble"), "features",
                             (json_int_t)experiment_features(experiment))
                 : NULL;

    if (result)
        experiment_put(result, experiment);
    json_decref(document);
    free(experiment);
    return result;
}

static json_t *run_task(void *context, size_t index)
{
    const struct search *search = context;
    const struct finding *finding = finding_of_task(search, index);

    live_begin_case("explore");
    if (!finding)
        return run_program(search);

    char *folder = finding_folder(search->campaign.workspace.logs, finding);
    json_t *entry = inquest_hold(&search->lab, finding, folder);

    free(folder);
    return entry;
}

static json_t *give_up(void *context, size_t index, const char *cause)
{
    (void)context, (void)index;
    return json_pack("{ss}", "trouble", cause);
}

/* A finding is on disk from the moment that it is seen, so that nothing that ends the run loses it.
 */
static void keep(void *context, struct finding *finding)
{
    struct search *search = context;
    struct error error;

    if (!finding_write(&search->lab, search->campaign.workspace.logs, finding, &error))
        warn(search, "%s", error.text);
    search->on_change(search);
}

static void announce(const struct search *search, const struct finding *finding)
{
    json_t *test_case = finding_case(&search->lab, search->campaign.workspace.logs, finding);
    const size_t steps = json_array_size(json_object_get(test_case, "steps"));

    live_news("%s: %s; %zu step%s", text_at(test_case, "name"), text_at(test_case, "title"), steps,
              plural(steps));
    json_decref(test_case);
}

static void take_inquest(struct search *search, struct finding *finding, json_t *entry)
{
    if (json_object_get(entry, "trouble")) {
        warn(search, "finding %u is not shrunk: %s", finding->number, text_at(entry, "trouble"));
        json_decref(entry);
        entry = json_incref(finding->entry);
    }
    findings_settle(&search->findings, finding, entry);
    if (finding->state == FINDING_UNCONFIRMED)
        warn(search, "a program ran out of time at '%s', but not when it was run again",
             text_at(json_object_get(entry, "symptom"), "words"));
    for (size_t i = 0; i < search->findings.count; i++) {
        char *folder = finding_folder(search->campaign.workspace.logs, search->findings.items[i]);

        if (!finding_stands(search->findings.items[i]))
            remove_tree(folder);
        free(folder);
    }
    if (!finding_stands(finding)) {
        search->on_change(search);
        return;
    }
    keep(search, finding);
    announce(search, finding);
}

static void take_program(struct search *search, const json_t *result)
{
    const uint64_t features = (uint64_t)number_at(result, "features");

    if (json_object_get(result, "trouble")) {
        search->unjudged++;
        warn(search, "a program could not be judged: %s", text_at(result, "trouble"));
        return;
    }
    search->programs++;
    search->latest_program = clock_micros();
    EACH_MEMBER(a, features) {
        EACH_MEMBER(b, features)
            search->pairs[a][b]++;
    }
    findings_take(&search->findings, result, keep, search);
}

static void show_progress(struct search *search)
{
    const int64_t now = clock_micros();
    const size_t found = search_finding_count(search);
    const bool is_due = now - search->latest_progress >= PROGRESS_INTERVAL;
    char *line = xasprintf("%.0fs: %u programs, %u of %u pairs of features, %zu finding%s, %zu of "
                           "them shrunk",
                           to_seconds(now - search->start), search->programs,
                           search_pairs_met(search), search_pairs_possible(search), found,
                           plural(found), findings_count(&search->findings, FINDING_SETTLED));

    live_progress(line, is_due);
    if (is_due)
        search->latest_progress = now;
    free(line);
}

static enum pool_course take_result(void *context, size_t index, json_t *result)
{
    struct search *search = context;
    struct finding *finding = finding_of_task(search, index);

    if (finding) {
        take_inquest(search, finding, result);
    } else {
        take_program(search, result);
        json_decref(result);
    }
    show_progress(search);
    return live_reader_is_gone() ? POOL_LOST_READER : POOL_GOES_ON;
}

static bool avoids(const void *context, const char *words)
{
    return findings_avoid(context, words);
}

int search_run(struct search *search)
{
    search->generator.avoids = avoids;
    search->generator.context = &search->findings;
    search->start = search->latest_progress = clock_micros();
    return pool_run(&(struct pool_work){.end = SIZE_MAX,
                                        .assign = assign,
                                        .workers = search->workers,
                                        .signals = search->campaign.signals,
                                        .run = run_task,
                                        .give_up = give_up,
                                        .finished = take_result,
                                        .context = search});
}

void search_free(struct search *search)
{
    findings_free(&search->findings);
    words_free(&search->warnings);
    free(search->inquests);
}
