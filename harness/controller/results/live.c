#include "results/live.h"

#include "util/clock.h"
#include "util/number.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, DEFAULT_COLUMNS = 80 };

#define ERASE_LINE "\r\033[K"

static struct {
    enum verbosity verbosity;
    bool uses_bar;
    bool uses_stderr;
    bool hides_cases;
    bool is_simptest;
    const char *case_name;
    uint32_t case_count;
    struct text bar; /* what is on the screen, if anything */
    int64_t start;
    bool reader_is_gone;
} live;

static void flush(void)
{
    if (fflush(stdout) != 0 && errno == EPIPE)
        live.reader_is_gone = true;
}

/* Never wider than the terminal: a wrapped line cannot be erased. */
static void draw_bar(void)
{
    struct winsize window = {0};
    const int columns = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col
                            ? window.ws_col
                            : DEFAULT_COLUMNS;

    if (live.bar.length)
        printf(ERASE_LINE "%.*s", columns - 1, live.bar.data);
    flush();
}

static void update_bar(uint32_t done, uint32_t total)
{
    const uint64_t filled = (uint64_t)done * BAR_WIDTH / total;
    const double elapsed = to_seconds(clock_micros() - live.start);

    text_free(&live.bar);
    text_add(&live.bar, "[");
    for (uint64_t cell = 0; cell < BAR_WIDTH; cell++)
        text_add(&live.bar, cell < filled ? "=" : " ");
    text_printf(&live.bar, "] %u/%u %s", done, total, live.case_count ? "cases" : "cycles");
    if (done)
        text_printf(&live.bar, ", %.0fs left", elapsed / done * (total - done));
    draw_bar();
}

/* Formats the line, and makes it safe to show. */
static char *printable(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

static char *printable(const char *format, va_list arguments)
{
    struct text raw = {0};
    struct text clean = {0};

    text_vprintf(&raw, format, arguments);
    text_add_printable(&clean, text_string(&raw), raw.length);
    text_free(&raw);
    return text_take(&clean);
}

void live_line(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    char *line = printable(format, arguments);

    va_end(arguments);
    fprintf(live.uses_stderr ? stderr : stdout, "%s%s%s%s\n", live.bar.length ? ERASE_LINE : "",
            live.case_name ? live.case_name : "", live.case_name ? ": " : "", line);
    draw_bar();
    free(line);
}

void live_error(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    char *line = printable(format, arguments);

    va_end(arguments);
    fprintf(stderr, "harness: %s\n", line);
    free(line);
}

static void start_bar(const struct plan *plan, uint32_t total)
{
    const char *terminal = getenv("TERM");

    live.start = clock_micros();
    /* Live output and traces read best with the cycles' lines between them. */
    live.uses_bar = isatty(STDOUT_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0) &&
                    live.verbosity == VERBOSITY_NORMAL && !plan->shared.trace;
    if (live.uses_bar && total)
        update_bar(0, total);
}

void live_begin(const struct plan *plan)
{
    const struct placement *placement = &plan->job.placement;

    live.verbosity = plan->shared.verbosity;
    live.is_simptest = plan->job.is_simptest;
    if (live.is_simptest)
        fprintf(stderr, "Testing version OpenPMIx %s\n", plan->shared.server_library.version);
    if (live.verbosity != VERBOSITY_QUIET)
        live_line("%s: %u rank%s on %u node%s, %u cycle%s, seed %llu", plan->job.argv.items[0],
                  placement->size, plural(placement->size), placement->nodes,
                  plural(placement->nodes), plan->job.cycles, plural(plan->job.cycles),
                  (unsigned long long)plan->shared.seed);
    start_bar(plan, plan->job.cycles);
}

void live_begin_suites(const struct plan *plan, uint32_t cases, uint32_t workers, bool is_silent)
{
    live.verbosity = is_silent ? VERBOSITY_QUIET : plan->shared.verbosity;
    live.uses_stderr = is_silent;
    live.case_count = cases;
    if (live.verbosity != VERBOSITY_QUIET)
        live_line("%u case%s, %u at a time, seed %llu", cases, plural(cases), workers,
                  (unsigned long long)plan->shared.seed);
    start_bar(plan, cases);
}

void live_begin_stage(const struct plan *plan, const char *title, uint32_t cases, bool is_silent)
{
    live.verbosity = is_silent ? VERBOSITY_QUIET : plan->shared.verbosity;
    live.uses_stderr = is_silent;
    live.hides_cases = live.verbosity != VERBOSITY_OUTPUT;
    live.case_count = cases;
    if (live.verbosity != VERBOSITY_QUIET)
        live_line("%s: %u case%s", title, cases, plural(cases));
    start_bar(plan, cases);
}

void live_begin_search(const struct plan *plan, bool is_silent)
{
    live.verbosity = is_silent ? VERBOSITY_QUIET : plan->shared.verbosity;
    start_bar(plan, 0);
}

void live_progress(const char *line, bool is_due)
{
    if (live.uses_bar) {
        text_free(&live.bar);
        text_add(&live.bar, line);
        draw_bar();
    } else if (is_due) {
        live_news("%s", line);
    }
}

void live_news(const char *format, ...)
{
    struct text line = {0};
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    if (live.verbosity != VERBOSITY_QUIET)
        live_line("%s", text_string(&line));
    text_free(&line);
}

void live_begin_case(const char *name)
{
    live.verbosity = VERBOSITY_QUIET;
    live.uses_bar = false;
    live.case_name = name;
    text_free(&live.bar);
}

void live_case(const char *line, uint32_t finished)
{
    if (live.verbosity != VERBOSITY_QUIET && !live.hides_cases)
        live_line("%s", line);
    if (live.uses_bar)
        update_bar(finished, live.case_count);
}

static const char *cycle_ending(const struct results *results, uint32_t cycle)
{
    if (!results->has_failed)
        return results->signal                          ? "interrupted"
               : results_cycle_is_empty(results, cycle) ? "nothing ran"
                                                        : "pass";
    if (results_failed_elsewhere(results, cycle))
        return "not counted";
    return results->cannot_judge ? "ERROR" : "FAIL";
}

void live_cycle(const struct results *results, uint32_t cycle, double seconds)
{
    if (live.uses_bar)
        update_bar(results->cycles_passed + results->cycles_empty, results->plan->job.cycles);
    else if (live.verbosity != VERBOSITY_QUIET)
        live_line("cycle %u/%u  %s  %.3fs", cycle, results->plan->job.cycles,
                  cycle_ending(results, cycle), seconds);
}

void live_end(void)
{
    if (live.bar.length)
        fputs(ERASE_LINE, stdout);
    text_free(&live.bar);
    flush();
}

void live_rank_output(uint32_t spawned_job, uint32_t rank, enum stream stream, struct bytes line)
{
    struct text clean = {0};

    text_add_printable(&clean, line.data, line.size);
    if (live.is_simptest && stream == STREAM_STDERR)
        fprintf(stderr, "%s\n", text_string(&clean));
    else if (live.is_simptest)
        live_line("%s", text_string(&clean));
    else if (spawned_job)
        live_line("[job %u rank %u %s] %s", spawned_job, rank, stream_name(stream),
                  text_string(&clean));
    else
        live_line("[rank %u %s] %s", rank, stream_name(stream), text_string(&clean));
    text_free(&clean);
}

bool live_reader_is_gone(void)
{
    return live.reader_is_gone;
}
