#include "suite/commands.h"

#include "control/library_choice.h"
#include "control/workspace.h"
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
    const struct options *options;
    struct workspace workspace;
    struct suite_run run;
    uint32_t finished;
    int64_t next_save;
};

static json_t *run_case(void *context, const struct suite_case *suite_case)
{
    const struct runner *runner = context;
    char *logs = xasprintf("%s/%s", runner->workspace.logs, suite_case->name);
    json_t *entry = case_run(suite_case, runner->options, logs);

    free(logs);
    return entry;
}

static bool save(struct runner *runner, const json_t *record)
{
    const int64_t start = clock_micros();
    struct error error;
    const bool saved = results_file_write(runner->workspace.results, record, &error);

    /* However large the record grows, saving it takes a small part of the time. */
    runner->next_save = clock_micros() + SAVE_INTERVAL + 20 * (clock_micros() - start);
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

    text_add(&text, runner->options->rerun_prefix);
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

static uint32_t worker_count(const struct options *options, size_t cases)
{
    cpu_set_t usable;
    uint32_t count = options->workers;

    if (!count)
        count = sched_getaffinity(0, sizeof(usable), &usable) == 0
                    ? (uint32_t)CPU_COUNT(&usable)
                    : (uint32_t)sysconf(_SC_NPROCESSORS_ONLN);
    return count < cases ? count : (uint32_t)cases;
}

static int run_and_report(struct runner *runner, int signals)
{
    const struct options *options = runner->options;
    const struct selection *selection = runner->run.selection;
    const struct pool_work work = {.selection = selection,
                                   .workers = worker_count(options, selection->count),
                                   .signals = signals,
                                   .run = run_case,
                                   .finished = take_entry,
                                   .context = runner};

    live_begin_suites(&options->plan, (uint32_t)selection->count, work.workers,
                      options->format != FORMAT_TEXT);
    runner->run.signal = pool_run(&work);
    runner->run.is_final = true;
    live_end();

    json_t *record = run_record(&runner->run);
    const int code = (int)number_at(record, "exit_code");
    const bool saved = save(runner, record);

    if (options->format == FORMAT_TEXT)
        summary_print(stdout, record,
                      options->plan.verbosity == VERBOSITY_QUIET ? SUMMARY_QUIET : SUMMARY_RECAP);
    else
        report_print(stdout, record, options->format);
    json_decref(record);
    return saved || code == EXIT_TEST_FAILED ? code : EXIT_HARNESS;
}

static int run_selection(const struct options *options, const struct selection *selection)
{
    struct runner runner = {.options = options,
                            .run = {.plan = &options->plan,
                                    .selection = selection,
                                    .entries = xcalloc(selection->count, sizeof(json_t *)),
                                    .start = clock_micros()}};
    struct error error;
    const int signals = signals_open_ending(&error);
    int code = signals < 0
                   ? EXIT_HARNESS
                   : (int)workspace_open_for_suites(&runner.workspace, options->plan.out, &error);

    if (code != EXIT_AS_EXPECTED) {
        live_error("%s", error.text);
    } else {
        char *moved = workspace_describe_move(&runner.workspace);

        if (moved)
            words_add(&runner.run.warnings, moved);
        free(moved);
        runner.run.logs = runner.workspace.logs;
        code = save_progress(&runner) ? run_and_report(&runner, signals) : EXIT_HARNESS;
    }
    for (size_t i = 0; i < selection->count; i++)
        json_decref(runner.run.entries[i]);
    free(runner.run.entries);
    words_free(&runner.run.warnings);
    workspace_close(&runner.workspace);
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
