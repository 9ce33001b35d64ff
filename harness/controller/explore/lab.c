#include "explore/lab.h"

#include "catalog/pattern.h"
#include "plan/installation.h"
#include "results/document.h"
#include "results/history_judge.h"
#include "results/results_file.h"
#include "run/main_job.h"
#include "util/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PATIENCE_FACTOR = 2, STANDSTILLS_PER_TIMEOUT = 5 };

static struct words arguments_for(const struct setting *setting)
{
    static const char *const options[] = {
        [TRAIT_IS_HOST] = "--imitate", [TRAIT_IS_RULE] = "--rule"};
    struct words arguments = {0};
    struct text shape = {0};

    text_add_shape(&shape, setting);
    words_add(&arguments, "--ppn");
    words_add(&arguments, text_string(&shape));
    EACH_MEMBER(index, setting->traits) {
        const struct setting_trait *trait = &setting_traits[index];

        if (options[trait->use])
            words_add(&arguments, options[trait->use]);
        if (trait->use != TRAIT_IS_VARIABLE)
            words_add(&arguments, trait->text);
    }
    text_free(&shape);
    return arguments;
}

static void set_program(struct job_plan *job, const struct lab *lab, const struct program *program)
{
    const uint32_t death = program_find(program, STEP_DIE);
    struct words steps = program_words(program);

    job->program = xstrdup(lab->explorer);
    words_free(&job->argv);
    words_add(&job->argv, lab->explorer);
    words_add_all(&job->argv, steps.items);
    if (death != NO_STEP)
        rank_set_add(&job->may_die, set_next(program->steps[death].actors, 0));
    words_free(&steps);
}

void bench_open(struct bench *bench, const struct lab *lab, const struct setting *setting,
                const struct program *program, bool is_baseline)
{
    struct plan *plan = &bench->options.plan;
    struct error impossible;

    *bench = (struct bench){.lab = lab, .arguments = arguments_for(setting)};
    /* One number alone would be the count of each node. */
    words_add(&bench->arguments, "-N");
    words_add(&bench->arguments, (const char[]){(char)('0' + setting_nodes(setting)), '\0'});
    options_parse_case(&bench->options, &bench->arguments, &impossible);
    options_inherit(&bench->options, lab->options);
    EACH_MEMBER(index, setting->traits) {
        if (setting_traits[index].use == TRAIT_IS_VARIABLE) {
            words_add(&plan->job.exports, setting_traits[index].text);
            words_add(&plan->host.server_exports, setting_traits[index].text);
        }
    }
    if (is_baseline && !options_have(lab->options, "--client-pmix"))
        plan->shared.client_library = lab->baseline;
    if (is_baseline)
        plan->shared.server_library = lab->baseline;
    if (program)
        set_program(&plan->job, lab, program);
    plan->shared.launcher.needs_fence_cure = plan->shared.launcher.fence_cure != NULL;
    plan->shared.launcher.has_worked = lab->client_version != NULL;
    plan_settle_host(plan);
    bench->world = world_of_plan(plan);
    text_add_traits(&bench->traits, setting);
    text_add(&bench->traits, plan->shared.checks_memory ? " memcheck" : "");
}

void bench_close(struct bench *bench)
{
    bench->options.plan.shared = (struct shared_plan){0};
    options_free(&bench->options);
    words_free(&bench->arguments);
    text_free(&bench->traits);
}

char *bench_describe(const struct bench *bench, const struct model *model, uint32_t index,
                     uint32_t actor)
{
    struct text words = {0};

    model_describe(model, index, actor, &words);
    text_add(&words, text_string(&bench->traits));
    return text_take(&words);
}

static bool is_present(const struct bench *bench, const struct defect *defect)
{
    const struct lab *lab = bench->lab;

    return defect->sightings.count &&
           defects_affect(&bench->options.plan.shared.defects, defect,
                          (struct defect_query){NULL, lab->server_version, lab->client_version});
}

/* A defect that the baseline lacks is a regression, however well it is known. */
static bool is_excuse(const struct bench *bench, const struct defect *defect)
{
    const struct lab *lab = bench->lab;
    const struct shared_plan *shared = &bench->options.plan.shared;
    const char *old = lab->baseline.version;
    const bool pins_clients = old && options_have(lab->options, "--client-pmix");

    return !shared->excuses_nothing &&
           (!old || defects_affect(&shared->defects, defect,
                                   (struct defect_query){
                                       NULL, old, pins_clients ? lab->client_version : old}));
}

bool bench_avoids(const struct bench *bench, const char *words)
{
    const struct defect_list *list = &bench->options.plan.shared.defects;

    for (const struct defect *defect = list->defects; defect < list->defects + list->count;
         defect++) {
        for (size_t i = 0; i < defect->sightings.count; i++) {
            const struct sighting *sighting = &defect->sightings.items[i];

            if (sighting->is_avoided && conditions_hold(&sighting->conditions, words) &&
                is_present(bench, defect) && is_excuse(bench, defect))
                return true;
        }
    }
    return false;
}

