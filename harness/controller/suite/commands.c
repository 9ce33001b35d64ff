#include "suite/commands.h"

#include "launcher/host_trace.h"
#include "plan/library_choice.h"
#include "plan/memcheck.h"
#include "report/summary.h"
#include "results/document.h"
#include "results/live.h"
#include "results/results_file.h"
#include "results/workspace.h"
#include "run/capacity.h"
#include "suite/case_judge.h"
#include "suite/case_run.h"
#include "suite/pool.h"
#include "suite/run_document.h"
#include "suite/trial.h"
#include "util/clock.h"
#include "util/cores.h"
#include "util/files.h"
#include "util/loop.h"
#include "util/number.h"
#include "util/skip_cause.h"

#include <string.h>
#include <unistd.h>

/* A run that is killed outright loses only the results since the last save. */
enum { SAVE_INTERVAL = 2 * MICROS_PER_SECOND };

struct runner {
    const struct run_request *request;
    struct workspace workspace;
    struct host_trace trace;
    struct suite_run run;
    uint32_t finished;
    int64_t next_save;
    char *no_start; /* the reason, once the start case has failed; or NULL */
};

static json_t *run_case(void *context, size_t index)
{
    const struct runner *runner = context;
    const struct suite_case *suite_case = runner->run.selection->cases[index];
    char *logs = xasprintf("%s/%s", runner->workspace.logs, suite_case->name);
    json_t *entry = case_run(suite_case, runner->request->options, logs,
                             number_at(runner->request->time_limits, suite_case->name));

    free(logs);
    return entry;
}

/* A user's own cases still run: they may have a setting that helps. */
static json_t *excuse_case(void *context, size_t index)
{
    const struct runner *runner = context;
    const struct suite_case *suite_case = runner->run.selection->cases[index];

    return runner->no_start && suite_case->is_bundled
               ? case_entry(suite_case, OUTCOME_SKIP, runner->no_start)
               : NULL;
}

static json_t *give_up_case(void *context, size_t index, const char *cause)
{
    const struct runner *runner = context;

    return case_entry(runner->run.selection->cases[index], OUTCOME_ERROR, cause);
}

static bool save(struct runner *runner, const json_t *document)
{
    const int64_t start = clock_micros();
    struct error error;
    const bool saved = results_file_write(runner->workspace.results, document, &error);

    /* However large the document grows, saving it takes a small part of the time. */
    runner->next_save = clock_micros() + SAVE_INTERVAL + 200 * (clock_micros() - start);
    if (!saved)
        live_error("%s", error.text);
    return saved;
}

static bool save_progress(struct runner *runner)
{
    json_t *document = run_document(&runner->run);
    const bool saved = save(runner, document);

    json_decref(document);
    return saved;
}

static bool has_enough(const struct shared_plan *shared, const json_t *entry)
{
    return shared->fails_fast && !json_object_get(entry, "cannot_judge") &&
           (case_has_failed(entry) || (shared->strict && is(entry, "verdict", "xpass")));
}

static enum pool_course take_entry(void *context, size_t index, json_t *entry)
{
    struct runner *runner = context;
    struct text text = {0};

    text_add(&text, runner->request->options->rerun_prefix);
    text_add(&text, " ");
    text_add_shell_word(&text, runner->run.selection->cases[index]->selector);
    if (*runner->run.selection->cases[index]->selector)
        json_object_set_new(entry, "rerun", json_command(text_string(&text)));
    text_free(&text);
    runner->run.entries[index] = entry;
    text_add_case_line(&text, entry);
    live_case(text_string(&text), ++runner->finished);
    text_free(&text);
    if (clock_micros() >= runner->next_save)
        save_progress(runner);
    if (live_reader_is_gone())
        return POOL_LOST_READER;
    return has_enough(&runner->run.plan->shared, entry) ? POOL_HAS_ENOUGH : POOL_GOES_ON;
}

static void size_pool(struct pool_work *work, const struct options *options, uint32_t cases)
{
    /* A case spends much of its time waiting, so one worker for each core would leave the cores
     * idle. Spares fill the gaps while several cases stall or hang. The cores here say nothing of
     * what a cluster's nodes and its controller should bear. */
    enum { WORKERS_PER_CORE = 2, SPARES = 6, LAUNCHED_WORKERS = 4 };

    const bool is_launched = options->plan.shared.launcher.command != NULL;
    const uint32_t usual = is_launched ? LAUNCHED_WORKERS : WORKERS_PER_CORE * cores_usable();
    const uint32_t steady = options->workers ? options->workers : usual;
    const uint32_t allowed =
        capacity_limit_workers(options->workers || is_launched ? steady : steady + SPARES);

    work->workers = allowed < cases ? allowed : cases;
    work->spares = work->workers > steady ? work->workers - steady : 0;
    work->idle_time = cores_idle_time;
}

/* Under an imitated host, the start case runs first and alone. If it fails, every other would fail
 * in the same way. Returns the signal that ended the run, or 0. */
static int run_pool(struct runner *runner, struct pool_work work)
{
    const struct selection *selection = runner->run.selection;
    const struct shared_plan *shared = &runner->run.plan->shared;

    if (runner->run.plan->host.imitation.file && !runner->request->is_repeat && selection->count &&
        strcmp(selection->cases[0]->name, START_CASE) == 0) {
        work.end = 1;

        const int ending = pool_run(&work);
        const json_t *start = runner->run.entries[0];

        if (ending || has_enough(shared, start))
            return ending;
        if (!is(start, "outcome", "pass") && !json_object_get(start, "cannot_judge")) {
            runner->no_start = xasprintf(NO_START_REASON "%s; see " START_CASE,
                                         text_at(json_object_get(start, "imitation"), "title"));
            words_add(&runner->run.warnings, runner->no_start);
        }
        work.first = 1;
    }
    work.end = selection->count;
    return pool_run(&work);
}

