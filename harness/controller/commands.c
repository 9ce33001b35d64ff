#include "commands.h"

#include "cli/defects_command.h"
#include "cli/report_command.h"
#include "compare/commands.h"
#include "explore/explore.h"
#include "run/main_job.h"
#include "suite/commands.h"
#include "sweep/sweep.h"

static int command_job(struct options *options)
{
    return main_job_execute(&options->plan);
}

const struct command commands[] = {
    {"", IN_JOB, NEEDS_INSTALLATION, command_job,
     "[-n RANKS] [-N NODES] [-e PROG] [-reps R] [OPTIONS] [-- ARGS]",
     "The first form runs a PMIx program on simulated nodes, over repeated cycles, and judges it.",
     "Runs one program on simulated nodes, over repeated cycles, and judges it."},
    {"run", IN_RUN, NEEDS_INSTALLATION, command_run,
     "[SUITE | SUITE/CASE | FILE.yaml | GLOB]... [OPTIONS]",
     "`run` does that for each case of the conformance suites, or of yours.",
     "Runs each case of the [suites](suites.md) on fresh servers, and gives a verdict on each "
     "requirement of the PMIx Standard. A failure that matches a known defect of the library is an "
     "`xfail`, and does not fail the run."},
    {"list", IN_LIST, NEEDS_INSTALLATION, command_list, "[SUITE]... [-v]", NULL,
     "Prints the cases, and the requirements that they test."},
    {"report", IN_REPORT, READS_RESULTS_ONLY, command_report, "DIR [--format FORMAT]", NULL,
     "Prints the [results](results.md) that are saved in `DIR`. It exits with 0 whatever their "
     "verdict."},
    {"compare", IN_COMPARE, NEEDS_INSTALLATION, command_compare,
     "OLD NEW [SUITE]... [--imitate HOST] [OPTIONS]",
     "`compare` says whether an upgrade is safe: OLD and NEW are PMIx prefixes, 'system', or saved "
     "results.",
     "Says whether an [upgrade](upgrades.md) is safe, and exits with 1 on a regression. `OLD` and "
     "`NEW` are each a PMIx prefix, `system`, or a folder of saved results."},
    {"matrix", IN_MATRIX, NEEDS_INSTALLATION, command_matrix,
     "LIBRARY... [--suite SUITE]... [OPTIONS]", "`matrix` runs every server against every client.",
     "Runs the suites with each library's servers and each library's clients. A `LIBRARY` is a "
     "prefix or `system`."},
    {"sweep", IN_SWEEP, NEEDS_INSTALLATION, command_sweep,
     "[-n RANKS] [-N NODES] -e PROG [OPTIONS] [-- ARGS]",
     "`sweep` tries each fault of a host on one program.",
     "Runs a program once for [each fault at each upcall](sweep.md) that it causes. It exits with "
     "1 "
     "if the program crashes, or hangs after it was told of an error."},
    {"explore", IN_EXPLORE, NEEDS_INSTALLATION, command_explore,
     "[--time DURATION] [--baseline OLD] [OPTIONS]", "`explore` generates programs.",
     "Runs [generated programs](explore.md), judges them by a model of the Standard, and shrinks "
     "those that fail. It exits with 1 on a new finding."},
    {"defects", IN_DEFECTS, NEEDS_INSTALLATION, command_defects, "[VERSION | PREFIX]... [-v]", NULL,
     "Prints the [known defects](known-defects.md#choosing-a-release) of each version side by "
     "side, the gravest first, and where each is fixed. The default is `system`."},
    {0},
};
