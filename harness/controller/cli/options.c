#include "cli/options.h"

#include "cli/option_readers.h"
#include "cli/rerun.h"
#include "cli/simptest.h"
#include "util/clock.h"
#include "util/number.h"
#include "util/random.h"
#include "util/suggest.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_TIMEOUT = 60 * MICROS_PER_SECOND,
    DEFAULT_GRACE = 2 * MICROS_PER_SECOND,
    /* A server takes a minute or more to lay out a million ranks for its first client. */
    TIMEOUT_PER_REGISTERED_RANK = 500,
};

#define DEFAULT_PROGRAM "fence"

struct parser {
    struct options *options;
    const struct command *commands; /* NULL for a case */
    enum scope scope;
    struct error *error;
};

static void *field_of(const struct options *options, const struct option_spec *spec)
{
    return (char *)options + spec->offset;
}

static bool apply(struct options *options, struct given_option given, struct error *error)
{
    return given.spec->read(
        (struct option_use){given.spec, field_of(options, given.spec), given.value, error});
}

bool options_have(const struct options *options, const char *spelling)
{
    for (size_t i = 0; i < options->given_count; i++) {
        if (strcmp(options->given[i].spec->spelling, spelling) == 0)
            return true;
    }
    return false;
}

/* The first given option with this trait, or NULL. An EITHER option that is set to its default does
 * not count. */
static const char *given_with(const struct options *options, enum option_trait trait)
{
    for (size_t i = 0; i < options->given_count; i++) {
        const struct option_spec *spec = options->given[i].spec;

        if (spec->traits & trait && (spec->read != read_either || *(bool *)field_of(options, spec)))
            return spec->spelling;
    }
    return NULL;
}

const char *options_need_own_host(const struct options *options)
{
    return given_with(options, OWN_HOST_ONLY);
}

static const char *spelling_at(size_t index)
{
    return option_specs[index].spelling;
}

static const char *without_dashes(const char *word)
{
    return word + (word[1] == '-' ? 2 : 1);
}

/* NULL if there is none. */
static const struct option_spec *find_option(const char *name, size_t length)
{
    for (const struct option_spec *spec = option_specs; spec->spelling; spec++) {
        const char *own = without_dashes(spec->spelling);

        if (strlen(own) == length && strncmp(own, name, length) == 0)
            return spec;
    }
    return NULL;
}

static bool refuse_out_of_place(const struct parser *parser, const struct option_spec *spec)
{
    const struct command *taker = parser->commands;

    if (parser->scope == IN_CASE)
        return FAIL(parser->error, "%s is not for a case to choose", spec->spelling);
    while (!(taker->scope & spec->scopes))
        taker++;
    if (parser->scope == IN_JOB)
        return FAIL(parser->error, "%s is an option of 'harness %s'", spec->spelling, taker->name);
    return FAIL(parser->error, "%s does not apply to 'harness %s'%s", spec->spelling,
                parser->options->command->name,
                parser->scope & IN_SUITES && spec->scopes & IN_JOB && !(spec->scopes & IN_RUN)
                    ? "; each case has its own"
                    : "");
}

/* Reads the option at `argv[*at]`, and moves past it and its value. */
static bool read_option(struct parser *parser, char *const argv[], int *at)
{
    struct options *options = parser->options;
    const int start = *at;
    const char *word = argv[(*at)++];
    const char *name = without_dashes(word);
    /* As in make, -j4 is -j 4. */
    const bool is_joined = *name == 'j' && name[1] >= '0' && name[1] <= '9';
    const size_t length = is_joined ? 1 : strcspn(name, "=");
    const char *value = name[length] ? name + length + !is_joined : NULL;
    const struct option_spec *spec = find_option(name, length);

    if (!spec) {
        error_format(parser->error, "unknown option '%s'%s", word,
                     options->program ? " (the program's own options go after --)" : "");
        return length > 2 && error_suggest(parser->error, word, spelling_at);
    }
    if (!(spec->scopes & parser->scope))
        return refuse_out_of_place(parser, spec);
    if (!spec->value && value)
        return FAIL(parser->error, "%s takes no value", spec->spelling);
    if (spec->value && !value && argv[*at])
        value = argv[(*at)++];
    if (spec->value && (!value || !*value))
        return FAIL(parser->error, "%s needs a value", spec->spelling);

    const struct given_option given = {spec, value, argv + start, *at - start};

    options->given = xreallocarray(options->given, options->given_count + 1, sizeof(given));
    options->given[options->given_count++] = given;
    return apply(options, given, parser->error) ||
           FAIL(parser->error, "%s: %s", spec->spelling, parser->error->text);
}

