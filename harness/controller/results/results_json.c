/* The contents of results.json. */
#include "abi/layout.h"
#include "results/conformance.h"
#include "results/document.h"
#include "results/measurements_json.h"
#include "results/results_file.h"
#include "results/verdict.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

json_t *json_text(const char *bytes)
{
    struct text clean = {0};

    if (!bytes)
        return json_null();
    text_add_printable(&clean, bytes, strlen(bytes));

    json_t *string = json_string(text_string(&clean));

    text_free(&clean);
    return string;
}

json_t *json_command(const char *command)
{
    char *line = shell_line(command);
    json_t *string = json_string(line);

    free(line);
    return string;
}

json_t *json_texts(char *const *items, size_t count)
{
    json_t *array = json_array();

    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_text(items[i]));
    return array;
}

/* `text` is empty or ends with a newline. */
static json_t *json_lines(const char *text)
{
    struct words lines = words_split(text, '\n');
    json_t *array = json_texts(lines.items, lines.count - 1);

    words_free(&lines);
    return array;
}

static json_t *json_optional_text(const char *text)
{
    return text && *text ? json_text(text) : NULL;
}

static json_t *json_optional_number(uint32_t number, uint32_t none)
{
    return number == none ? NULL : json_integer(number);
}

static json_t *json_library(const struct library *library)
{
    return json_pack("{so so}", "version", json_text(library->version), "path",
                     json_text(library->path));
}

static json_t *json_launcher(const struct launcher *launcher)
{
    return json_pack("{so so so so}", "name", json_text(launcher->name), "version",
                     json_text(launcher->version), "path", json_text(launcher->path), "command",
                     json_text(launcher->command));
}

static json_t *json_job(const struct plan *plan)
{
    json_t *per_node = json_array();

    for (uint32_t node = 0; node < plan->job.placement.nodes; node++)
        json_array_append_new(per_node, json_integer(placement_count(&plan->job.placement, node)));
    return json_pack("{so so sI sI so}", "program", json_text(plan->job.program), "arguments",
                     json_texts(plan->job.argv.items + 1, plan->job.argv.count - 1), "ranks",
                     (json_int_t)plan->job.placement.size, "nodes",
                     (json_int_t)plan->job.placement.nodes, "ranks_per_node", per_node);
}

void document_put_upcalls(json_t *document, const uint64_t counts[CALLBACK_COUNT],
                          const struct layout *layout)
{
    json_t *upcalls = json_object();
    json_t *never_called = json_array();
    json_t *no_slot = json_array();

    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        const char *name = callback_name(callback);

        put_at(upcalls, name, json_integer((json_int_t)counts[callback]));
        if (callback_has(callback, TRAIT_NEVER_CALLED) && !counts[callback])
            json_array_append_new(never_called, json_string(name));
        if (layout_slot(layout, callback) == NO_SLOT)
            json_array_append_new(no_slot, json_string(name));
    }
    put_at(document, "upcalls", upcalls);
    put_at(document, "never_called", never_called);
    put_at(document, "no_slot", no_slot);
}

static json_t *json_rules(const struct results *results)
{
    json_t *rules = json_array();

    for (uint32_t i = 0; i < results->plan->host.rules.count; i++)
        json_array_append_new(rules, json_pack("{so sI}", "rule",
                                               json_text(results->plan->host.rules.rules[i].text),
                                               "fired", (json_int_t)results->rule_firings[i]));
    return rules;
}

