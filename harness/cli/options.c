#include "cli/options.h"

#include "util/clock.h"
#include "util/number.h"
#include "util/random.h"
#include "util/suggest.h"
#include "wire/record.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_TIMEOUT = 60 * MICROS_PER_SECOND,
    DEFAULT_GRACE = 2 * MICROS_PER_SECOND,
    MAX_CYCLES = 1000000000,
};

enum option {
    OPTION_RANKS,
    OPTION_NODES,
    OPTION_PPN,
    OPTION_PROGRAM,
    OPTION_REPS,
    OPTION_SLEEP,
    OPTION_TIMEOUT,
    OPTION_GRACE,
    OPTION_RULE,
    OPTION_PMIX,
    OPTION_CLIENT_PMIX,
    OPTION_EXPORT,
    OPTION_OUT,
    OPTION_SEED,
    OPTION_ON_ABORT,
    OPTION_MONITOR,
    OPTION_KNOWN_DEFECTS,
    /* From here on they take no value. */
    OPTION_ARRAYS,
    OPTION_NET_TEST,
    OPTION_MODEL,
    OPTION_XVERSION,
    OPTION_LOCAL_FENCE_SHORTCUT,
    OPTION_NO_PROBE,
    OPTION_SYSLOG,
    OPTION_STRICT,
    OPTION_TRACE,
    OPTION_VERBOSE,
    OPTION_QUIET,
    OPTION_H,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
};

/* As the manual spells them. Each works with one dash or two. */
static const char *const spellings[OPTION_COUNT] = {
    [OPTION_RANKS] = "-n",
    [OPTION_NODES] = "-N",
    [OPTION_PPN] = "--ppn",
    [OPTION_PROGRAM] = "-e",
    [OPTION_REPS] = "-reps",
    [OPTION_SLEEP] = "-sleep",
    [OPTION_TIMEOUT] = "--timeout",
    [OPTION_GRACE] = "--grace",
    [OPTION_RULE] = "--rule",
    [OPTION_PMIX] = "--pmix",
    [OPTION_CLIENT_PMIX] = "--client-pmix",
    [OPTION_EXPORT] = "-x",
    [OPTION_OUT] = "--out",
    [OPTION_SEED] = "--seed",
    [OPTION_ON_ABORT] = "--on-abort",
    [OPTION_MONITOR] = "--monitor",
    [OPTION_KNOWN_DEFECTS] = "--known-defects",
    [OPTION_SYSLOG] = "--syslog",
    [OPTION_ARRAYS] = "-arrays",
    [OPTION_NET_TEST] = "-net-test",
    [OPTION_MODEL] = "-model",
    [OPTION_XVERSION] = "-xversion",
    [OPTION_LOCAL_FENCE_SHORTCUT] = "--local-fence-shortcut",
    [OPTION_NO_PROBE] = "--no-probe",
    [OPTION_STRICT] = "--strict",
    [OPTION_TRACE] = "--trace",
    [OPTION_VERBOSE] = "-v",
    [OPTION_QUIET] = "-q",
    [OPTION_H] = "-h",
    [OPTION_HELP] = "--help",
    [OPTION_VERSION] = "--version",
};