/* A node can kill only its own ranks. */
static bool victims_fit_job(const struct rule *rule, const struct placement *placement,
                            struct error *error)
{
    for (const struct step *step = rule->steps; step < rule->steps + rule->step_count; step++) {
        if (step->action != ACTION_KILL)
            continue;
        if (step->victim >= placement->size)
            return FAIL(error, "--rule: bad rule '%s': there is no rank %u; the last is rank %u",
                        rule->text, step->victim, placement->size - 1);

        const uint32_t node = placement_node_of(placement, step->victim);

        if (placement->nodes > 1 && rule->node != node)
            return FAIL(error,
                        "--rule: bad rule '%s': kill(%u) needs node=%u, where that rank runs",
                        rule->text, step->victim, node);
    }
    return true;
}

static bool rules_fit_job(const struct plan *plan, struct error *error)
{
    for (uint32_t i = 0; i < plan->host.rules.count; i++) {
        const struct rule *rule = &plan->host.rules.rules[i];

        if (rule->node != RULE_ANY && rule->node >= plan->job.placement.nodes)
            return FAIL(error, "--rule: bad rule '%s': there is no node %u; the last is node %u",
                        rule->text, rule->node, plan->job.placement.nodes - 1);
        if (rule->rank != RULE_ANY && rule->rank >= plan->job.placement.size)
            return FAIL(error, "--rule: bad rule '%s': there is no rank %u; the last is rank %u",
                        rule->text, rule->rank, plan->job.placement.size - 1);
        if (!victims_fit_job(rule, &plan->job.placement, error))
            return false;
    }
    return true;
}

static bool plan_lanes(struct options *options, struct error *error)
{
    struct job_plan *job = &options->plan.job;
    const uint32_t wanted = options->workers;
    const char *obstacle = given_with(options, ONE_LANE_ONLY);

    if (wanted < 2)
        return true;
    if (obstacle)
        return FAIL(error, "%s takes one cycle at a time, so it cannot go with -j %u", obstacle,
                    wanted);
    job->lanes = wanted < job->cycles ? wanted : job->cycles;
    return (job->lanes * job->placement.size <= MAX_RANKS &&
            job->lanes * job->placement.nodes <= MAX_NODES) ||
           FAIL(error, "-j %u: at most %d ranks and %d nodes can run at once", wanted, MAX_RANKS,
                MAX_NODES);
}

static uint32_t fresh_seed(void)
{
    uint64_t state = (uint64_t)clock_micros() ^ (uint64_t)getpid() << 32;

    return (uint32_t)random_next(&state);
}

static void set_defaults(struct options *options)
{
    *options =
        (struct options){.format = TEXT_FORMAT,
                         .plan.job = {.uses_probe = true,
                                      .cycles = 1,
                                      .lanes = 1,
                                      .timeout = DEFAULT_TIMEOUT,
                                      .least_server_time = DEFAULT_TIMEOUT,
                                      .grace = DEFAULT_GRACE},
                         .plan.host = {.takes_shortcuts = true,
                                       .server_nspace = xasprintf("harness.%d.servers", getpid())},
                         .plan.shared = {.seed = fresh_seed(), .verbosity = VERBOSITY_NORMAL}};
}

