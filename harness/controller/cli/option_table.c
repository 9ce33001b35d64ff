#include "cli/option_readers.h"
#include "wire/record.h"

enum { MAX_CYCLES = 1000000000, MAX_WORKERS = 1024 };

const char *const option_section_titles[SECTION_COUNT] = {
    [SECTION_JOB] = "The job", [SECTION_HOST] = "The host", [SECTION_RESULTS] = "The results"};

/* Run scripts/update-docs after a change. */
const struct option_spec option_specs[] = {
    {"-n", "RANKS", SECTION_JOB, IN_PROGRAM | IN_CASE, COUNT(shape.ranks, MAX_RANKS),
     .summary = "ranks (default: one per node)",
     .about = "Ranks, spread evenly in consecutive blocks. Earlier nodes take the remainder. The "
              "default is one per node."},
    {"-N", "NODES", SECTION_JOB, IN_PROGRAM | IN_CASE, COUNT(shape.nodes, MAX_NODES),
     .summary = "simulated nodes (default 1)",
     .about =
         "Simulated nodes, named `node0`, `node1` and so on. Each needs a rank. The default is 1."},
    {"--ppn", "N[,N...]", SECTION_JOB, IN_PROGRAM | IN_CASE, TEXT(shape.per_node),
     .summary = "ranks on each node",
     .about = "Ranks on each node. With one number, nodes fill in turn and the last takes what is "
              "left of `-n`. It must agree with `-n` and `-N`."},
    {"--job-ranks", "RANKS", SECTION_JOB, IN_PROGRAM | IN_CASE, COUNT(whole.ranks, MAX_JOB_RANKS),
     .traits = OWN_HOST_ONLY, .summary = "register a job this large; only the -n ranks run",
     .about =
         "Registers a [job of this size](hosts.md#big-jobs), of which only the ranks of `-n` run."},
    {"--job-nodes", "NODES", SECTION_JOB, IN_PROGRAM | IN_CASE, COUNT(whole.nodes, MAX_JOB_NODES),
     .traits = OWN_HOST_ONLY,
     .about = "The nodes of that job, with those of `-N`. By default, each of the others has up to "
              "128 ranks."},
    {"-e", "PROG", SECTION_JOB, IN_PROGRAM, PROGRAM(program),
     .summary = "any PMIx program, or a bundled client such as fence (default) or kv, whose ARGS "
                "name its checks",
     .about =
         "The program; the default is `fence`. A name without a slash is sought among the "
         "[bundled clients](clients.md), then on `PATH`, then in the current directory. `-e A : -n "
         "2 -e B` runs [several programs](programs.md#several-programs-in-one-job) in one job."},
    {"--may-die", "RANKS", SECTION_JOB, IN_PROGRAM | IN_CASE, RANKS(plan.job.may_die),
     .traits = OWN_HOST_ONLY, .summary = "these may die, as in 0-2,5; the others go on",
     .about = "These ranks, as in `0-2,5`, [may exit early, abort or be "
              "killed](programs.md#ranks-that-may-die). The others are told, and must pass. "
              "Repeatable."},
    {"--simptest", NULL, SECTION_JOB, IN_JOB, FLAG(plan.job.is_simptest), .traits = OWN_HOST_ONLY,
     .about = "Acts as [upstream's `simptest`](programs.md#in-place-of-simptest) does. It must "
              "come before `-e`."},
    {"-x", "VAR[=VALUE]", SECTION_JOB, IN_PROGRAM | IN_SUITES | IN_EXPLORE,
     EXPORTS(plan.job.exports), .summary = "put a variable in the ranks' environment",
     .about = "Sets a variable for the ranks; without a value, passes on yours. Repeatable."},
    {"-reps", "R", SECTION_JOB, IN_JOB | IN_CASE | IN_SUITES, COUNT(plan.job.cycles, MAX_CYCLES),
     .summary = "cycles, each with a fresh namespace (default 1)",
     .about = "Cycles. The servers stay up, and each cycle has a fresh namespace. The default is "
              "1, or a case's own."},
    {"-j", "N", SECTION_JOB, IN_PROGRAM | IN_SUITES | IN_EXPLORE, COUNT(workers, MAX_WORKERS),
     .traits = NOT_FOR_RERUN, .summary = "cycles, or a suite's cases, side by side",
     .about = "For one program, the cycles that run [side by side](usage.md#cycles-side-by-side); "
              "the default is 1. For suites, the cases that run at once; the default is two for "
              "each core, and up to six more while the cores are idle. For a sweep, the runs; the "
              "default is four for each core. For an exploration, the programs; the default is "
              "four for each core."},
    {"--time", "DURATION", SECTION_JOB, IN_EXPLORE, TIME_LIMIT(duration), .traits = NOT_FOR_RERUN,
     .about = "How long an [exploration](explore.md) starts new programs. The default is a minute. "
              "Shrinking what they found may take longer."},
    {"--programs", "N", SECTION_JOB, IN_EXPLORE, COUNT(programs, MAX_CYCLES),
     .traits = NOT_FOR_RERUN,
     .about = "Ends an exploration after that many programs. Without `--time`, it takes as long as "
              "they do."},
    {"--features", "NAME[,NAME...]", SECTION_JOB, IN_EXPLORE, TEXT(features),
     .traits = NOT_FOR_RERUN,
     .about = "Keeps an exploration to these [features](explore.md#features)."},
    {"-sleep", "DURATION", SECTION_JOB, IN_JOB | IN_CASE, DURATION(plan.job.pause),
     .about = "Pause between cycles."},
    {"--timeout", "DURATION", SECTION_JOB, IN_PROGRAM | IN_CASE | IN_SUITES | IN_EXPLORE,
     TIME_LIMIT(plan.job.timeout), .summary = "limit on one cycle (default 60s)",
     .about = "Limit on one cycle. The default is a case's own, or 60s and one more for each 2,000 "
              "of `--job-ranks`. Servers get at least 60s to start and to finalize. A sweep "
              "[chooses its own](sweep.md#time-limits)."},
    {"--after-hang", "DURATION", SECTION_JOB, IN_JOB | IN_CASE, DURATION(plan.job.after_hang),
     .about =
         "Ends a cycle early, once a `hang` rule holds an upcall and no other has come for this "
         "long. It also replaces the second that other ranks get after one has failed a check."},
    {"--after-fault", "DURATION", SECTION_JOB, IN_PROGRAM, TIME_LIMIT(plan.job.after_fault),
     .traits = OWN_HOST_ONLY,
     .about = "Ends a cycle as hung if, once a rule has fired, no upcall comes and no rank ends "
              "for this long."},
    {"--grace", "DURATION", SECTION_JOB, IN_PROGRAM | IN_CASE | IN_SUITES, DURATION(plan.job.grace),
     .about = "Time between SIGTERM and SIGKILL when the harness stops a rank. The default is 2s."},
    {"--no-probe", NULL, SECTION_JOB, IN_JOB | IN_CASE | IN_SUITES,
     NEGATED_FLAG(plan.job.uses_probe),
     .about = "Does not preload [the probe](usage.md#the-probe) into the ranks. A rank that "
              "deserts a fence may then show only at the timeout."},

    {"--pmix", "PREFIX", SECTION_HOST, IN_PROGRAM | IN_RUN | IN_EXPLORE,
     LIBRARY(plan.shared.server_library), .traits = OWN_HOST_ONLY,
     .summary = "libpmix for servers and clients; 'system' is the build's",
     .about = "The [library](usage.md#choosing-libraries) for servers and clients: any release "
              "from 4.2 on. `system` names the one that the build linked."},
    {"--client-pmix", "PREFIX", SECTION_HOST, IN_PROGRAM | IN_RUN | IN_COMPARE | IN_EXPLORE,
     LIBRARY(plan.shared.client_library), .summary = "libpmix for clients only",
     .about = "The library for clients only. With `own`, a program keeps the one that it finds by "
              "itself."},
    {"--baseline", "PREFIX", SECTION_HOST, IN_EXPLORE, TEXT(baseline), .completion = "libraries",
     .traits = OWN_HOST_ONLY | NOT_FOR_RERUN,
     .about =
         "Reports only the findings that this library [gets right](explore.md#only-regressions)."},
    {"--imitate", "HOST", SECTION_HOST, IN_PROGRAM | IN_CASE | IN_SUITES | IN_EXPLORE,
     IMITATION(plan.host.imitation), .traits = OWN_HOST_ONLY,
     .summary = "slurm[@VERSION] prrte flux minimal auto, or a file",
     .about = "Acts as a [real host](hosts.md) does: `slurm`, `prrte`, `flux`, `minimal` or a "
              "profile's file, with or without `@VERSION`; or `auto`, which asks the launcher on "
              "the `PATH`. For suites, it adds that host's launch checks."},
    {"--launcher", "CMD", SECTION_HOST, IN_JOB | IN_RUN | IN_EXPLORE,
     LAUNCHER(plan.shared.launcher), .traits = ONE_LANE_ONLY,
     .summary = "test a real host: srun, prterun, flux, or a command",
     .about = "Tests the server of a [real launcher](clusters.md) in place of the harness's own: "
              "`srun`, `prterun`, `flux`, or a command with `{np}`."},
    {"--launcher-nodes", "N", SECTION_HOST, IN_RUN | IN_EXPLORE,
     COUNT(plan.shared.launcher.nodes, MAX_NODES),
     .about = "The most nodes that a case may ask of the launcher, or of an imitated host. The "
              "default for a launcher is 2 if its command "
              "has `{nodes}`, and otherwise 1."},
    {"--rule", "RULE", SECTION_HOST, IN_JOB | IN_CASE | IN_SUITES, RULES(plan.host.rules),
     .traits = OWN_HOST_ONLY,
     .summary = "CALLBACK [node=N] [rank=N] STEP [-> STEP]...; a step is [COUNT*]ACTION or "
                "P%ACTION; the actions: ok delay(50ms) hold(NAME) error(STATUS) refuse(STATUS) "
                "inline done hang corrupt(truncate|flip|empty) absent crash vanish kill(RANK)",
     .about = "A [rule](rules.md) changes how the host answers. Repeatable. For suites, it follows "
              "each case's own rules, and must fire in some case."},
    {"--seed", "N", SECTION_HOST, IN_PROGRAM | IN_SUITES | IN_EXPLORE, SEED(plan.shared.seed),
     .traits = NOT_FOR_RERUN,
     .about = "Seeds the rules' chances. By default each run picks a seed and prints it."},
    {"--on-abort", ON_ABORT_END "|" ON_ABORT_NOTIFY, SECTION_HOST, IN_PROGRAM | IN_CASE,
     EITHER(plan.host.abort_only_notifies), .traits = OWN_HOST_ONLY,
     .about = "`end`, the default, stops the ranks that `PMIx_Abort` names. `notify` only sends "
              "them an event whose code is the abort's status, as upstream's `stability` does."},
    {"--monitor", MONITOR_LIBRARY "|" MONITOR_HOST, SECTION_HOST, IN_PROGRAM | IN_CASE,
     EITHER(plan.host.monitors), .traits = OWN_HOST_ONLY,
     .about = "Who serves [monitoring](host.md#monitoring). The default is the library, unless "
              "there is a rule on `monitor`."},
    {"--attach", "DIR", SECTION_HOST, IN_JOB, FOLDER(plan.host.attach),
     .traits = OWN_HOST_ONLY | ONE_LANE_ONLY,
     .about = "Writes `DIR/nodeN.sh`, by which [tools attach](programs.md#attaching-tools) to that "
              "node."},
    {"--local-fence-shortcut", NULL, SECTION_HOST, IN_PROGRAM | IN_CASE,
     FLAG(plan.host.local_fence_shortcut), .traits = OWN_HOST_ONLY,
     .about = "Lets the library finish an all-local fence without the host. By default that "
              "shortcut is off, so that rules and counts see such fences too."},
    {"--syslog", NULL, SECTION_HOST, IN_PROGRAM | IN_SUITES, FLAG(plan.host.uses_syslog),
     .about = "Lets `PMIx_Log` reach this machine's syslog."},
    {"--no-shortcuts", NULL, SECTION_HOST, IN_PROGRAM | IN_CASE | IN_SUITES | IN_EXPLORE,
     NEGATED_FLAG(plan.host.takes_shortcuts),
     .about = "Turns off the [start-up shortcuts](performance.md#shortcuts). Cycles are slower, "
              "but skip none of the library's code."},
    {"-arrays", NULL, SECTION_HOST, IN_PROGRAM | IN_CASE, FLAG(plan.host.arrays),
     .traits = OWN_HOST_ONLY, .about = "Registers the job through `PMIX_JOB_INFO_ARRAY`."},
    {"-net-test", NULL, SECTION_HOST, IN_PROGRAM | IN_CASE, FLAG(plan.host.net_test),
     .traits = OWN_HOST_ONLY,
     .about = "Asks for fabric endpoints and a security key; a bundled client checks what it gets. "
              "Where the library provides none, those cases are skipped with the reason."},
    {"-model", NULL, SECTION_HOST, IN_PROGRAM | IN_CASE, FLAG(plan.host.model),
     .traits = OWN_HOST_ONLY, .about = "Registers `ompi` as the job's `PMIX_PROGRAMMING_MODEL`."},
    {"-xversion", NULL, SECTION_HOST, IN_JOB | IN_CASE, IGNORED_FLAG,
     .about = "Has no effect. In upstream's `simptest` it turns off a made-up second node, which "
              "this host never has."},

    {"--out", "DIR", SECTION_RESULTS, IN_PROGRAM | IN_SUITES | IN_EXPLORE, FOLDER(plan.shared.out),
     .traits = NOT_FOR_RERUN, .summary = "keep results.json and all logs there",
     .about = "Keeps `results.json` and all [logs](results.md#where-files-go) in `DIR`."},
    {"--format", "FORMAT", SECTION_RESULTS, IN_SUITES | IN_SWEEP | IN_REPORT | IN_EXPLORE,
     FORMAT(format), .traits = NOT_FOR_RERUN,
     .summary = "one of:", .about = "The [format](results.md#reports) of the report:"},
    {"--known-defects", "FILE", SECTION_RESULTS, IN_JOB | IN_SUITES | IN_DEFECTS | IN_EXPLORE,
     DEFECTS(plan.shared.defects), .summary = "more known defects, besides the bundled list",
     .about = "Adds your own [known defects](known-defects.md) to the bundled list. Repeatable."},
    {"--requirements", "FILE", SECTION_RESULTS, IN_JOB | IN_SUITES | IN_LIST,
     TEXT(plan.shared.own_requirements),
     .about = "Adds [requirements of your own](clients.md#a-check-of-your-own), which checks and "
              "cases can then cite."},
    {"--no-known-defects", NULL, SECTION_RESULTS, IN_JOB | IN_SUITES | IN_EXPLORE,
     FLAG(plan.shared.excuses_nothing),
     .about = "Excuses nothing: a known defect fails the run like any other failure."},
    {"--fail-fast", NULL, SECTION_RESULTS, IN_JOB | IN_RUN, FLAG(plan.shared.fails_fast),
     .traits = NOT_FOR_RERUN, .summary = "stop at the first case that fails the run",
     .about = "Stops at the first case that fails the run. A single job always does."},
    {"--bisect", NULL, SECTION_RESULTS, IN_JOB | IN_RUN, FLAG(plan.shared.is_bisecting),
     .about = "Both `--no-known-defects` and `--fail-fast`, with [exit codes for `git bisect "
              "run`](bisecting.md)."},
    {"--strict", NULL, SECTION_RESULTS, IN_JOB | IN_RUN, FLAG(plan.shared.strict),
     .summary = "fail if a known defect does not show",
     .about = "Fails the run if a known defect does not show (`xpass`)."},
    {"--memcheck", NULL, SECTION_RESULTS, IN_JOB | IN_SUITES | IN_EXPLORE,
     FLAG(plan.shared.checks_memory), .traits = OWN_HOST_ONLY,
     .summary = "fail on leaks and memory errors inside libpmix",
     .about = "Fails a case on [leaks and memory errors](memcheck.md) inside libpmix."},
    {"--max-growth", "LIMITS", SECTION_RESULTS, IN_JOB | IN_CASE | IN_SUITES,
     GROWTH(plan.host.max_growth), .traits = OWN_HOST_ONLY | ONE_LANE_ONLY,
     .about = "Fails the run if a server [grows](measuring.md) by more in a cycle, as in "
              "`memory=64K,descriptors=0,threads=0,scratch-files=0`. It needs 10 cycles or more."},
    {"--suite", "SUITE", SECTION_RESULTS, IN_COMPARE | IN_MATRIX, TEXTS(suites),
     .completion = "suites", .traits = NOT_FOR_RERUN, .about = "A suite to run. Repeatable."},
    {"--accept", "CASE|DEFECT", SECTION_RESULTS, IN_COMPARE, ACCEPTANCE(accepted),
     .traits = NOT_FOR_RERUN, .about = "A regression to list, but not to fail on. Repeatable."},
    {"--accept-file", "FILE", SECTION_RESULTS, IN_COMPARE, ACCEPTANCES(accepted),
     .traits = NOT_FOR_RERUN,
     .about = "A file of [accepted regressions](upgrades.md#accepting-a-regression), with their "
              "reasons. Repeatable."},
    {"--for", "SUITE|mpi", SECTION_RESULTS, IN_COMPARE, TEXTS(sites), .completion = "sites",
     .traits = NOT_FOR_RERUN, .summary = "compare: count only what affects these programs",
     .about = "Runs your programs on both libraries, and fails only on [what affects "
              "them](upgrades.md#impact). `mpi` stands for Open MPI 4 and 5. Repeatable."},
    {"--trace", NULL, SECTION_RESULTS, IN_JOB | IN_SUITES, FLAG(plan.shared.trace),
     .traits = ONE_LANE_ONLY, .summary = "show every upcall; with --launcher, judge that host",
     .about = "Shows each upcall with its time, node, arguments, rule and reply. With `--out`, it "
              "also writes a [timeline](measuring.md). With `--launcher`, it [watches that "
              "host](clusters.md#watching-a-host) instead."},
    {"-v", NULL, SECTION_RESULTS, IN_JOB | IN_SUITES | IN_LIST | IN_DEFECTS,
     VERBOSITY(plan.shared.verbosity, VERBOSITY_OUTPUT), .summary = "show the ranks' output",
     .about = "Shows the ranks' output live, tagged with the rank. `harness list -v` shows the "
              "checks of each case, and `harness defects -v` the evidence."},
    {"-q", NULL, SECTION_RESULTS, IN_JOB | IN_SUITES | IN_EXPLORE,
     VERBOSITY(plan.shared.verbosity, VERBOSITY_QUIET), .traits = NOT_FOR_RERUN,
     .summary = "show only failures", .about = "Shows only failures."},
    {"-h", NULL, SECTION_RESULTS, IN_COMMANDS, FLAG(wants_help), .about = "The same as `--help`."},
    {"--help", NULL, SECTION_RESULTS, IN_COMMANDS, FLAG(wants_help),
     .about = "Prints a summary of the main options."},
    {"--version", NULL, SECTION_RESULTS, IN_COMMANDS, FLAG(wants_version),
     .about = "Prints the version, and the PMIx that it was built with."},
    {0},
};