const char options_help[] =
    "Usage: harness [-n RANKS] [-N NODES] [-e PROG] [-reps R] [OPTIONS] [-- ARGS]\n"
    "\n"
    "Runs a PMIx program on simulated nodes, over repeated cycles, and judges it.\n"
    "Every option works with one dash or two, before or after -e PROG.\n"
    "\n"
    "The job\n"
    "  -n RANKS             number of ranks (default: one per node)\n"
    "  -N NODES             number of simulated nodes (default 1)\n"
    "  --ppn N[,N...]       ranks on each node\n"
    "  -e PROG              any PMIx program, or a bundled client, whose ARGS name its\n"
    "                       checks: init jobinfo kv fence (default) dmodex abort publish\n"
    "                       spawn connect query log events group pset jobctl alloc\n"
    "                       monitor cred iof tool fabric data server\n"
    "  -x VAR[=VALUE]       put a variable in the ranks' environment\n"
    "  -reps R              number of cycles, each with a fresh namespace (default 1)\n"
    "  -sleep DURATION      pause between cycles\n"
    "  --timeout DURATION   limit on one cycle (default 60s)\n"
    "  --grace DURATION     time between SIGTERM and SIGKILL (default 2s)\n"
    "\n"
    "The host\n"
    "  --pmix PREFIX        libpmix for servers and clients; 'system' is the build's\n"
    "  --client-pmix PREFIX libpmix for clients only\n"
    "  --rule RULE          CALLBACK [node=N] [rank=N] STEP [-> STEP]..., where a step\n"
    "                       is [COUNT*]ACTION or P%ACTION, and an action is one of\n"
    "                       ok delay(50ms) hold(NAME) error(STATUS) refuse(STATUS) inline\n"
    "                       done hang corrupt(truncate|flip|empty) absent crash\n"
    "  --seed N             seed for the rules' chances\n"
    "  --on-abort end|notify  what PMIx_Abort does to its targets (default end)\n"
    "  --local-fence-shortcut let the library finish an all-local fence by itself\n"
    "  --monitor library|host who serves PMIx_Process_monitor (default library)\n"
    "  --syslog             let PMIx_Log reach this machine's syslog\n"
    "  -arrays              register the job through PMIX_JOB_INFO_ARRAY\n"
    "  -net-test            ask for fabric endpoints and a security key\n"
    "  -model               declare Open MPI as the programming model\n"
    "  --no-probe           preload nothing into the ranks\n"
    "\n"
    "The results\n"
    "  --out DIR            keep results.json and all logs there\n"
    "  --known-defects FILE more known defects, besides the bundled list\n"
    "  --strict             fail if a known defect does not show\n"
    "  --trace              show every upcall and its reply\n"
    "  -v, -q               show the ranks' output; show only failures\n"
    "  -h, --help, --version\n"
    "\n"
    "Exit: 0 as expected, 1 something failed, 2 bad usage, 3 the harness could not\n"
    "work, 4 all skipped, 128+N ended by signal N.\n"
    "\n"
    "Examples\n"
    "  harness -n 4 -e ./clients/fence -reps 10\n"
    "  harness -n 8 -N 4 -e dmodex --pmix /opt/pmix-6.1.0\n"
    "  harness -n 4 -N 2 -e ./my-program --rule 'fence node=1 2*ok -> hang' --timeout 5\n";

struct parser {
    struct options *options;
    struct placement_request placement;
    bool has_program;
    bool has_seed;
    struct error *error;
};

static const char *spelling_at(size_t index)
{
    return index < OPTION_COUNT ? spellings[index] : NULL;
}

static const char *without_dashes(const char *word)
{
    return word + (word[1] == '-' ? 2 : 1);
}

static bool read_count(const char *text, uint32_t max, uint32_t *count, struct error *error)
{
    return (parse_u32(text, max, count) && *count > 0) ||
           FAIL(error, "'%s' is not a whole number from 1 to %u", text, max);
}

static bool read_export(struct words *exports, const char *text, struct error *error)
{
    if (*text == '=')
        return FAIL(error, "'%s' has no variable name", text);
    if (strchr(text, '=')) {
        words_add(exports, text);
        return true;
    }

    const char *value = getenv(text);

    if (!value)
        return FAIL(error, "%s is not set; give a value, as in %s=1", text, text);
    env_set(exports, text, value);
    return true;
}

static bool read_choice(const char *text, const char *first, const char *second, bool *is_second,
                        struct error *error)
{
    *is_second = strcmp(text, second) == 0;
    return *is_second || strcmp(text, first) == 0 ||
           FAIL(error, "'%s' is neither %s nor %s", text, first, second);
}