static bool is_option(const char *word)
{
    return word && word[0] == '-' && word[1] && strcmp(word, "--") != 0;
}

/* With --help or --version nothing runs, so the rest of the command line is not read. */
static bool only_asks(const struct options *options)
{
    return options->wants_help || options->wants_version;
}

static bool refuse_operand(const struct parser *parser, const char *word, bool is_first)
{
    struct words names = {0};

    if (parser->scope == IN_CASE)
        return FAIL(parser->error, "'%s' is not an option", word);
    error_format(parser->error, "unexpected '%s'; name a program with -e, and see --help", word);
    for (const struct command *command = parser->commands + 1; is_first && command->name; command++)
        words_add(&names, command->name);
    error_suggest_word(parser->error, word, &names);
    words_free(&names);
    return false;
}

/* `: -e PROG` and `: -n RANKS -e PROG` start another program. Any other colon is an argument. */
static bool starts_program(const struct parser *parser, char *const word[])
{
    if (parser->scope == IN_CASE || parser->options->plan.job.is_simptest || !word[0] ||
        strcmp(word[0], ":") != 0 || !word[1])
        return false;

    const char *next = strcmp(word[1], "-n") == 0 && word[2] ? word[3] : word[1];

    return next && strcmp(next, "-e") == 0;
}

/* Reads options and then a program's arguments, up to the next program. */
static bool read_program_part(struct parser *parser, char *const words[], int *at,
                              struct words *argv)
{
    struct options *options = parser->options;

    while (is_option(words[*at]) && !only_asks(options)) {
        if (!read_option(parser, words, at))
            return false;
    }
    if (words[*at] && strcmp(words[*at], "--") == 0)
        ++*at;
    else if (words[*at] && !options->program && !only_asks(options))
        return refuse_operand(parser, words[*at], *at == 0 && parser->scope == IN_JOB);
    words_add(argv, options->program ? options->program : DEFAULT_PROGRAM);
    while (words[*at] && !starts_program(parser, words + *at))
        words_add(argv, words[(*at)++]);
    return true;
}

/* Each of several programs has one rank, unless its own -n says otherwise. */
static bool read_programs(struct parser *parser, char *const words[])
{
    struct options *options = parser->options;
    struct job_plan *job = &options->plan.job;
    int at = 0;
    bool valid = read_program_part(parser, words, &at, &job->argv);

    while (valid && words[at] && !only_asks(options)) {
        const uint32_t earlier = options->shape.ranks ? options->shape.ranks : 1;

        job->later = xreallocarray(job->later, job->later_count + 1, sizeof(*job->later));

        struct later_program *later = &job->later[job->later_count++];

        *later = (struct later_program){0};
        options->program = NULL;
        options->shape.ranks = 1;
        at++;
        valid = read_program_part(parser, words, &at, &later->argv);
        later->size = options->shape.ranks;
        options->shape.ranks += earlier;
        valid = valid && (options->shape.ranks <= MAX_RANKS ||
                          FAIL(parser->error, "a job has at most %d ranks", MAX_RANKS));
    }
    return valid;
}

static bool deaths_fit_job(const struct job_plan *job, struct error *error)
{
    const uint32_t last = job->may_die.count ? job->may_die.ranks[job->may_die.count - 1] : 0;

    return last < job->placement.size ||
           FAIL(error, "--may-die: there is no rank %u; the last is rank %u", last,
                job->placement.size - 1);
}

