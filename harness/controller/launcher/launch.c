#include "launcher/launch.h"

#include "launcher/job_command.h"
#include "launcher/launched_job.h"
#include "results/live.h"
#include "util/clock.h"
#include "util/files.h"
#include "util/loop.h"
#include "util/number.h"
#include "util/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* After one rank has failed or skipped, how long the others get to report. */
    FAILURE_PATIENCE = MICROS_PER_SECOND,
    /* Time besides --grace for the launcher to reach its nodes, since a killed launcher cancels
     * nothing. */
    CANCELLING_TIME = 10 * MICROS_PER_SECOND,
    INTERRUPT_INTERVAL = MICROS_PER_SECOND / 4,
    POLL_MILLIS = 10,
    LONGEST_LINE = 64 * 1024,
    LONGEST_LOG = 8 * 1024 * 1024,
    MOST_READS_AT_END = 64,
    TAIL_LINES = 15,
};

struct launch {
    const struct plan *plan;
    struct results *results;
    struct launched_job *job;
    struct stdout_reader reader;
    FILE *log;
    pid_t pid;
    struct pollfd inputs[STREAM_COUNT + 1]; /* and last the signals */
    struct text partial[STREAM_COUNT];
    enum job_course course;
    int64_t course_start;
    int64_t latest_record;
    uint32_t resumptions;
    int64_t next_interrupt; /* or 0 */
    int64_t kill_time;      /* once the job has been cancelled */
};

static void take_line(struct launch *launch, enum stream stream)
{
    struct text *line = &launch->partial[stream];

    if (!launch->kill_time &&
        stdout_channel_read(&launch->reader, text_string(line), line->length)) {
        launch->latest_record = clock_micros();
    } else if (!memmem(text_string(line), line->length, launch->reader.nonce, NONCE_LENGTH)) {
        if (launch->log && ftell(launch->log) < LONGEST_LOG)
            fprintf(launch->log, "%s\n", text_string(line));
        if (launch->plan->shared.verbosity == VERBOSITY_OUTPUT)
            live_line("[launcher %s] %s", stream_name(stream), text_string(line));
    }
    text_free(line);
}

/* Returns whether there was anything to read. */
static bool read_stream(struct launch *launch, enum stream stream)
{
    struct pollfd *input = &launch->inputs[stream];
    char bytes[LONGEST_LINE];
    const ssize_t size = read(input->fd, bytes, sizeof(bytes));

    for (ssize_t at = 0; at < size; at++) {
        if (bytes[at] != '\n')
            text_add_bytes(&launch->partial[stream], &bytes[at], 1);
        if (bytes[at] == '\n' || launch->partial[stream].length == LONGEST_LINE)
            take_line(launch, stream);
    }
    if (size == 0) {
        close(input->fd);
        input->fd = -1;
    }
    return size > 0;
}

/* Signals that come too close together would count as one. */
static void interrupt(struct launch *launch)
{
    kill(-launch->pid, SIGINT);
    launch->next_interrupt = clock_micros() + INTERRUPT_INTERVAL;
}

static void cancel(struct launch *launch)
{
    if (launch->kill_time)
        return;
    /* Signal the process group, since the command may be a script that runs the real launcher. */
    if (launch->plan->shared.launcher.is_cancelled_by_interrupts)
        interrupt(launch);
    else
        kill(-launch->pid, SIGTERM);
    launch->kill_time = clock_micros() + launch->plan->job.grace + CANCELLING_TIME;
}

static void take_signal(struct launch *launch)
{
    const int number = signals_next(launch->inputs[STREAM_COUNT].fd);

    if (!number)
        return;
    cancel(launch);
    /* A second signal cuts the grace period short. */
    if (launch->results->signal)
        launch->kill_time = clock_micros();
    else
        launch->results->signal = number;
}

static void require_all_records(struct launch *launch)
{
    if (launch->reader.has_lost_records)
        launched_job_give_up(launch->job, EXIT_HARNESS,
                             "the launcher lost or garbled some of the ranks' standard output");
}

static void keep_deadlines(struct launch *launch)
{
    const int64_t now = clock_micros();
    const enum job_course course = launched_job_course(launch->job);
    const int64_t known_hang = course == COURSE_RUNNING ? launched_job_known_hang(launch->job) : 0;
    const uint32_t resumptions = signals_count_resumptions();

    /* Time in which the harness was suspended is not the job's. */
    if (resumptions != launch->resumptions)
        launch->course_start = launch->latest_record = now;
    launch->resumptions = resumptions;
    if (course != launch->course)
        launch->course_start = now;
    launch->course = course;
    if (course == COURSE_DECIDED ||
        (course == COURSE_FALTERING && now - launch->course_start > FAILURE_PATIENCE))
        cancel(launch);
    else if (course != COURSE_FALTERING && now - launch->course_start > launch->plan->job.timeout)
        launched_job_time_out(launch->job, launch->plan->job.timeout);
    else if (known_hang && now - launch->latest_record > known_hang &&
             !launched_job_time_out_if_known(launch->job, known_hang))
        launch->latest_record = now;
}

static bool has_pipes_open(const struct launch *launch)
{
    return launch->inputs[STREAM_STDOUT].fd >= 0 || launch->inputs[STREAM_STDERR].fd >= 0;
}

