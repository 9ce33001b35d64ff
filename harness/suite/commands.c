#include "suite/commands.h"

#include "control/capacity.h"
#include "control/library_choice.h"
#include "control/workspace.h"
#include "launcher/fit.h"
#include "report/live.h"
#include "report/record.h"
#include "report/results_file.h"
#include "report/summary.h"
#include "suite/case_run.h"
#include "suite/pool.h"
#include "suite/run_record.h"
#include "util/clock.h"
#include "util/loop.h"
#include "util/number.h"

#include <sched.h>
#include <unistd.h>

/* A run that is killed outright loses no more than this. */
enum { SAVE_INTERVAL = 2 * MICROS_PER_SECOND };

struct runner {
    const struct run_order *order;
    struct workspace workspace;
    struct suite_run run;
    uint32_t finished;
    int64_t next_save;
};

static json_t *run_case(void *context, const struct suite_case *suite_case)
{
    const struct runner *runner = context;
    char *logs = xasprintf("%s/%s", runner->workspace.logs, suite_case->name);
    json_t *entry = case_run(suite_case, runner->order->options, logs,
                             number_at(runner->order->time_limits, suite_case->name));

    free(logs);
    return entry;
}

static bool save(struct runner *runner, const json_t *record)
{
    const int64_t start = clock_micros();
    struct error error;
    const bool saved = results_file_write(runner->workspace.results, record, &error);

    /* However large the record grows, saving it takes a small part of the time. */
    runner->next_save = clock_micros() + SAVE_INTERVAL + 200 * (clock_micros() - start);
    if (!saved)
        live_error("%s", error.text);
    return saved;
}

static bool save_progress(struct runner *runner)
{
    json_t *record = run_record(&runner->run);
    const bool saved = save(runner, record);

    json_decref(record);
    return saved;
}

static bool take_entry(void *context, size_t index, json_t *entry)
{
    struct runner *runner = context;
    struct text text = {0};

    text_add(&text, runner->order->options->rerun_prefix);
    text_add(&text, " ");
    text_add_shell_word(&text, runner->run.selection->cases[index]->selector);
    json_object_set_new(entry, "rerun", json_text(text_string(&text)));
    text_free(&text);
    runner->run.entries[index] = entry;
    text_add_case_line(&text, entry);
    live_case(text_string(&text), ++runner->finished);
    text_free(&text);
    if (clock_micros() >= runner->next_save)
        save_progress(runner);
    return !live_reader_is_gone();
}

uint32_t worker_count(const struct options *options)
{
    cpu_set_t usable;

    if (options->workers)
        return options->workers;

    const long cores = sched_getaffinity(0, sizeof(usable), &usable) == 0
                           ? CPU_COUNT(&usable)
                           : sysconf(_SC_NPROCESSORS_ONLN);

    /* A case spends much of its time waiting, so one a core would leave the cores idle. */
    return 2 * (uint32_t)cores;
}

static json_t *run_and_save(struct runner *runner, int *code)
{
    const struct run_order *order = runner->order;
    const struct options *options = order->options;
    const uint32_t cases = (uint32_t)order->selection->count;
    const uint32_t workers = capacity_limit_workers(worker_count(options));
    const bool is_silent = options->format != FORMAT_TEXT;
    const struct pool_work work = {.selection = order->selection,
                                   .workers = workers < cases ? workers : cases,
                                   .signals = order->signals,
                                   .run = run_case,
                                   .finished = take_entry,
                                   .context = runner};
    const bool can_start = !options->plan.launcher.command || fit_try_launcher(&runner->run);

    if (order->stage)
        live_begin_stage(&options->plan, order->stage, cases, is_silent);
    else
        live_begin_suites(&options->plan, cases, work.workers, is_silent);
    if (can_start)
        runner->run.signal = pool_run(&work);
    runner->run.is_final = true;
    live_end();

    json_t *record = run_record(&runner->run);

    *code = (int)number_at(record, "exit_code");
    if (!save(runner, record) && *code != EXIT_TEST_FAILED)
        *code = EXIT_HARNESS;
    return record;
}

json_t *run_cases(const struct run_order *order, int *code)
{
    const struct selection *selection = order->selection;
    const struct plan *plan = &order->options->plan;
    struct runner runner = {.order = order,
                            .run = {.plan = plan,
                                    .selection = selection,
                                    .entries = xcalloc(selection->count, sizeof(json_t *)),
                                    .start = clock_micros()}};
    struct error error;
    json_t *record = NULL;

    *code = (int)workspace_open_for_suites(&runner.workspace, plan->out, &error);
    if (*code == EXIT_AS_EXPECTED && !workspace_add_scratch(&runner.workspace, &error))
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
            record = run_and_save(&runner, code);
        else
            *code = EXIT_HARNESS;
    }
    for (size_t i = 0; i < selection->count; i++)
        json_decref(runner.run.entries[i]);
    free(runner.run.entries);
    words_free(&runner.run.warnings);
    workspace_close(&runner.workspace);
    return record;
}

static int run_selection(const struct options *options, const struct selection *selection)
{
    struct error error;
    const struct run_order order = {
        .options = options, .selection = selection, .signals = signals_open_ending(&error)};
    int code = EXIT_HARNESS;

    if (order.signals < 0) {
        live_error("%s", error.text);
        return code;
    }

    json_t *record = run_cases(&order, &code);

    if (record && options->format == FORMAT_TEXT)
        summary_print(stdout, record,
                      options->plan.verbosity == VERBOSITY_QUIET ? SUMMARY_QUIET : SUMMARY_RECAP);
    else if (record)
        report_print(stdout, record, options->format);
    json_decref(record);
    return code;
}

int command_run(struct options *options)
{
    struct plan *plan = &options->plan;
    struct selection selection;
    struct error error;
    int code = EXIT_USAGE;

    if (selection_make(&selection, &options->operands, &plan->requirements, &error) &&
        library_choice_identify(&plan->server_library, plan->node_program, &error))
        code = run_selection(options, &selection);
    else
        live_error("%s", error.text);
    selection_free(&selection);
    return code;
}

int command_list(const struct options *options)
{
    struct selection selection;
    struct error error;
    const bool valid =
        selection_make(&selection, &options->operands, &options->plan.requirements, &error);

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
        text_free(&notes);
    }
    selection_free(&selection);
    return valid ? EXIT_AS_EXPECTED : EXIT_USAGE;
}