static bool is_sighted(const struct sighting *sighting, const json_t *symptom)
{
    const json_t *words;
    size_t index;

    json_array_foreach(json_object_get(symptom, "suspects"), index, words) {
        if (conditions_hold(&sighting->conditions, text_of(words)))
            return pattern_matches(sighting->symptom, text_at(symptom, "symptom"));
    }
    return false;
}

static void recognise(const struct bench *bench, json_t *symptom)
{
    const struct defect_list *list = &bench->options.plan.shared.defects;

    for (const struct defect *defect = list->defects; defect < list->defects + list->count;
         defect++) {
        for (size_t i = 0; is_present(bench, defect) && i < defect->sightings.count; i++) {
            if (is_sighted(&defect->sightings.items[i], symptom)) {
                put_at(symptom, "defect", json_defect(defect));
                put_at(symptom, "is_known", json_boolean(is_excuse(bench, defect)));
                return;
            }
        }
    }
}

/* `violation` may be NULL. */
static json_t *symptom_of(const struct bench *bench, const char *text, const char *outcome,
                          json_t *violation)
{
    const char *own = text_at(violation, "words");
    char *words = xasprintf("%s%s", own, *own ? text_string(&bench->traits) : "");
    json_t *symptom = must_have(json_pack("{ss ss# ss s[s] ss sO*}", "symptom", text, "kind", own,
                                          (int)strcspn(own, " "), "words", words, "suspects", words,
                                          "outcome", outcome, "violation", violation));

    free(words);
    return symptom;
}

/* Any step may have left behind what a process later dies of. Once the program is shrunk, its last
 * step stands for them. */
static void suspect_all_steps(const struct bench *bench, const struct program *program,
                              json_t *symptom)
{
    struct model *model = xcalloc(1, sizeof(*model));
    struct error impossible;

    model_load(model, &bench->world, program, &impossible);
    for (uint32_t index = 0; index < model->program.count; index++) {
        EACH_MEMBER(actor, model->program.steps[index].actors) {
            char *words = bench_describe(bench, model, index, actor);

            json_array_append_new(list_at(symptom, "suspects"), json_string(words));
            if (index && !model->program.steps[index].is_implied)
                put_at(symptom, "words", json_string(words));
            free(words);
        }
    }
    free(model);
}

/* Where a hang's message starts to say what a server is stuck in, or NULL. */
static const char *stuck_server_in(const json_t *failure)
{
    const char *server = strstr(text_at(failure, "message"), "the server of node ");

    return server && is(failure, "outcome", "timeout") ? strstr(server, " stuck") : NULL;
}

/* The host's message without what differs from job to job: numbers of ranks and times, the call
 * that a process had last returned from, and where the other processes were. */
static char *gist_of(const json_t *failure)
{
    const char *message = text_at(failure, "message");
    const char *signal = strstr(message, "signal ");
    const char *latest_call = signal ? strstr(signal, ") after ") : NULL;
    const char *end = strchrnul(message, ';');
    const char *stuck = stuck_server_in(failure);
    struct text gist = {0};

    if (stuck)
        return xasprintf("a server is%.*s", (int)strcspn(stuck, ",;"), stuck);
    end = latest_call && latest_call < end ? latest_call + 1 : end;
    text_add(&gist, json_object_get(failure, "rank")   ? "a rank "
                    : json_object_get(failure, "node") ? "a server: "
                                                       : "");
    for (const char *at = message; at < end; at++) {
        const bool is_number = strchr("0123456789", *at) && (!signal || at < signal) &&
                               at > message && strchr(" ,-.0123456789", at[-1]);

        if (!is_number)
            text_add_bytes(&gist, at, 1);
        else if (at[-1] == ' ')
            text_add(&gist, "N");
    }
    return text_take(&gist);
}

/* Of the failures that the host found by itself, the one that is likeliest to be the cause; or
 * NULL. A crash after a hang comes of stopping the job. */
static const json_t *failure_of_host(const json_t *document)
{
    const json_t *cause = NULL;
    const json_t *test_case;
    const json_t *failure;
    size_t c;
    size_t f;

    json_array_foreach(json_object_get(document, "cases"), c, test_case) {
        json_array_foreach(json_object_get(test_case, "failures"), f, failure) {
            if (is(test_case, "name", EXPLORER) && !*text_at(failure, "location") &&
                (!cause || (is(failure, "outcome", "crash") && is(cause, "outcome", "fail"))))
                cause = failure;
        }
    }
    return cause;
}