static void follow(struct launch *launch)
{
    int status = 0;

    /* A cancelled script ends before the launcher inside it, which then still holds the pipes. */
    for (bool runs = true; runs || (launch->kill_time && has_pipes_open(launch));) {
        poll(launch->inputs, COUNT_OF(launch->inputs), POLL_MILLIS);
        for (enum stream stream = STREAM_STDOUT; stream < STREAM_COUNT; stream++)
            read_stream(launch, stream);
        take_signal(launch);
        require_all_records(launch);
        if (!launch->kill_time)
            keep_deadlines(launch);
        else if (clock_micros() >= launch->kill_time)
            break;
        else if (launch->next_interrupt && clock_micros() >= launch->next_interrupt)
            interrupt(launch);
        runs = runs && waitpid(launch->pid, &status, WNOHANG) == 0;
    }
    process_end_descendants();
    for (enum stream stream = STREAM_STDOUT; stream < STREAM_COUNT; stream++) {
        for (int reads = 0; reads < MOST_READS_AT_END && read_stream(launch, stream);)
            reads++;
        if (launch->partial[stream].length)
            take_line(launch, stream);
    }
    require_all_records(launch);
    if (!launch->kill_time)
        launched_job_launcher_ended(launch->job, status);
}

static bool start(struct launch *launch, struct error *error)
{
    const uint32_t cycle = launch->results->cycles_run;
    char *omitted = results_checks_to_omit(launch->results, cycle);
    struct job_command command =
        job_command_make(launch->plan, launch->reader.nonce, cycle, omitted);
    struct child_spec spec = {.path = command.argv.items[0],
                              .argv = command.argv.items,
                              .env = command.env.items,
                              .fds = {-1, -1, -1, -1},
                              .isolation = CHILD_OWN_SESSION,
                              .signal_on_parent_death = SIGTERM};
    bool started = true;

    for (enum stream stream = STREAM_STDOUT; stream < STREAM_COUNT; stream++) {
        int ends[2] = {-1, -1};

        started = started && (pipe2(ends, O_CLOEXEC) == 0 ||
                              FAIL(error, "cannot create a pipe: %s", strerror(errno)));
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        launch->inputs[stream] = (struct pollfd){.fd = ends[0], .events = POLLIN};
        spec.fds[stream == STREAM_STDOUT ? STDOUT_FILENO : STDERR_FILENO] = ends[1];
    }
    started = started && process_spawn(&spec, &launch->pid, error) == SPAWN_STARTED;
    close(spec.fds[STDOUT_FILENO]);
    close(spec.fds[STDERR_FILENO]);
    job_command_free(&command);
    free(omitted);
    return started;
}

static void quote_log(struct results *results, size_t first_failure, const char *path)
{
    char *tail = read_tail(path, TAIL_LINES);

    for (size_t i = first_failure; *tail && i < results->failure_count; i++) {
        if (!results->failures[i].defect) {
            kept_failure_quote(&results->failures[i], "launcher", tail);
            break;
        }
    }
    free(tail);
}

/* Returns whether checks are left for a fresh job. */
static bool run_job(struct results *results, const char *log, int signals)
{
    const size_t earlier_failures = results->failure_count;
    uint64_t random = (uint64_t)clock_micros();
    struct error error;

    TEMP_FAILURE_RETRY(getrandom(&random, sizeof(random), 0));

    char *nonce = xasprintf("%0*llx", NONCE_LENGTH, (unsigned long long)(random >> 16));
    struct launched_job *job = launched_job_create(results);
    struct launch launch = {
        .plan = results->plan,
        .results = results,
        .job = job,
        .reader = {.nonce = nonce, .on_record = launched_job_take, .context = job},
        .log = fopen(log, "ae"),
        .inputs = {[STREAM_COUNT] = {.fd = signals, .events = POLLIN}},
        .course_start = clock_micros()};

    if (start(&launch, &error))
        follow(&launch);
    else
        launched_job_give_up(job, EXIT_HARNESS, "the launcher does not start: %s", error.text);
    for (enum stream stream = STREAM_STDOUT; stream < STREAM_COUNT; stream++)
        close(launch.inputs[stream].fd);
    if (launch.log)
        fclose(launch.log);

    const bool has_checks_left = launched_job_conclude(job);

    quote_log(results, earlier_failures, log);
    stdout_reader_free(&launch.reader);
    launched_job_destroy(job);
    free(nonce);
    return has_checks_left;
}

static bool goes_on(const struct results *results)
{
    return !results->has_failed && !results->signal;
}

void launch_cycles(const struct plan *plan, const struct workspace *workspace, int signals,
                   struct results *results)
{
    while (goes_on(results) && results->cycles_run < plan->job.cycles) {
        const int64_t cycle_start = clock_micros();
        char *folder = workspace_job_logs(workspace, ++results->cycles_run, 0);
        char *log = xasprintf("%s/launcher.log", folder);
        struct error error;

        if (!make_folders(folder, &error))
            results_warn(results, "the launcher's output is lost: %s", error.text);
        while (run_job(results, log, signals) && goes_on(results))
            continue;
        results_end_cycle(results, results->cycles_run);
        live_cycle(results, results->cycles_run, to_seconds(clock_micros() - cycle_start));
        if (live_reader_is_gone())
            results->signal = SIGPIPE;
        if (goes_on(results) && results->cycles_run < plan->job.cycles &&
            ppoll(&(struct pollfd){.fd = signals, .events = POLLIN}, 1,
                  &(struct timespec){plan->job.pause / MICROS_PER_SECOND,
                                     plan->job.pause % MICROS_PER_SECOND * 1000},
                  NULL) > 0)
            results->signal = signals_next(signals);
        free(log);
        free(folder);
    }
}
