#include "cli/option_readers.h"

#include "util/number.h"

#include <stdlib.h>
#include <string.h>

bool read_flag(struct option_use use)
{
    *(bool *)use.field = true;
    return true;
}

bool read_negated_flag(struct option_use use)
{
    *(bool *)use.field = false;
    return true;
}

bool read_nothing(struct option_use use)
{
    (void)use;
    return true;
}

bool read_either(struct option_use use)
{
    struct words choices = words_split(use.spec->value, '|');
    const bool valid =
        words_contain(&choices, use.text) ||
        FAIL(use.error, "'%s' is neither %s nor %s", use.text, choices.items[0], choices.items[1]);

    *(bool *)use.field = strcmp(use.text, choices.items[1]) == 0;
    words_free(&choices);
    return valid;
}

bool read_count(struct option_use use)
{
    uint32_t *count = use.field;

    return (parse_u32(use.text, use.spec->number, count) && *count > 0) ||
           FAIL(use.error, "'%s' is not a whole number from 1 to %u", use.text, use.spec->number);
}

bool read_duration(struct option_use use)
{
    return parse_duration(use.text, BARE_IS_SECONDS, use.field, use.error);
}

bool read_time_limit(struct option_use use)
{
    return read_duration(use) &&
           (*(int64_t *)use.field > 0 || FAIL(use.error, "'%s' leaves no time to run", use.text));
}

bool read_text(struct option_use use)
{
    *(const char **)use.field = use.text;
    return true;
}

bool read_texts(struct option_use use)
{
    words_add(use.field, use.text);
    return true;
}

bool read_program(struct option_use use)
{
    if (*(const char **)use.field)
        return FAIL(
            use.error,
            "a job has one program, or several with ':' between them; put its arguments after --");
    return read_text(use);
}

bool read_export(struct option_use use)
{
    if (*use.text == '=')
        return FAIL(use.error, "'%s' has no variable name", use.text);
    if (strchr(use.text, '='))
        return read_texts(use);

    const char *value = getenv(use.text);

    if (!value)
        return FAIL(use.error, "%s is not set; give a value, as in %s=1", use.text, use.text);

    char *assignment = xasprintf("%s=%s", use.text, value);

    words_add(use.field, assignment);
    free(assignment);
    return true;
}

bool read_rule(struct option_use use)
{
    return rule_list_add(use.field, use.text, use.error);
}

bool read_seed(struct option_use use)
{
    return parse_u64(use.text, INT64_MAX, use.field) ||
           FAIL(use.error, "'%s' is not a whole number from 0 to %lld", use.text,
                (long long)INT64_MAX);
}

bool read_library(struct option_use use)
{
    *(struct library_choice *)use.field =
        (struct library_choice){.option = use.spec->spelling, .name = use.text};
    return true;
}

bool read_launcher(struct option_use use)
{
    return launcher_parse(use.field, use.text, use.error);
}

bool read_imitation(struct option_use use)
{
    return imitation_choose(use.field, use.text, use.error);
}

bool read_acceptance(struct option_use use)
{
    acceptances_add(use.field, use.text, "");
    return true;
}

bool read_acceptances(struct option_use use)
{
    return acceptances_load(use.field, use.text, use.error);
}

bool read_growth(struct option_use use)
{
    return growth_limits_parse(use.field, use.text, use.error);
}

bool read_defects(struct option_use use)
{
    return defects_load(use.field, use.text, use.error);
}

bool read_format(struct option_use use)
{
    return format_find(use.text, use.field, use.error);
}

bool read_verbosity(struct option_use use)
{
    *(enum verbosity *)use.field = (enum verbosity)use.spec->number;
    return true;
}

bool read_ranks(struct option_use use)
{
    return rank_set_parse(use.field, use.text, MAX_RANKS) ||
           FAIL(use.error, "expected ranks below %d, such as 1 or 0-2,5, not '%s'", MAX_RANKS,
                use.text);
}
