#include "cli/options.h"

#include "launcher/fit.h"
#include "measure/measure.h"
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
    MAX_WORKERS = 1024,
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
    OPTION_ATTACH,
    OPTION_SEED,
    OPTION_ON_ABORT,
    OPTION_MONITOR,
    OPTION_KNOWN_DEFECTS,
    OPTION_AFTER_HANG,
    OPTION_MAX_GROWTH,
    OPTION_LAUNCHER,
    OPTION_LAUNCHER_NODES,
    OPTION_WORKERS,
    OPTION_FORMAT,
    OPTION_SUITE,
    OPTION_ACCEPT,
    /* From here on they take no value. */
    OPTION_ARRAYS,
    OPTION_NET_TEST,
    OPTION_MODEL,
    OPTION_XVERSION,
    OPTION_LOCAL_FENCE_SHORTCUT,
    OPTION_NO_PROBE,
    OPTION_NO_SHORTCUTS,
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

/* Where an option may stand. */
enum scope {
    IN_JOB = 1 << COMMAND_JOB,
    IN_RUN = 1 << COMMAND_RUN,
    IN_REPORT = 1 << COMMAND_REPORT,
    IN_COMPARE = 1 << COMMAND_COMPARE,
    IN_MATRIX = 1 << COMMAND_MATRIX,
    IN_SUITES = IN_RUN | IN_COMPARE | IN_MATRIX,
    IN_COMMANDS = (1 << COMMAND_HELP) - 1,
    IN_CASE = 1 << COMMAND_HELP,
};

static const struct {
    const char *spelling; /* as in the manual; each works with one dash or two */
    uint32_t scopes;
} table[OPTION_COUNT] = {
    [OPTION_RANKS] = {"-n", IN_JOB | IN_CASE},
    [OPTION_NODES] = {"-N", IN_JOB | IN_CASE},
    [OPTION_PPN] = {"--ppn", IN_JOB | IN_CASE},
    [OPTION_PROGRAM] = {"-e", IN_JOB},
    [OPTION_REPS] = {"-reps", IN_JOB | IN_CASE | IN_SUITES},
    [OPTION_SLEEP] = {"-sleep", IN_JOB | IN_CASE},
    [OPTION_TIMEOUT] = {"--timeout", IN_JOB | IN_CASE | IN_SUITES},
    [OPTION_GRACE] = {"--grace", IN_JOB | IN_CASE | IN_SUITES},
    [OPTION_RULE] = {"--rule", IN_JOB | IN_CASE | IN_SUITES},
    [OPTION_PMIX] = {"--pmix", IN_JOB | IN_RUN},
    [OPTION_CLIENT_PMIX] = {"--client-pmix", IN_JOB | IN_RUN},
    [OPTION_EXPORT] = {"-x", IN_JOB | IN_SUITES},
    [OPTION_OUT] = {"--out", IN_JOB | IN_SUITES},
    [OPTION_ATTACH] = {"--attach", IN_JOB},
    [OPTION_SEED] = {"--seed", IN_JOB | IN_SUITES},
    [OPTION_ON_ABORT] = {"--on-abort", IN_JOB | IN_CASE},
    [OPTION_MONITOR] = {"--monitor", IN_JOB | IN_CASE},
    [OPTION_KNOWN_DEFECTS] = {"--known-defects", IN_JOB | IN_SUITES},
    [OPTION_AFTER_HANG] = {"--after-hang", IN_JOB | IN_CASE},
    [OPTION_MAX_GROWTH] = {"--max-growth", IN_JOB | IN_CASE | IN_SUITES},
    [OPTION_LAUNCHER] = {"--launcher", IN_JOB | IN_RUN},
    [OPTION_LAUNCHER_NODES] = {"--launcher-nodes", IN_RUN},
    [OPTION_WORKERS] = {"-j", IN_JOB | IN_SUITES},
    [OPTION_FORMAT] = {"--format", IN_SUITES | IN_REPORT},
    [OPTION_SUITE] = {"--suite", IN_COMPARE | IN_MATRIX},
    [OPTION_ACCEPT] = {"--accept", IN_COMPARE},
    [OPTION_ARRAYS] = {"-arrays", IN_JOB | IN_CASE},
    [OPTION_NET_TEST] = {"-net-test", IN_JOB | IN_CASE},
    [OPTION_MODEL] = {"-model", IN_JOB | IN_CASE},
    [OPTION_XVERSION] = {"-xversion", IN_JOB | IN_CASE},
    [OPTION_LOCAL_FENCE_SHORTCUT] = {"--local-fence-shortcut", IN_JOB | IN_CASE},
    [OPTION_NO_PROBE] = {"--no-probe", IN_JOB | IN_CASE | IN_SUITES},
    [OPTION_NO_SHORTCUTS] = {"--no-shortcuts", IN_JOB | IN_CASE | IN_SUITES},
    [OPTION_SYSLOG] = {"--syslog", IN_JOB | IN_SUITES},
    [OPTION_STRICT] = {"--strict", IN_JOB | IN_RUN},
    [OPTION_TRACE] = {"--trace", IN_JOB | IN_SUITES},
    [OPTION_VERBOSE] = {"-v", IN_JOB | IN_SUITES},
    [OPTION_QUIET] = {"-q", IN_JOB | IN_SUITES},
    [OPTION_H] = {"-h", IN_COMMANDS},
    [OPTION_HELP] = {"--help", IN_COMMANDS},
    [OPTION_VERSION] = {"--version", IN_COMMANDS},
};

