#include "program/step.h"

#include "util/number.h"
#include "util/suggest.h"
#include "util/words.h"

#include <string.h>

static const char *const actor_names[ACTOR_COUNT] = {"0", "1", "2",  "3",  "4", "5",
                                                     "6", "7", "c0", "c1", "t"};

uint32_t set_next(uint64_t set, uint32_t first)
{
    return first < SET_END && set >> first ? first + (uint32_t)__builtin_ctzll(set >> first)
                                           : SET_END;
}

uint32_t set_size(uint64_t set)
{
    return (uint32_t)__builtin_popcountll(set);
}

uint64_t job_of_actor(uint32_t actor)
{
    return actor < FIRST_CHILD ? RANK_ACTORS : actor < TOOL_ACTOR ? CHILD_ACTORS : BIT(TOOL_ACTOR);
}

uint32_t rank_of_actor(uint32_t actor)
{
    return actor - set_next(job_of_actor(actor), 0);
}

bool step_has(const struct program_step *step, enum step_option option)
{
    return step->options & BIT(option);
}

static bool has_fitting_arguments(const struct program_step *step, struct error *error)
{
    const struct step_form *form = &step_forms[step->kind];

    for (enum step_argument argument = 0; argument < ARGUMENT_COUNT; argument++) {
        const struct argument_form *own = &argument_forms[argument];
        const uint32_t value = step->arguments[argument];

        if (!value && form->required & BIT(argument))
            return FAIL(error, "%s needs %s=", form->name, own->name);
        if (value && !((form->required | form->optional) & BIT(argument)))
            return FAIL(error, "%s takes no %s=", form->name, own->name);
        if (own->sort == SORT_ACTOR && set_size(value) > 1)
            return FAIL(error, "%s= takes one process", own->name);
        if (own->sort == SORT_NUMBER && value > own->most)
            return FAIL(error, "%s= takes a number from 1 to %u", own->name, own->most);
    }
    return true;
}

bool step_is_well_formed(const struct program_step *step, struct error *error)
{
    const struct step_form *form = &step_forms[step->kind];

    if (!step->actors || (form->cast == CAST_ONE && set_size(step->actors) > 1))
        return FAIL(error, "%s needs %s", form->name,
                    form->cast == CAST_ONE ? "one process" : "processes");
    EACH_MEMBER(option, step->options) {
        if (!(form->options & BIT(option)))
            return FAIL(error, "%s has no option '%s'", form->name, option_forms[option].name);
        if (set_size(step->options & option_family(option)) > 1)
            return FAIL(error, "'%s' excludes another of its options", option_forms[option].name);
    }
    return has_fitting_arguments(step, error);
}

static const char *kind_name_at(size_t index)
{
    return index < STEP_KIND_COUNT ? step_forms[index].name : NULL;
}

static const char *option_name_at(size_t index)
{
    return index < OPTION_COUNT ? option_forms[index].name : NULL;
}

static const char *argument_name_at(size_t index)
{
    return index < ARGUMENT_COUNT ? argument_forms[index].name : NULL;
}

static const char *actor_name_at(size_t index)
{
    return index < ACTOR_COUNT ? actor_names[index] : NULL;
}

static bool find_name(const char *name, name_at_fn *name_at, const char *noun, uint32_t *index,
                      struct error *error)
{
    for (*index = 0; name_at(*index); ++*index) {
        if (strcmp(name_at(*index), name) == 0)
            return true;
    }
    error_format(error, "there is no %s '%s'", noun, name);
    error_suggest(error, name, name_at);
    return false;
}

static bool parse_actors(const char *text, uint32_t *actors, struct error *error)
{
    struct words names = words_split(text, ',');
    uint32_t actor = 0;
    bool valid = true;

    for (size_t i = 0; valid && i < names.count; i++) {
        valid = find_name(names.items[i], actor_name_at, "process", &actor, error);
        *actors |= 1U << actor;
    }
    words_free(&names);
    return valid;
}

static bool parse_word(struct program_step *step, char *word, struct error *error)
{
    char *value = strchr(word, '=');
    uint32_t index = 0;

    if (!value) {
        const bool is_known = find_name(word, option_name_at, "option", &index, error);

        step->options |= BIT(index);
        return is_known;
    }
    *value++ = '\0';
    if (!find_name(word, argument_name_at, "argument", &index, error))
        return false;

    uint32_t *field = &step->arguments[index];

    if (*field)
        return FAIL(error, "%s= is given twice", word);
    if (argument_forms[index].sort != SORT_NUMBER)
        return parse_actors(value, field, error);
    return (parse_u32(value, UINT32_MAX, field) && *field) ||
           FAIL(error, "%s= takes a number from 1 to %u", word, argument_forms[index].most);
}

bool step_parse(struct program_step *step, const char *text, struct error *error)
{
    struct words words = words_split(text, ' ');
    uint32_t kind = 0;
    uint32_t actors = 0;
    size_t position = 0;
    bool valid = true;

    *step = (struct program_step){0};
    for (size_t i = 0; valid && i < words.count; i++) {
        char *word = words.items[i];

        if (!*word)
            continue;
        valid = position == 0   ? find_name(word, kind_name_at, "step", &kind, error)
                : position == 1 ? parse_actors(word, &actors, error)
                                : parse_word(step, word, error);
        position++;
    }
    words_free(&words);
    step->kind = kind;
    step->actors = actors;
    return valid && step_is_well_formed(step, error);
}

static void add_actors(struct text *text, uint64_t actors)
{
    EACH_MEMBER(actor, actors)
        text_printf(text, "%s%s", actor == set_next(actors, 0) ? "" : ",", actor_names[actor]);
}

void text_add_step(struct text *text, const struct program_step *step)
{
    text_printf(text, "%s ", step_forms[step->kind].name);
    add_actors(text, step->actors);
    for (enum step_argument argument = 0; argument < ARGUMENT_COUNT; argument++) {
        if (!step->arguments[argument])
            continue;
        text_printf(text, " %s=", argument_forms[argument].name);
        if (argument_forms[argument].sort == SORT_NUMBER)
            text_printf(text, "%u", step->arguments[argument]);
        else
            add_actors(text, step->arguments[argument]);
    }
    EACH_MEMBER(option, step->options)
        text_printf(text, " %s", option_forms[option].name);
}

void text_add_actor(struct text *text, uint32_t actor)
{
    if (actor == TOOL_ACTOR)
        text_add(text, "the tool");
    else
        text_printf(text, "%s %u", actor < FIRST_CHILD ? "rank" : "child", rank_of_actor(actor));
}
