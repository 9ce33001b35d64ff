#include "sweep/sweep.h"

#include "results/cell_result.h"
#include "results/document.h"
#include "results/live.h"
#include "results/results_file.h"
#include "run/capacity.h"
#include "run/main_job.h"
#include "suite/campaign.h"
#include "suite/pool.h"
#include "sweep/cell_judge.h"
#include "sweep/cells.h"
#include "util/clock.h"
#include "util/cores.h"
#include "util/number.h"
#include "wire/record.h"

#include <stdlib.h>
#include <sys/resource.h>

enum {
    /* A good part of the cells hang, and need no core while they do. */
    WORKERS_PER_CORE = 4,
    /* PMIx_Finalize waits two seconds for its server. */
    LEAST_PATIENCE = 2500 * MICROS_PER_MILLI,
    PATIENCE_STEP = 500 * MICROS_PER_MILLI,
    /* For a program that goes on making upcalls, and so is never found standing still. */
    PATIENCES_PER_TIMEOUT = 4,
};

struct sweep {
    struct campaign campaign;
    json_t *clean; /* the clean run's document */
    struct cells cells;
    size_t *order;    /* the cells' indexes, as the pool takes them */
    json_t **entries; /* by cell; NULL until it has run */
    uint32_t finished;
    int64_t patience; /* the cells' --after-fault */
    int64_t timeout;  /* and their --timeout */
};

/* Call it in the job's own process. NULL if a signal ended the job. */
static json_t *run_job(const struct sweep *sweep, struct plan *plan, const char *name)
{
    char *logs = xasprintf("%s/%s", sweep->campaign.workspace.logs, name);

    plan->shared.out = logs;
    live_begin_case(name);

    json_t *job = main_job_for_case(plan, logs);

    free(logs);
    if (!is(job, "status", "interrupted"))
        return job;
    json_decref(job);
    return NULL;
}

static json_t *give_up(void *context, size_t index, const char *cause)
{
    (void)context, (void)index;
    return job_that_never_ran(cause);
}

static double children_cpu_seconds(void)
{
    struct rusage used = {0};

    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           to_seconds(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

static json_t *run_clean(void *context, size_t index)
{
    const struct sweep *sweep = context;
    struct plan plan = sweep->campaign.options->plan;

    (void)index;
    plan.job.counts_sources = true;

    json_t *job = run_job(sweep, &plan, CLEAN_RUN);

    json_object_set_new(job, "cpu_seconds", json_real(children_cpu_seconds()));
    return job;
}

static enum pool_course take_clean(void *context, size_t index, json_t *job)
{
    struct sweep *sweep = context;

    (void)index;
    sweep->clean = job;
    return POOL_GOES_ON;
}

/* It changes the plan just as the options in cell_command do. */
static json_t *run_cell(void *context, size_t index)
{
    const struct sweep *sweep = context;
    const struct cell *cell = &sweep->cells.items[sweep->order[index]];
    struct plan plan = sweep->campaign.options->plan;
    struct error error;

    plan.job.after_fault = sweep->patience;
    plan.job.timeout = sweep->timeout;
    /* Stacks take seconds, and are left to the rerun. */
    plan.job.expects_hang = true;
    plan.job.may_die = rank_set_copy(&plan.job.may_die);
    if (cell->victim != NO_VICTIM)
        rank_set_add(&plan.job.may_die, cell->victim);

    json_t *job = rule_list_add(&plan.host.rules, cell->rule, &error)
                      ? run_job(sweep, &plan, cell->name)
                      : job_that_never_ran(error.text);

    rule_list_free(&plan.host.rules);
    rank_set_free(&plan.job.may_die);
    return job;
}

/* `cell` is NULL for the clean run. */
static json_t *cell_command(const struct sweep *sweep, const struct cell *cell)
{
    const struct options *options = sweep->campaign.options;
    struct text text = {0};

    text_add(&text, options->rerun_prefix);
    if (cell) {
        text_add(&text, " --rule ");
        text_add_shell_word(&text, cell->rule);
        if (cell->victim != NO_VICTIM)
            text_printf(&text, " --may-die %u", cell->victim);
        /* A rule on `monitor` would change the default. */
        if (cell->callback == CALLBACK_MONITOR && !options_have(options, "--monitor"))
            text_add(&text, " --monitor " MONITOR_LIBRARY);
        if (!options_have(options, "--after-fault"))
            text_printf(&text, " --after-fault %.1fs", to_seconds(sweep->patience));
        if (!options_have(options, "--timeout"))
            text_printf(&text, " --timeout %.0fs", to_seconds(sweep->timeout));
    }
    text_add(&text, options->rerun_suffix);

    json_t *command = json_command(text_string(&text));

    text_free(&text);
    return command;
}

static enum pool_course take_cell(void *context, size_t index, json_t *job)
{
    struct sweep *sweep = context;
    const struct cell *cell = &sweep->cells.items[sweep->order[index]];
    json_t *entry = must_have(json_pack(
        "{ss ss ss ss so}", "name", cell->name, "callback", callback_name(cell->callback), "fault",
        cell->fault, "occurrence", cell->occurrence, "rerun", cell_command(sweep, cell)));
    json_t *judged = judge_cell(job);

    json_object_update(entry, judged);
    json_decref(judged);
    json_decref(job);
    sweep->entries[sweep->order[index]] = entry;
    live_case(cell->name, ++sweep->finished);
    return live_reader_is_gone() ? POOL_LOST_READER : POOL_GOES_ON;
}

static int64_t round_up(int64_t value, int64_t step)
{
    return (value + step - 1) / step * step;
}

/* A cell that is merely slow must not pass for hung: it may take twice as long as the clean run,
 * and shares the cores with the other workers. */
static void choose_time_limits(struct sweep *sweep, uint32_t workers)
{
    const struct options *options = sweep->campaign.options;
    const double seconds = 2 * real_at(sweep->clean, "seconds") +
                           real_at(sweep->clean, "cpu_seconds") * workers / cores_usable();
    const int64_t patience =
        round_up(LEAST_PATIENCE + (int64_t)(seconds * MICROS_PER_SECOND), PATIENCE_STEP);
    const int64_t given = options->plan.job.after_fault;

    sweep->patience = given ? given : patience;
    sweep->timeout = options_have(options, "--timeout")
                         ? options->plan.job.timeout
                         : round_up(PATIENCES_PER_TIMEOUT * (given > patience ? given : patience),
                                    MICROS_PER_SECOND);
}

/* Those that will hang come first, so that the others run while they wait. */
static void order_cells(struct sweep *sweep)
{
    size_t count = 0;

    sweep->order = xcalloc(sweep->cells.count, sizeof(*sweep->order));
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < sweep->cells.count; i++) {
            if (sweep->cells.items[i].likely_hangs == (pass == 0))
                sweep->order[count++] = i;
        }
    }
}