static json_t *run_and_save(struct runner *runner, int *code)
{
    const struct run_request *request = runner->request;
    const struct options *options = request->options;
    const uint32_t cases = (uint32_t)request->selection->count;
    const bool is_silent = options->format != TEXT_FORMAT;
    struct pool_work work = {.signals = request->signals,
                             .excuse = excuse_case,
                             .run = run_case,
                             .give_up = give_up_case,
                             .finished = take_entry,
                             .context = runner};
    /* The trial completes the plan, before any case reads it. */
    struct launcher *launcher = (struct launcher *)&options->plan.shared.launcher;
    const bool can_start = !launcher->command || trial_of_launcher(&runner->run, launcher);

    size_pool(&work, options, cases);
    for (uint32_t i = 0; i < cases; i++)
        memcheck_read_symbols(&options->plan.shared, request->selection->cases[i]->program);
    if (request->stage)
        live_begin_stage(&options->plan, request->stage, cases, is_silent);
    else
        live_begin_suites(&options->plan, cases, work.workers - work.spares, is_silent);
    if (can_start)
        runner->run.signal = run_pool(runner, work);
    runner->run.is_final = true;
    live_end();
    runner->run.lacks_trace =
        !host_trace_end(&runner->trace, runner->workspace.results, false, &runner->run.warnings);

    json_t *document = run_document(&runner->run);

    *code = (int)number_at(document, "exit_code");
    if (!save(runner, document) && *code != EXIT_TEST_FAILED)
        *code = EXIT_HARNESS;
    return document;
}

json_t *run_cases(const struct run_request *request, int *code)
{
    const struct selection *selection = request->selection;
    const struct plan *plan = &request->options->plan;
    struct runner runner = {.request = request,
                            .run = {.plan = plan,
                                    .selection = selection,
                                    .entries = xcalloc(selection->count, sizeof(json_t *)),
                                    .start = clock_micros()}};
    struct error error;
    json_t *document = NULL;

    *code = (int)workspace_open_for_suites(&runner.workspace, plan->shared.out, &error);
    if (*code == EXIT_AS_EXPECTED && !workspace_add_scratch(&runner.workspace, &error))
        *code = EXIT_HARNESS;
    if (*code == EXIT_AS_EXPECTED &&
        !host_trace_begin(&runner.trace, plan, runner.workspace.scratch, &error))
        *code = EXIT_HARNESS;
    if (*code != EXIT_AS_EXPECTED) {
        live_error("%s", error.text);
    } else {
        char *moved = workspace_describe_move(&runner.workspace);

        if (moved)
            words_add(&runner.run.warnings, moved);
        free(moved);
        runner.run.logs = runner.workspace.logs;
        if (save_progress(&runner))
            document = run_and_save(&runner, code);
        else
            *code = EXIT_HARNESS;
    }
    for (size_t i = 0; i < selection->count; i++)
        json_decref(runner.run.entries[i]);
    free(runner.run.entries);
    free(runner.no_start);
    words_free(&runner.run.warnings);
    workspace_close(&runner.workspace);
    return document;
}

static int run_selection(const struct options *options, const struct selection *selection)
{
    struct error error;
    const struct run_request request = {
        .options = options, .selection = selection, .signals = signals_open_ending(&error)};
    int code = EXIT_HARNESS;

    if (request.signals < 0) {
        live_error("%s", error.text);
        return code;
    }

    json_t *document = run_cases(&request, &code);

    if (document && options->format == TEXT_FORMAT)
        summary_print(stdout, document,
                      options->plan.shared.verbosity == VERBOSITY_QUIET ? SUMMARY_QUIET
                                                                        : SUMMARY_RECAP);
    else if (document)
        format_print(options->format, stdout, document);
    json_decref(document);
    return code;
}

int command_run(struct options *options)
{
    struct plan *plan = &options->plan;
    struct selection selection;
    struct error error;
    int code = EXIT_USAGE;

    if (selection_make(&selection, &options->operands, plan, &error) &&
        library_choice_identify(&plan->shared.server_library, plan->shared.node_program, &error))
        code = run_selection(options, &selection);
    else
        live_error("%s", error.text);
    selection_free(&selection);
    return code;
}

int command_list(struct options *options)
{
    const bool shows_checks = options->plan.shared.verbosity == VERBOSITY_OUTPUT;
    struct selection selection;
    struct error error;
    const bool valid = selection_make(&selection, &options->operands, &options->plan, &error);

    if (!valid)
        live_error("%s", error.text);
    for (size_t i = 0; valid && i < selection.count; i++) {
        const struct suite_case *listed = selection.cases[i];
        struct text notes = {0};

        for (size_t r = 0; listed->is_scored && r < listed->requirements.count; r++)
            text_printf(&notes, " %s", listed->requirements.items[r]);
        if (listed->about)
            text_printf(&notes, " (%s)", listed->about);
        live_line("%-*s%s", notes.length ? 44 : 0, listed->name, text_string(&notes));
        for (size_t c = 0; shows_checks && c < listed->checks.count; c++)
            live_line("    %s/%s", base_name(listed->program), listed->checks.items[c]);
        text_free(&notes);
    }
    selection_free(&selection);
    return valid ? EXIT_AS_EXPECTED : EXIT_USAGE;
}