static json_t *json_failure(const struct kept_failure *kept)
{
    json_t *ranks = json_array();
    json_t *logs = json_array();

    for (uint32_t i = 0; i < kept->ranks.count; i++)
        json_array_append_new(ranks, json_integer(kept->ranks.ranks[i]));
    for (size_t i = 0; i < kept->quotes.count; i++)
        json_array_append_new(logs, json_pack("{ss so}", "source", kept->quote_sources.items[i],
                                              "lines", json_lines(kept->quotes.items[i])));
    return json_pack(
        "{ss so* so* so* so* so so so* so* so* so so so* so*}", "outcome",
        outcome_name(kept->outcome), "cycle", json_optional_number(kept->cycle, 0), "spawned_job",
        json_optional_number(kept->spawned_job, 0), "rank",
        json_optional_number(kept->rank, NOBODY), "node", json_optional_number(kept->node, NOBODY),
        "ranks", ranks, "message", json_text(kept->message), "location",
        json_optional_text(kept->location), "expected", json_optional_text(kept->expected),
        "actual", json_optional_text(kept->actual), "detail", json_lines(kept->detail), "log_tails",
        logs, "known_defect", kept->defect ? json_text(kept->defect->id) : NULL, "rule",
        json_optional_text(kept->rule));
}

static json_t *json_words(const struct words *words)
{
    return json_texts(words->items, words->count);
}

json_t *json_defect(const struct defect *defect)
{
    if (!defect)
        return NULL;
    return json_pack("{so so so sb ss* ss* so so so*}", "id", json_text(defect->id), "summary",
                     json_text(defect->summary), "evidence", json_text(defect->evidence),
                     "intermittent", defect->is_intermittent, "severity",
                     severity_name(defect->severity), "kind", defect_kind_name(defect->kind),
                     "fixed_by", json_words(&defect->fixed_by), "upstream",
                     json_words(&defect->upstream), "unrelated_to",
                     defect->unrelated_to.count ? json_words(&defect->unrelated_to) : NULL);
}

static json_t *json_case(const struct results *results, const struct test_case *test_case,
                         struct case_judgement judgement)
{
    json_t *failures = json_array();

    for (size_t i = 0; i < results->failure_count; i++) {
        if (results->failures[i].test_case == test_case)
            json_array_append_new(failures, json_failure(&results->failures[i]));
    }
    return json_pack("{so ss ss so sf so* so* so}", "name", json_text(test_case->name), "outcome",
                     outcome_name(judgement.outcome), "verdict", verdict_name(judgement),
                     "requirements", json_words(&test_case->requirements), "seconds",
                     test_case->seconds, "reason",
                     judgement.outcome == OUTCOME_SKIP ? json_text(test_case->skip_reason) : NULL,
                     "known_defect", json_defect(judgement.defect), "failures", failures);
}

static json_t *json_cases(const struct results *results)
{
    json_t *cases = json_array();

    for (size_t i = 0; i < results->case_count; i++) {
        const struct case_judgement judgement = judge_case(results, results->cases[i]);

        if (judgement.verdict != VERDICT_NONE)
            json_array_append_new(cases, json_case(results, results->cases[i], judgement));
    }
    return cases;
}

static json_t *json_ranks(const struct results *results)
{
    static const char *const states[] = {[RANK_NOT_STARTED] = "not started",
                                         [RANK_RUNNING] = "running",
                                         [RANK_COMPLETED] = "completed",
                                         [RANK_FAILED] = "failed"};
    const struct placement *placement = &results->plan->job.placement;
    json_t *ranks = json_array();

    for (uint32_t rank = 0; rank < placement->size; rank++)
        json_array_append_new(ranks,
                              json_pack("{sI sI ss so*}", "rank", (json_int_t)rank, "node",
                                        (json_int_t)placement_node_of(placement, rank), "state",
                                        states[results->ranks[rank].state], "ending",
                                        json_optional_text(results->ranks[rank].ending)));
    return ranks;
}

static json_t *json_violations(const struct violations *violations)
{
    json_t *list = violations->count ? json_array() : NULL;

    for (const struct violation *own = violations->items;
         own < violations->items + violations->count; own++)
        json_array_append_new(
            list, json_pack("{sI sI sb so ss so so si so}", "step", (json_int_t)own->index, "actor",
                            (json_int_t)own->actor, "is_final", own->is_final, "symptom",
                            json_text(own->symptom), "words", own->words, "expected",
                            json_text(own->expected), "observed", json_text(own->observed),
                            "status", own->status, "detail", json_text(own->detail)));
    return list;
}

