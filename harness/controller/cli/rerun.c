#include "cli/rerun.h"

#include "cli/option_spec.h"

static char *make_rerun_prefix(const struct options *options, const char *program)
{
    const bool is_sweep = options->command->scope == IN_SWEEP;
    struct text text = {0};

    text_add_shell_word(&text, program);
    text_printf(&text, "%s --seed %llu", is_sweep ? "" : " run",
                (unsigned long long)options->plan.shared.seed);
    for (size_t i = 0; !is_sweep && i < options->given_count; i++) {
        const struct given_option *given = &options->given[i];

        if (given->spec->traits & NOT_FOR_RERUN)
            continue;
        text_printf(&text, " %s%s", given->spec->spelling, given->value ? " " : "");
        if (given->value)
            text_add_shell_word(&text, given->value);
    }
    return text_take(&text);
}

static char *make_rerun_command(const struct options *options, char *const argv[])
{
    struct text text = {0};

    text_add_shell_word(&text, *argv++);
    if (options->command->scope != IN_JOB)
        text_printf(&text, " %s", *argv++);
    if (!options_have(options, "--seed"))
        text_printf(&text, " --seed %llu", (unsigned long long)options->plan.shared.seed);
    for (; *argv; argv++) {
        text_add(&text, " ");
        text_add_shell_word(&text, *argv);
    }
    return text_take(&text);
}

static bool is_for_rerun(const struct options *options, char *const *word)
{
    for (size_t i = 0; i < options->given_count; i++) {
        const struct given_option *given = &options->given[i];

        if (word >= given->words && word < given->words + given->word_count)
            return !(given->spec->traits & NOT_FOR_RERUN);
    }
    return true;
}

/* The words keep their order, since options and arguments alternate in a job of several programs.
 */
static char *make_rerun_suffix(const struct options *options, char *const words[])
{
    struct text text = {0};

    for (; *words; words++) {
        if (!is_for_rerun(options, words))
            continue;
        text_add(&text, " ");
        text_add_shell_word(&text, *words);
    }
    return text_take(&text);
}

void rerun_describe(struct options *options, char *const argv[])
{
    options->plan.shared.command = make_rerun_command(options, argv);
    options->rerun_prefix = make_rerun_prefix(options, argv[0]);
    if (options->command->scope == IN_SWEEP)
        options->rerun_suffix = make_rerun_suffix(options, argv + 2);
}