static const char *const command_names[] = {
    [COMMAND_RUN] = "run",         [COMMAND_LIST] = "list",     [COMMAND_REPORT] = "report",
    [COMMAND_COMPARE] = "compare", [COMMAND_MATRIX] = "matrix", NULL};

struct parser {
    struct options *options;
    struct placement_request placement;
    uint32_t scope;
    bool given[OPTION_COUNT];
    struct text repeated; /* the options that a case is rerun with */
    struct error *error;
};

static const char *spelling_at(size_t index)
{
    return index < OPTION_COUNT ? table[index].spelling : NULL;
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
        if (parser->given[OPTION_PROGRAM])
            return FAIL(error, "a job has one program; put its arguments after --");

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
        plan->server_library =
            (struct library_choice){.option = table[option].spelling, .name = value};
        return true;
    case OPTION_CLIENT_PMIX:
        plan->client_library =
            (struct library_choice){.option = table[option].spelling, .name = value};
        return true;
    case OPTION_EXPORT:
        return read_export(&plan->exports, value, error);
    case OPTION_OUT:
        plan->out = value;
        return true;
    case OPTION_ATTACH:
        plan->attach = value;
        return true;
    case OPTION_SEED:

        return parse_u64(value, INT64_MAX, &plan->seed) ||
               FAIL(error, "'%s' is not a whole number from 0 to %lld", value,
                    (long long)INT64_MAX);
    case OPTION_AFTER_HANG:
        return parse_duration(value, BARE_IS_SECONDS, &plan->after_hang, error);
    case OPTION_MAX_GROWTH:
        return growth_limits_parse(&plan->max_growth, value, error);
    case OPTION_LAUNCHER:
        return launcher_parse(&plan->launcher, value, error);
    case OPTION_LAUNCHER_NODES:
        return read_count(value, MAX_NODES, &plan->launcher.nodes, error);
    case OPTION_WORKERS:
        return read_count(value, MAX_WORKERS, &parser->options->workers, error);
    case OPTION_FORMAT:
        return format_from_name(value, &parser->options->format, error);
    case OPTION_SUITE:
        words_add(&parser->options->suites, value);
        return true;
    case OPTION_ACCEPT:
        words_add(&parser->options->accepted, value);
        return true;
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
    plan->takes_shortcuts &= option != OPTION_NO_SHORTCUTS;
    plan->strict |= option == OPTION_STRICT;
    plan->trace |= option == OPTION_TRACE;
    options->wants_probe &= option != OPTION_NO_PROBE;
    if (option == OPTION_VERBOSE || option == OPTION_QUIET)
        plan->verbosity = option == OPTION_VERBOSE ? VERBOSITY_OUTPUT : VERBOSITY_QUIET;
    if (option == OPTION_H || option == OPTION_HELP || option == OPTION_VERSION)
        options->command = option == OPTION_VERSION ? COMMAND_VERSION : COMMAND_HELP;
    /* simptest's -xversion turns off a made-up second node, which this host never invents. */
}

static bool refuse_out_of_place(const struct parser *parser, enum option option)
{
    const char *spelling = table[option].spelling;

    if (parser->scope == IN_CASE)
        return FAIL(parser->error, "%s is not for a case to choose", spelling);
    if (parser->scope == IN_JOB)
        return FAIL(parser->error, "%s is an option of 'harness %s'", spelling,
                    table[option].scopes & IN_RUN ? "run" : "compare");
    return FAIL(parser->error, "%s does not apply to 'harness %s'%s", spelling,
                command_names[parser->options->command],
                parser->scope & IN_SUITES && table[option].scopes & IN_JOB &&
                        !(table[option].scopes & IN_RUN)
                    ? "; each case has its own"
                    : "");
}