static const char *status_of(int exit_code)
{
    switch (exit_code) {
    case STILL_RUNNING:
        return "running";
    case EXIT_AS_EXPECTED:
        return "pass";
    case EXIT_TEST_FAILED:
        return "fail";
    case EXIT_ALL_SKIPPED:
        return "skip";
    default:
        return exit_code > EXIT_SIGNAL_BASE ? "interrupted" : "error";
    }
}

static json_t *json_imitation(const struct plan *plan)
{
    const struct imitation *imitation = &plan->host.imitation;
    const struct profile_file *file = imitation->file;
    const uint32_t release = imitation_release(imitation, plan->shared.server_library.version);
    char *number = release ? profile_file_release_text(file, release) : NULL;
    char *title = xasprintf("%s%s%s", file->name, number ? " " : "", number ? number : "");
    json_t *object =
        json_pack("{so so so so so}", "title", json_text(title), "name", json_text(file->name),
                  "release", json_text(number), "file", json_text(file->path), "sources",
                  json_texts(file->sources.items, file->sources.count));

    free(title);
    free(number);
    return object;
}

/* Every document of one command has the time of its first. */
static json_t *json_date(void)
{
    static char date[32];

    if (!*date)
        strftime(date, sizeof(date), "%FT%TZ", gmtime(&(time_t){time(NULL)}));
    return json_string(date);
}

static json_t *json_machine(void)
{
    struct utsname machine;

    uname(&machine);

    char *system = xasprintf("%s %s %s", machine.sysname, machine.release, machine.machine);
    json_t *object =
        json_pack("{so so}", "name", json_text(machine.nodename), "system", json_text(system));

    free(system);
    return object;
}

json_t *document_start(const struct plan *plan, int exit_code)
{
    return must_have(json_pack(
        "{si s{ss ss} ss so so so so sI sb sb so* so* so*}", "format", RESULTS_FORMAT, "tool",
        "name", PACKAGE_NAME, "version", PACKAGE_VERSION, "status", status_of(exit_code),
        "exit_code", exit_code == STILL_RUNNING ? json_null() : json_integer(exit_code), "command",
        json_command(plan->shared.command), "date", json_date(), "machine", json_machine(), "seed",
        (json_int_t)plan->shared.seed, "strict", plan->shared.strict, "laws",
        !plan->shared.launcher.command, "memcheck", plan->shared.checks_memory ? json_true() : NULL,
        "launcher", plan->shared.launcher.command ? json_launcher(&plan->shared.launcher) : NULL,
        "imitation", plan->host.imitation.file ? json_imitation(plan) : NULL));
}

json_t *results_to_json(const struct results *results, const char *logs)
{
    const struct plan *plan = results->plan;
    json_t *document =
        document_start(plan, results->is_final ? results_exit_code(results) : STILL_RUNNING);
    json_t *cases = json_cases(results);

    put_at(document, "server_pmix", json_library(&results->server));
    put_at(document, "client_pmix", json_library(&results->client));
    put_at(document, "job", json_job(plan));
    put_at(document, "cycles",
           json_pack("{sI sI sI sI}", "requested", (json_int_t)plan->job.cycles, "run",
                     (json_int_t)results->cycles_run, "passed", (json_int_t)results->cycles_passed,
                     "empty", (json_int_t)results->cycles_empty));
    put_at(document, "seconds", json_real(results->seconds));
    document_put_upcalls(document, results->upcalls, &results->layout);
    put_at(document, "rules", json_rules(results));
    put_at(document, "warnings", json_words(&results->warnings));
    put_at(document, "library_errors", json_words(&results->library_errors));
    put_at(document, "logs", json_text(logs));
    put_at(document, "cases", cases);
    put_at(document, "requirements", conformance_rows(&plan->shared.requirements, cases, false));
    put_at(document, "ranks", json_ranks(results));
    document_put_measurements(document, results);
    json_object_set_new(document, "fault_trail", fault_trail_to_json(&results->trail));
    json_object_set_new(document, "violations", json_violations(&results->violations));
    return document;
}