static void add_symptoms_of_run(const struct bench *bench, const struct program *program,
                                const json_t *document, json_t *symptoms)
{
    const json_t *violations = json_object_get(document, "violations");
    json_t *last = json_array_get(violations, json_array_size(violations) - 1);
    const json_t *failure = failure_of_host(document);
    const bool is_broken = is(failure, "outcome", "crash") || stuck_server_in(failure);
    const bool is_explained =
        !is_broken && json_is_true(json_object_get(last, "is_final")) &&
        (is(failure, "outcome", "timeout") || !is(last, "symptom", NEVER_COMPLETES));
    json_t *violation;
    size_t index;

    json_array_foreach(violations, index, violation) {
        const bool is_hang = is(violation, "symptom", NEVER_COMPLETES);

        if (!failure || is_explained ||
            (!is_broken && !json_is_true(json_object_get(violation, "is_final"))))
            json_array_append_new(symptoms, symptom_of(bench, text_at(violation, "symptom"),
                                                       is_hang ? "timeout" : "fail", violation));
    }
    if (!failure || is_explained)
        return;

    char *gist = gist_of(failure);
    json_t *symptom = symptom_of(bench, gist, text_at(failure, "outcome"), NULL);

    suspect_all_steps(bench, program, symptom);
    json_array_append_new(symptoms, symptom);
    free(gist);
}

/* What --memcheck finds has been held against the known defects already. */
static void add_symptoms_of_memory(const struct bench *bench, const json_t *document,
                                   json_t *symptoms)
{
    const json_t *test_case;
    size_t index;

    json_array_foreach(json_object_get(document, "cases"), index, test_case) {
        json_t *defect = json_object_get(test_case, "known_defect");

        if (!case_is_in(test_case, MEMORY_AREA))
            continue;

        json_t *symptom =
            symptom_of(bench, text_at(test_case, "name") + strlen(MEMORY_AREA), "fail", NULL);

        json_object_set(symptom, "defect", defect);
        put_at(symptom, "is_known", json_boolean(defect));
        json_array_append_new(symptoms, symptom);
    }
}

static void diagnose(const struct bench *bench, const struct program *program, json_t *document)
{
    json_t *symptoms = list_at(document, "symptoms");
    json_t *symptom;
    size_t index;

    if (is(document, "status", "error")) {
        put_at(document, "trouble", json_string(text_at(failure_of_host(document), "message")));
        return;
    }
    add_symptoms_of_run(bench, program, document, symptoms);
    json_array_foreach(symptoms, index, symptom)
        recognise(bench, symptom);
    add_symptoms_of_memory(bench, document, symptoms);
}

/* A reply that is to come inside its upcall may hold a server up for half a second. */
static int64_t standstill_for(const struct lab *lab, const struct rule_list *rules)
{
    bool may_stall = false;

    for (uint32_t i = 0; i < rules->count; i++)
        may_stall |= rules->rules[i].steps[0].action == ACTION_INLINE;
    return (may_stall ? 2 : 1) * lab->timeout / STANDSTILLS_PER_TIMEOUT;
}

json_t *lab_run(const struct lab *lab, const struct experiment *experiment,
                struct run_conditions conditions)
{
    struct bench bench;
    struct plan *plan = &bench.options.plan;
    char *passing_logs = xasprintf("%s/logs-%d", lab->scratch, getpid());
    struct error ignored;

    bench_open(&bench, lab, &experiment->setting, &experiment->program, conditions.is_baseline);
    plan->shared.out = conditions.logs;
    plan->job.timeout = lab->timeout * (conditions.is_patient ? PATIENCE_FACTOR : 1);
    plan->job.standstill = conditions.is_patient ? 0 : standstill_for(lab, &plan->host.rules);
    plan->job.least_server_time = 0;
    plan->job.expects_hang = !conditions.logs;
    /* Without the sanitizer's runtime, there is just no stack. */
    if (conditions.checks_memory && !plan->shared.checks_memory)
        plan->shared.checks_memory = installation_find_memcheck(&plan->shared, &ignored);

    json_t *document = main_job_for_case(plan, conditions.logs ? conditions.logs : passing_logs);

    if (is(document, "status", "interrupted")) {
        json_decref(document);
        document = NULL;
    } else {
        diagnose(&bench, &experiment->program, document);
    }
    remove_tree(passing_logs);
    free(passing_logs);
    bench_close(&bench);
    return document;
}

/* A library's own thread can crash in whatever call the process happens to be. */
static bool have_same_gist(const json_t *a, const json_t *b)
{
    const char *own = text_at(a, "symptom");
    const size_t length = strcspn(own, is(a, "outcome", "crash") ? ")" : "");

    return strncmp(own, text_at(b, "symptom"), length + 1) == 0;
}

bool symptoms_are_alike(const json_t *a, const json_t *b)
{
    return have_same_gist(a, b) && is(a, "kind", text_at(b, "kind")) &&
           strcmp(text_at(json_object_get(a, "defect"), "id"),
                  text_at(json_object_get(b, "defect"), "id")) == 0;
}