/* How a run looks and where it is kept have no bearing on a case's result. */
static void note_for_rerun(struct parser *parser, enum option option, const char *value)
{
    if (option == OPTION_OUT || option == OPTION_WORKERS || option == OPTION_FORMAT ||
        option == OPTION_QUIET || option == OPTION_SEED || option == OPTION_SUITE ||
        option == OPTION_ACCEPT)
        return;
    text_printf(&parser->repeated, " %s%s", table[option].spelling, value ? " " : "");
    if (value)
        text_add_shell_word(&parser->repeated, value);
}

/* OPTION_COUNT if there is none. */
static enum option find_option(const char *name, size_t length)
{
    enum option option = OPTION_RANKS;

    while (option < OPTION_COUNT &&
           (strlen(without_dashes(table[option].spelling)) != length ||
            strncmp(without_dashes(table[option].spelling), name, length) != 0))
        option++;
    return option;
}

/* Reads the option at `argv[*at]`, and moves past it and its value. */
static bool read_option(struct parser *parser, char *const argv[], int *at)
{
    const char *word = argv[(*at)++];
    const char *name = without_dashes(word);
    /* As in make, -j4 is -j 4. */
    const bool is_joined = *name == 'j' && name[1] >= '0' && name[1] <= '9';
    const size_t length = is_joined ? 1 : strcspn(name, "=");
    const char *value = name[length] ? name + length + !is_joined : NULL;
    const enum option option = find_option(name, length);

    if (option == OPTION_COUNT) {
        error_format(parser->error, "unknown option '%s'%s", word,
                     parser->given[OPTION_PROGRAM] ? " (the program's own options go after --)"
                                                   : "");
        return length > 2 && error_suggest(parser->error, word, spelling_at);
    }
    if (!(table[option].scopes & parser->scope))
        return refuse_out_of_place(parser, option);
    if (option >= OPTION_ARRAYS && value)
        return FAIL(parser->error, "%s takes no value", table[option].spelling);
    if (option >= OPTION_ARRAYS) {
        apply_flag(parser->options, option);
    } else {
        if (!value && argv[*at])
            value = argv[(*at)++];
        if (!value || !*value)
            return FAIL(parser->error, "%s needs a value", table[option].spelling);
        if (!apply_value(parser, option, value))
            return FAIL(parser->error, "%s: %s", table[option].spelling, parser->error->text);
    }
    parser->given[option] = true;
    note_for_rerun(parser, option, value);
    return true;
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

/* The option that needs a run to have one set of servers, or NULL. */
static const char *single_lane_option(const struct parser *parser)
{
    static const enum option options[] = {OPTION_TRACE, OPTION_ATTACH, OPTION_MAX_GROWTH,
                                          OPTION_LAUNCHER};

    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (parser->given[options[i]])
            return table[options[i]].spelling;
    }
    return NULL;
}

static bool plan_lanes(const struct parser *parser)
{
    struct plan *plan = &parser->options->plan;
    const uint32_t wanted = parser->options->workers;

    if (wanted < 2)
        return true;
    if (single_lane_option(parser))
        return FAIL(parser->error, "%s takes one cycle at a time, so it cannot go with -j %u",
                    single_lane_option(parser), wanted);
    plan->lanes = wanted < plan->cycles ? wanted : plan->cycles;
    return (plan->lanes * plan->placement.size <= MAX_RANKS &&
            plan->lanes * plan->placement.nodes <= MAX_NODES) ||
           FAIL(parser->error, "-j %u: at most %d ranks and %d nodes can run at once", wanted,
                MAX_RANKS, MAX_NODES);
}

static void write_rerun_commands(const struct parser *parser, char *const argv[])
{
    struct options *options = parser->options;
    const unsigned long long seed = options->plan.seed;
    struct text command = {0};

    text_add_shell_word(&command, *argv++);
    options->rerun_prefix = xasprintf("%s run --seed %llu%s", text_string(&command), seed,
                                      text_string(&parser->repeated));
    if (options->command != COMMAND_JOB)
        text_printf(&command, " %s", *argv++);
    if (!parser->given[OPTION_SEED])
        text_printf(&command, " --seed %llu", seed);
    for (; *argv; argv++) {
        text_add(&command, " ");
        text_add_shell_word(&command, *argv);
    }
    options->plan.command = text_take(&command);
}

static uint32_t fresh_seed(void)
{
    uint64_t state = (uint64_t)clock_micros() ^ (uint64_t)getpid() << 32;

    return (uint32_t)random_next(&state);
}