/* Returns the signal that ended the sweep, or 0. */
static int run_cells(struct sweep *sweep)
{
    const struct options *options = sweep->campaign.options;
    struct fault_trail trail = fault_trail_from_json(json_object_get(sweep->clean, "fault_trail"));

    sweep->cells = cells_plan(&trail, &options->plan);
    fault_trail_free(&trail);
    if (!sweep->cells.count)
        return 0;

    const uint32_t count = (uint32_t)sweep->cells.count;
    const uint32_t wanted = options->workers ? options->workers : WORKERS_PER_CORE * cores_usable();
    const uint32_t workers = capacity_limit_workers(wanted < count ? wanted : count);

    sweep->entries = xcalloc(count, sizeof(json_t *));
    order_cells(sweep);
    choose_time_limits(sweep, workers);

    char *title = xasprintf("faults, %u at a time", workers);

    live_begin_stage(&options->plan, title, count, options->format != TEXT_FORMAT);
    free(title);

    const int signal = pool_run(&(struct pool_work){.end = count,
                                                    .workers = workers,
                                                    .signals = sweep->campaign.signals,
                                                    .run = run_cell,
                                                    .give_up = give_up,
                                                    .finished = take_cell,
                                                    .context = sweep});

    live_end();
    return signal;
}

/* Returns the signal that ended the sweep, or 0. */
static int run_all(struct sweep *sweep)
{
    const struct options *options = sweep->campaign.options;

    live_begin_stage(&options->plan, "clean run", 1, options->format != TEXT_FORMAT);

    const int signal = pool_run(&(struct pool_work){.end = 1,
                                                    .workers = 1,
                                                    .signals = sweep->campaign.signals,
                                                    .run = run_clean,
                                                    .give_up = give_up,
                                                    .finished = take_clean,
                                                    .context = sweep});

    live_end();
    return signal || !is(sweep->clean, "status", "pass") ? signal : run_cells(sweep);
}

