/* harness: the controller. It never loads libpmix, so a library that crashes or hangs is a result
 * that it can report. */
#include "cli/installation.h"
#include "cli/options.h"
#include "compare/commands.h"
#include "control/attach.h"
#include "control/capacity.h"
#include "control/main_job.h"
#include "report/live.h"
#include "suite/commands.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Otherwise a socket could become standard output, and receive the report. */
static void open_missing_standard_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
    }
}

static int run(const struct plan *plan)
{
    struct error error;

    if (!capacity_allows_job(plan, &error)) {
        live_error("%s", error.text);
        return EXIT_HARNESS;
    }
    if (plan->attach && !attach_prepare(plan->attach, plan->placement.nodes, &error)) {
        live_error("%s", error.text);
        return EXIT_USAGE;
    }

    const int code = main_job_execute(plan);

    if (plan->attach)
        attach_withdraw(plan->attach, plan->placement.nodes);
    return code;
}

static int execute(struct options *options)
{
    struct error error;

    if (options->command == COMMAND_HELP || options->command == COMMAND_VERSION) {
        fputs(options->command == COMMAND_HELP ? options_help : PACKAGE_STRING "\n", stdout);
        return EXIT_AS_EXPECTED;
    }
    if (options->command == COMMAND_REPORT)
        return command_report(options->operands.items[0], options->format);

    const enum exit_code code =
        capacity_allows_start(&error) ? installation_complete_plan(options, &error) : EXIT_HARNESS;

    if (code != EXIT_AS_EXPECTED) {
        live_error("%s", error.text);
        return (int)code;
    }
    switch (options->command) {
    case COMMAND_JOB:
        return run(&options->plan);
    case COMMAND_RUN:
        return command_run(options);
    case COMMAND_COMPARE:
        return command_compare(options);
    case COMMAND_MATRIX:
        return command_matrix(options);
    default:
        return command_list(options);
    }
}

/* A report that was lost must not look like success. A reader that has left wanted no more. */
static int settle_output(int code)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return code;

    /* The cause of an earlier failure is forgotten, and one more write tells it again. */
    const int cause = putchar('\n') == EOF || fflush(stdout) != 0 ? errno : EIO;

    if (cause == EPIPE)
        return code;
    live_error("cannot write to standard output: %s", strerror(cause));
    return code == EXIT_AS_EXPECTED || code == EXIT_ALL_SKIPPED ? EXIT_HARNESS : code;
}

int main(int argc, char **argv)
{
    struct options options;
    struct error error;
    int code = EXIT_USAGE;

    open_missing_standard_streams();
    /* The limit on file sizes is then a write error like any other. */
    signal(SIGXFSZ, SIG_IGN);
    if (options_parse(&options, argc, argv, &error))
        code = execute(&options);
    else
        live_error("%s", error.text);
    options_free(&options);
    return settle_output(code);
}