static bool read_abort_policy(struct plan *plan, const char *text, struct error *error)
{
    bool notifies = false;
    const bool valid = read_choice(text, ON_ABORT_END, ON_ABORT_NOTIFY, &notifies, error);

    plan->on_abort = notifies ? ABORT_NOTIFIES_RANKS : ABORT_ENDS_RANKS;
    return valid;
}

static bool apply_value(struct parser *parser, enum option option, const char *value)
{
    struct plan *plan = &parser->options->plan;
    struct error *error = parser->error;

    switch (option) {
    case OPTION_RANKS:
        return read_count(value, MAX_RANKS, &parser->placement.ranks, error);
    case OPTION_NODES:
        return read_count(value, MAX_NODES, &parser->placement.nodes, error);
    case OPTION_REPS:
        return read_count(value, MAX_CYCLES, &plan->cycles, error);
    case OPTION_PPN:
        parser->placement.per_node = value;
        return true;
    case OPTION_PROGRAM:
        if (parser->has_program)
            return FAIL(error, "a job has one program; put its arguments after --");
        parser->has_program = true;
        parser->options->program = value;
        return true;
    case OPTION_SLEEP:
        return parse_duration(value, BARE_IS_SECONDS, &plan->pause, error);
    case OPTION_GRACE:
        return parse_duration(value, BARE_IS_SECONDS, &plan->grace, error);
    case OPTION_TIMEOUT:
        return parse_duration(value, BARE_IS_SECONDS, &plan->timeout, error) &&
               (plan->timeout > 0 || FAIL(error, "'%s' leaves no time to run", value));
    case OPTION_RULE:
        return rule_list_add(&plan->rules, value, error);
    case OPTION_PMIX:
        plan->server_library = (struct library_choice){.option = spellings[option], .name = value};
        return true;
    case OPTION_CLIENT_PMIX:
        plan->client_library = (struct library_choice){.option = spellings[option], .name = value};
        return true;
    case OPTION_EXPORT:
        return read_export(&plan->exports, value, error);
    case OPTION_OUT:
        plan->out = value;
        return true;
    case OPTION_SEED:
        parser->has_seed = true;
        return parse_u64(value, INT64_MAX, &plan->seed) ||
               FAIL(error, "'%s' is not a whole number from 0 to %lld", value,
                    (long long)INT64_MAX);
    case OPTION_MONITOR:
        return read_choice(value, MONITOR_LIBRARY, MONITOR_HOST, &plan->host_monitors, error);
    case OPTION_KNOWN_DEFECTS:
        return defects_load(&plan->defects, value, error);
    default:
        return read_abort_policy(plan, value, error);
    }
}

static void apply_flag(struct options *options, enum option option)
{
    struct plan *plan = &options->plan;

    plan->arrays |= option == OPTION_ARRAYS;
    plan->net_test |= option == OPTION_NET_TEST;
    plan->model |= option == OPTION_MODEL;
    plan->local_fence_shortcut |= option == OPTION_LOCAL_FENCE_SHORTCUT;
    plan->uses_syslog |= option == OPTION_SYSLOG;
    plan->strict |= option == OPTION_STRICT;
    plan->trace |= option == OPTION_TRACE;
    options->wants_probe &= option != OPTION_NO_PROBE;
    if (option == OPTION_VERBOSE || option == OPTION_QUIET)
        plan->verbosity = option == OPTION_VERBOSE ? VERBOSITY_OUTPUT : VERBOSITY_QUIET;
    if (option == OPTION_H || option == OPTION_HELP || option == OPTION_VERSION)
        options->request = option == OPTION_VERSION ? REQUEST_VERSION : REQUEST_HELP;
    /* simptest's -xversion turns off a made-up second node, which this host never invents. */
}