static bool read_job(struct parser *parser, char *const words[])
{
    struct options *options = parser->options;
    struct plan *plan = &options->plan;

    if (!read_programs(parser, words))
        return false;
    if (only_asks(options))
        return true;
    /* A rule on `monitor` implies --monitor host, without which the library never makes the upcall.
     */
    for (uint32_t i = 0; !options_have(options, "--monitor") && i < plan->host.rules.count; i++)
        plan->host.monitors |= plan->host.rules.rules[i].callback == CALLBACK_MONITOR;
    if (!options_have(options, "--timeout"))
        plan->job.timeout += (int64_t)options->whole.ranks * TIMEOUT_PER_REGISTERED_RANK;
    return placement_plan(&plan->job.placement, options->shape, parser->error) &&
           absent_part_plan(&plan->job.absent, &plan->job.placement, options->whole,
                            parser->error) &&
           deaths_fit_job(&plan->job, parser->error) && rules_fit_job(plan, parser->error) &&
           (parser->scope == IN_SWEEP || plan_lanes(options, parser->error)) &&
           (parser->scope == IN_CASE || plan_can_judge_growth(plan, parser->error));
}

/* Operands and options may come in any order. */
static bool read_command(struct parser *parser, char *const words[])
{
    bool takes_options = true;

    for (int at = 0; words[at] && !only_asks(parser->options);) {
        if (takes_options && is_option(words[at])) {
            if (!read_option(parser, words, &at))
                return false;
        } else if (takes_options && strcmp(words[at], "--") == 0) {
            takes_options = false;
            at++;
        } else {
            words_add(&parser->options->operands, words[at++]);
        }
    }
    return true;
}

static bool options_fit_launcher(const struct options *options, struct error *error)
{
    const struct launcher *launcher = &options->plan.shared.launcher;
    /* In a case, --ppn only gives the job's size, so the case still runs. */
    const char *option = options->plan.job.later_count ? "a job of several programs"
                         : options->shape.per_node     ? "--ppn"
                                                       : options_need_own_host(options);

    if (!launcher->command)
        return !launcher->nodes || options->plan.host.imitation.file ||
               FAIL(error, "--launcher-nodes needs --launcher or --imitate");
    return !option ||
           FAIL(error, "%s is for the harness's own host, which --launcher replaces", option);
}

bool options_parse(struct options *options, const struct command commands[], int argc,
                   char *const argv[], struct error *error)
{
    struct shared_plan *shared = &options->plan.shared;

    set_defaults(options);
    options->command = commands;
    for (const struct command *command = commands + 1; argc > 1 && command->name; command++) {
        if (strcmp(argv[1], command->name) == 0)
            options->command = command;
    }
    if (options->command == commands && simptest_is_meant(argv))
        options->translated = simptest_translate(argv);

    struct parser parser = {options, commands, options->command->scope, error};
    char *const *words = options->translated.count ? options->translated.items
                                                   : argv + (parser.scope == IN_JOB ? 1 : 2);

    if (!(parser.scope & IN_PROGRAM ? read_job : read_command)(&parser, words) ||
        !options_fit_launcher(options, error))
        return false;
    shared->fails_fast |= shared->is_bisecting;
    shared->excuses_nothing |= shared->is_bisecting;
    if (!shared->client_library.name)
        shared->client_library = shared->server_library;
    rerun_describe(options, argv);
    return true;
}

bool options_parse_case(struct options *options, const struct words *arguments, struct error *error)
{
    set_defaults(options);
    return read_job(&(struct parser){options, NULL, IN_CASE, error}, arguments->items);
}

static bool is_of_job_or_host(const struct option_spec *spec)
{
    return spec->offset >= offsetof(struct options, plan.job) &&
           spec->offset < offsetof(struct options, plan.shared);
}

void options_inherit(struct options *of_case, const struct options *of_run)
{
    struct error impossible; /* these values have been read once already */

    of_case->plan.shared = of_run->plan.shared;
    for (size_t i = 0; i < of_run->given_count; i++) {
        if (is_of_job_or_host(of_run->given[i].spec))
            apply(of_case, of_run->given[i], &impossible);
    }
}

void options_free(struct options *options)
{
    plan_free(&options->plan);
    words_free(&options->translated);
    words_free(&options->operands);
    words_free(&options->suites);
    acceptances_free(&options->accepted);
    words_free(&options->sites);
    free(options->given);
    free(options->rerun_prefix);
    free(options->rerun_suffix);
}