static void set_defaults(struct options *options)
{
    *options = (struct options){.program = "fence",
                                .wants_probe = true,
                                .plan = {.cycles = 1,
                                         .lanes = 1,
                                         .timeout = DEFAULT_TIMEOUT,
                                         .grace = DEFAULT_GRACE,
                                         .seed = fresh_seed(),
                                         .takes_shortcuts = true,
                                         .server_nspace = xasprintf("harness.%d.servers", getpid()),
                                         .verbosity = VERBOSITY_NORMAL}};
}

static bool is_option(const char *word)
{
    return word && word[0] == '-' && word[1] && strcmp(word, "--") != 0;
}

static const char *command_name_at(size_t index)
{
    return command_names[COMMAND_RUN + index];
}

static bool read_job(struct parser *parser, char *const words[])
{
    struct plan *plan = &parser->options->plan;
    int at = 0;

    while (is_option(words[at])) {
        if (!read_option(parser, words, &at))
            return false;
        if (parser->options->command != COMMAND_JOB)
            return true;
    }
    if (words[at] && strcmp(words[at], "--") == 0)
        at++;
    else if (words[at] && parser->scope == IN_CASE)
        return FAIL(parser->error, "'%s' is not an option", words[at]);
    else if (words[at] && !parser->given[OPTION_PROGRAM])
        return FAIL(parser->error, "unexpected '%s'; name a program with -e, and see --help",
                    words[at]) ||
               (at == 0 && error_suggest(parser->error, words[at], command_name_at));
    /* Otherwise the library would keep the upcall from the rule. */
    for (uint32_t i = 0; !parser->given[OPTION_MONITOR] && i < plan->rules.count; i++)
        plan->host_monitors |= plan->rules.rules[i].callback == CALLBACK_MONITOR;
    words_add(&plan->argv, parser->options->program);
    words_add_all(&plan->argv, words + at);
    return placement_plan(&plan->placement, parser->placement, parser->error) &&
           rules_fit_job(plan, parser->error) && plan_lanes(parser) &&
           (parser->scope == IN_CASE || measure_can_judge(plan, parser->error));
}

/* Operands and options may come in any order. */
static bool read_command(struct parser *parser, char *const words[])
{
    struct options *options = parser->options;
    bool takes_options = true;

    for (int at = 0; words[at] && options->command < COMMAND_HELP;) {
        if (takes_options && is_option(words[at])) {
            if (!read_option(parser, words, &at))
                return false;
        } else if (takes_options && strcmp(words[at], "--") == 0) {
            takes_options = false;
            at++;
        } else {
            words_add(&options->operands, words[at++]);
        }
    }
    options->has_reps = parser->given[OPTION_REPS];
    options->has_timeout = parser->given[OPTION_TIMEOUT];
    options->has_grace = parser->given[OPTION_GRACE];
    return options->command != COMMAND_REPORT || options->operands.count == 1 ||
           FAIL(parser->error, "'harness report' takes one folder of results");
}

static bool options_fit_launcher(const struct parser *parser)
{
    const struct plan *plan = &parser->options->plan;
    const char *option = parser->given[OPTION_PPN] ? "--ppn" : fit_host_option(plan);

    if (!plan->launcher.command)
        return !plan->launcher.nodes || FAIL(parser->error, "--launcher-nodes needs --launcher");
    return !option || FAIL(parser->error,
                           "%s is for the harness's own host, which --launcher replaces", option);
}

bool options_parse(struct options *options, int argc, char *const argv[], struct error *error)
{
    struct parser parser = {.options = options, .error = error};
    struct plan *plan = &options->plan;

    set_defaults(options);
    for (enum command command = COMMAND_RUN; argc > 1 && command_names[command]; command++) {
        if (strcmp(argv[1], command_names[command]) == 0)
            options->command = command;
    }
    parser.scope = 1U << options->command;

    const bool valid = (options->command == COMMAND_JOB ? read_job(&parser, argv + 1)
                                                        : read_command(&parser, argv + 2)) &&
                       options_fit_launcher(&parser);

    if (!plan->client_library.name)
        plan->client_library = plan->server_library;
    if (valid && options->command < COMMAND_HELP)
        write_rerun_commands(&parser, argv);
    text_free(&parser.repeated);
    return valid;
}

bool options_parse_case(struct options *options, const struct words *arguments, struct error *error)
{
    struct parser parser = {.options = options, .scope = IN_CASE, .error = error};

    set_defaults(options);

    const bool valid = read_job(&parser, arguments->items);

    text_free(&parser.repeated);
    return valid;
}

void options_free(struct options *options)
{
    plan_free(&options->plan);
    words_free(&options->operands);
    words_free(&options->suites);
    words_free(&options->accepted);
    free(options->rerun_prefix);
}