/* Reads the option at `argv[*at]`, and moves past it and its value. */
static bool read_option(struct parser *parser, char *const argv[], int *at)
{
    const char *word = argv[(*at)++];
    const char *name = without_dashes(word);
    const size_t length = strcspn(name, "=");
    const char *value = name[length] ? name + length + 1 : NULL;
    enum option option = OPTION_RANKS;

    while (option < OPTION_COUNT && (strlen(without_dashes(spellings[option])) != length ||
                                     strncmp(without_dashes(spellings[option]), name, length) != 0))
        option++;
    if (option == OPTION_COUNT) {
        error_format(parser->error, "unknown option '%s'%s", word,
                     parser->has_program ? " (the program's own options go after --)" : "");
        return length > 2 && error_suggest(parser->error, word, spelling_at);
    }
    if (option >= OPTION_ARRAYS) {
        apply_flag(parser->options, option);
        return !value || FAIL(parser->error, "%s takes no value", spellings[option]);
    }
    if (!value && argv[*at])
        value = argv[(*at)++];
    if (!value || !*value)
        return FAIL(parser->error, "%s needs a value", spellings[option]);
    return apply_value(parser, option, value) ||
           FAIL(parser->error, "%s: %s", spellings[option], parser->error->text);
}

static bool rules_fit_job(const struct plan *plan, struct error *error)
{
    for (uint32_t i = 0; i < plan->rules.count; i++) {
        const struct rule *rule = &plan->rules.rules[i];

        if (rule->node != RULE_ANY && rule->node >= plan->placement.nodes)
            return FAIL(error, "--rule: bad rule '%s': there is no node %u; the last is node %u",
                        rule->text, rule->node, plan->placement.nodes - 1);
        if (rule->rank != RULE_ANY && rule->rank >= plan->placement.size)
            return FAIL(error, "--rule: bad rule '%s': there is no rank %u; the last is rank %u",
                        rule->text, rule->rank, plan->placement.size - 1);
    }
    return true;
}

static char *rerun_command(const struct parser *parser, char *const argv[])
{
    struct text command = {0};

    text_add_shell_word(&command, argv[0]);
    if (!parser->has_seed)
        text_printf(&command, " --seed %llu", (unsigned long long)parser->options->plan.seed);
    while (*++argv) {
        text_add(&command, " ");
        text_add_shell_word(&command, *argv);
    }
    return text_take(&command);
}

static uint32_t fresh_seed(void)
{
    uint64_t state = (uint64_t)clock_micros() ^ (uint64_t)getpid() << 32;

    return (uint32_t)random_next(&state);
}

bool options_parse(struct options *options, int argc, char *const argv[], struct error *error)
{
    struct parser parser = {.options = options, .error = error};
    struct plan *plan = &options->plan;
    int at = 1;

    *options = (struct options){.program = "fence",
                                .wants_probe = true,
                                .plan = {.cycles = 1,
                                         .timeout = DEFAULT_TIMEOUT,
                                         .grace = DEFAULT_GRACE,
                                         .seed = fresh_seed(),
                                         .server_nspace = xasprintf("harness.%d.servers", getpid()),
                                         .verbosity = VERBOSITY_NORMAL}};
    while (at < argc && argv[at][0] == '-' && argv[at][1] && strcmp(argv[at], "--") != 0) {
        if (!read_option(&parser, argv, &at))
            return false;
        if (options->request != REQUEST_RUN)
            return true;
    }
    if (at < argc && strcmp(argv[at], "--") == 0)
        at++;
    else if (at < argc && !parser.has_program)
        return FAIL(error, "unexpected '%s'; name a program with -e, and see --help", argv[at]);
    words_add(&plan->argv, options->program);
    words_add_all(&plan->argv, argv + at);
    if (!plan->client_library.name)
        plan->client_library = plan->server_library;
    plan->command = rerun_command(&parser, argv);
    return placement_plan(&plan->placement, parser.placement, error) && rules_fit_job(plan, error);
}