static json_t *keys_of(const struct sweep *sweep)
{
    static const char *const of_clean_run[] = {"job", "imitation", "server_pmix", "client_pmix",
                                               "upcalls"};
    json_t *keys = must_have(json_pack("{ss ss s[] s[] sI}", "kind", KIND_SWEEP, "verdict",
                                       "The sweep has not finished.", "faults", "cases", "planned",
                                       (json_int_t)sweep->cells.count));

    for (size_t i = 0; fault_name_at(i); i++)
        json_array_append_new(list_at(keys, "faults"), json_string(fault_name_at(i)));
    for (size_t i = 0; i < COUNT_OF(of_clean_run); i++)
        json_object_set(keys, of_clean_run[i], json_object_get(sweep->clean, of_clean_run[i]));
    if (sweep->clean) {
        json_t *entry = judge_clean_run(sweep->clean);

        put_at(entry, "name", json_string(CLEAN_RUN));
        put_at(entry, "rerun", cell_command(sweep, NULL));
        put_at(keys, "clean_run", entry);
    }
    if (sweep->cells.count)
        put_at(keys, "limits",
               json_pack("{sf sf}", "after_fault", to_seconds(sweep->patience), "timeout",
                         to_seconds(sweep->timeout)));
    for (size_t i = 0; i < sweep->cells.count; i++)
        json_array_append(list_at(keys, "cases"), sweep->entries[i]);
    return keys;
}

/* Words the verdict, and returns the exit code. */
static int conclude(const struct sweep *sweep, const json_t *cells, int signal,
                    struct text *verdict)
{
    const size_t total = json_array_size(cells);
    const size_t fired = total - count_cells(cells, CELL_NOT_FIRED);
    const size_t crashes = count_cells(cells, CELL_PROGRAM_CRASHED);
    const size_t hangs = count_cells(cells, CELL_HUNG_AFTER_ERROR);
    const size_t unjudged = count_cells(cells, CELL_UNJUDGED);

    if (signal) {
        text_printf(verdict, "The sweep was interrupted after %zu of %zu faults.", total,
                    sweep->cells.count);
        return EXIT_SIGNAL_BASE + signal;
    }
    if (!is(sweep->clean, "status", "pass")) {
        text_add(verdict, "The clean run did not pass, so no fault was tried.");
        return sweep->clean ? (int)number_at(sweep->clean, "exit_code") : EXIT_HARNESS;
    }
    if (crashes || hangs) {
        text_printf(verdict,
                    "Of %zu faults, the program crashed under %zu, and hung after it was told of "
                    "an error under %zu.",
                    fired, crashes, hangs);
        return EXIT_TEST_FAILED;
    }
    if (unjudged || total < sweep->cells.count) {
        text_printf(verdict, "The harness could not judge %zu of %zu faults.",
                    unjudged + sweep->cells.count - total, sweep->cells.count);
        return EXIT_HARNESS;
    }
    if (!fired) {
        text_add(verdict, "No fault fired, so nothing was tested.");
        return EXIT_ALL_SKIPPED;
    }
    text_printf(verdict,
                "Under %zu faults, the program never crashed, nor hung after it was told of an "
                "error.",
                fired);
    return EXIT_AS_EXPECTED;
}

static int run_and_report(struct sweep *sweep)
{
    const int signal = run_all(sweep);
    json_t *keys = keys_of(sweep);
    struct text verdict = {0};
    const int code = conclude(sweep, json_object_get(keys, "cases"), signal, &verdict);

    put_at(keys, "verdict", json_string(text_string(&verdict)));
    text_free(&verdict);
    return campaign_report(&sweep->campaign, keys, code);
}

int command_sweep(struct options *options)
{
    struct sweep sweep = {.campaign = {.options = options}};
    struct error error;

    if (!options_have(options, "-e")) {
        live_error("'harness sweep' needs a program; name it with -e");
        return EXIT_USAGE;
    }
    if (!capacity_allows_job(&options->plan, &error)) {
        live_error("%s", error.text);
        return EXIT_HARNESS;
    }

    int code = campaign_open(&sweep.campaign, keys_of(&sweep));

    if (code == EXIT_AS_EXPECTED && !workspace_add_scratch(&sweep.campaign.workspace, &error)) {
        live_error("%s", error.text);
        code = EXIT_HARNESS;
    }
    if (code == EXIT_AS_EXPECTED)
        code = run_and_report(&sweep);
    for (size_t i = 0; i < sweep.cells.count; i++)
        json_decref(sweep.entries[i]);
    free(sweep.entries);
    free(sweep.order);
    cells_free(&sweep.cells);
    json_decref(sweep.clean);
    campaign_close(&sweep.campaign);
    return code;
}
