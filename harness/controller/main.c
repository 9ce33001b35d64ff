/* harness: the controller. It never loads libpmix, so a library that crashes or hangs is a result
 * that it can report. */
#include "cli/help.h"
#include "cli/options.h"
#include "commands.h"
#include "plan/installation.h"
#include "results/live.h"
#include "run/capacity.h"

#include <errno.h>
#include <fcntl.h>
#include <pmix_version.h>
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

static int execute(struct options *options)
{
    enum exit_code code = EXIT_AS_EXPECTED;
    struct error error;

    if (options->wants_help)
        help_print(commands);
    if (options->wants_version)
        printf("%s\nbuilt with PMIx %ld.%ld.%ld in %s\n", PACKAGE_STRING, (long)PMIX_VERSION_MAJOR,
               (long)PMIX_VERSION_MINOR, (long)PMIX_VERSION_RELEASE, PMIX_LIBDIR_AT_BUILD);
    if (options->wants_help || options->wants_version)
        return EXIT_AS_EXPECTED;
    if (options->command->need == NEEDS_INSTALLATION)
        code = capacity_allows_start(&error) ? installation_complete_plan(&options->plan, &error)
                                             : EXIT_HARNESS;
    if (code == EXIT_AS_EXPECTED)
        return options->command->execute(options);
    live_error("%s", error.text);
    return (int)code;
}

/* Flushes stdout, and returns the exit code: a report that was lost must not look like success.
 * EPIPE is no error, since the reader wanted no more. */
static int settle_output(int code)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return code;

    /* The errno of an earlier failed write is lost, so write once more to get it. */
    const int cause = putchar('\n') == EOF || fflush(stdout) != 0 ? errno : EIO;

    if (cause == EPIPE)
        return code;
    live_error("cannot write to standard output: %s", strerror(cause));
    return code == EXIT_AS_EXPECTED || code == EXIT_ALL_SKIPPED ? EXIT_HARNESS : code;
}

/* For `git bisect run`, any code up to 127 but 125 marks the commit as bad, and a higher one ends
 * the search. A library that cannot be tested says nothing of the commit; a mistake in the command
 * would mislead at every step. */
static int code_for_bisect(int code, const struct library_choice *server,
                           const struct library_choice *client)
{
    enum { BISECT_SKIP = 125, BISECT_ABORT = 255 };

    if (code == EXIT_USAGE)
        return server->is_unusable || client->is_unusable ? BISECT_SKIP : BISECT_ABORT;
    return code == EXIT_HARNESS || code == EXIT_ALL_SKIPPED ? BISECT_SKIP : code;
}

/* The option counts even if a mistake before it has ended the parsing. */
static bool asks_for_bisect(char *const argv[])
{
    while (*argv && strcmp(*argv, "--") != 0 && strcmp(*argv, "--bisect") != 0 &&
           strcmp(*argv, "-bisect") != 0)
        argv++;
    return *argv && strcmp(*argv, "--") != 0;
}

/* Upstream's test scripts look for these lines. */
static void close_as_simptest(int code)
{
    if (code == EXIT_AS_EXPECTED)
        fputs("Test finished OK!\n", stderr);
    else
        fprintf(stderr, "TEST FAILED WITH ERROR %d\n", code);
}

int main(int argc, char **argv)
{
    struct options options;
    struct error error;
    int code = EXIT_USAGE;

    open_missing_standard_streams();
    /* The limit on file sizes is then a write error like any other. */
    signal(SIGXFSZ, SIG_IGN);

    const bool is_valid = options_parse(&options, commands, argc, argv, &error);
    const struct shared_plan *shared = &options.plan.shared;

    if (is_valid)
        code = execute(&options);
    else
        live_error("%s", error.text);
    code = settle_output(code);
    if (options.plan.job.is_simptest && !options.wants_help && !options.wants_version)
        close_as_simptest(code);
    if (is_valid ? shared->is_bisecting : asks_for_bisect(argv))
        code = code_for_bisect(code, &shared->server_library, &shared->client_library);
    options_free(&options);
    return code;
}
