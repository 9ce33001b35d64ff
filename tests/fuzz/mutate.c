/* Seeded changes to an input: of bytes, of whole lines, or of the values in JSON. */
#include "target.h"

#include "util/random.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SPAN = 12, LONG_RUN = 400 };

size_t random_below(uint64_t *random, size_t limit)
{
    return limit ? random_next(random) % limit : 0;
}

/* `old` lies in the input. */
static void replace(struct text *input, struct bytes old, struct bytes new)
{
    const size_t before = (size_t)(old.data - text_string(input));
    struct text changed = {0};

    text_add_bytes(&changed, text_string(input), before);
    text_add_bytes(&changed, new.data, new.size);
    text_add_bytes(&changed, old.data + old.size, input->length - before - old.size);
    text_free(input);
    *input = changed;
}

static struct bytes random_span(const struct text *text, uint64_t *random)
{
    const size_t start = random_below(random, text->length + 1);
    const size_t room = text->length - start;

    return (struct bytes){text_string(text) + start,
                          random_below(random, (room < LONGEST_SPAN ? room : LONGEST_SPAN) + 1)};
}

void mutate_bytes(struct text *input, const struct text *donor, uint64_t *random)
{
    static const char *const awkward[] = {
        "",       "0",  "-1", ".", "4294967295", "4294967296", "18446744073709551616", " ",
        "\t",     "\n", "\\", "%", "%s",         "->",         "\xff\xff\xff\xff",     "\xc3",
        "\x1b[0m"};
    struct bytes old = random_span(input, random);
    char run[LONG_RUN];
    struct bytes new = {run, 1};

    memset(run, (int)random_below(random, UINT8_MAX + 1), sizeof(run));
    switch (random_below(random, 5)) {
    case 0:
        old.size = old.size > 0;
        break;
    case 1:
        new.data = awkward[random_below(random, COUNT_OF(awkward))];
        new.size = strlen(new.data);
        break;
    case 2:
        new = random_span(donor, random);
        break;
    case 3:
        memset(run, *old.data, sizeof(run));
        new.size = random_below(random, 2) ? sizeof(run) : 1;
        old.size = 0;
        break;
    default:
        old.size = input->length - (size_t)(old.data - text_string(input));
        new.size = 0;
    }
    replace(input, old, new);
}

/* With its newline. */
static struct bytes random_line(const struct text *text, uint64_t *random)
{
    const char *start = text_string(text);
    const size_t at = random_below(random, text->length);
    const char *before = memrchr(start, '\n', at);
    const char *end = memchr(start + at, '\n', text->length - at);
    const char *first = before ? before + 1 : start;

    return (struct bytes){first, (size_t)((end ? end + 1 : start + text->length) - first)};
}

void mutate_lines(struct text *input, const struct text *donor, uint64_t *random)
{
    struct bytes old = random_line(input, random);
    struct bytes new = random_line(donor, random);

    if (random_below(random, 2)) {
        mutate_bytes(input, donor, random);
        return;
    }
    old.size *= random_below(random, 2);
    new.size *= random_below(random, 2);
    replace(input, old, new);
}

/* A member of a list or an object, at any depth. */
struct place {
    json_t *holder;
    const char *key; /* NULL in a list */
    size_t index;
    json_t *value;
};

/* Reservoir sampling, so that each place is as likely as any other. */
static void draw_place(json_t *holder, struct place *drawn, size_t *seen, uint64_t *random)
{
    struct place place = {.holder = holder};

    json_array_foreach(holder, place.index, place.value) {
        if (!random_below(random, ++*seen))
            *drawn = place;
        draw_place(place.value, drawn, seen, random);
    }
    json_object_foreach(holder, place.key, place.value) {
        if (!random_below(random, ++*seen))
            *drawn = place;
        draw_place(place.value, drawn, seen, random);
    }
}

static struct place random_place(json_t *root, uint64_t *random)
{
    struct place place = {0};

    draw_place(root, &place, &(size_t){0}, random);
    return place;
}

#define AWKWARD_TEXT "\"" PLANTED_TAG "&\\\"]]>#|%s\\u001b\\nnot ok\\uffff\""

static json_t *awkward_value(uint64_t *random)
{
    static const char *const values[] = {"null",
                                         "true",
                                         "0",
                                         "-1",
                                         "9223372036854775807",
                                         "-9223372036854775808",
                                         "0.0",
                                         "1e308",
                                         "-1e308",
                                         "1e-320",
                                         "\"\"",
                                         "\"/\"",
                                         "\"fail\"",
                                         "[]",
                                         "[[]]",
                                         "{}",
                                         "[{}]",
                                         (AWKWARD_TEXT),
                                         ("[" AWKWARD_TEXT "]"),
                                         ("{" AWKWARD_TEXT ": 1}")};

    return must_have(
        json_loads(values[random_below(random, COUNT_OF(values))], JSON_DECODE_ANY, NULL));
}

/* A NULL value removes the member. */
static void put(struct place place, json_t *value)
{
    if (place.key && value)
        json_object_set_new(place.holder, place.key, value);
    else if (place.key)
        json_object_del(place.holder, place.key);
    else if (value)
        json_array_set_new(place.holder, place.index, value);
    else
        json_array_remove(place.holder, place.index);
}

/* Nearly every change of bytes would get no further than the JSON library. */
void mutate_json(struct text *input, const struct text *donor, uint64_t *random)
{
    json_t *root = json_loadb(text_string(input), input->length, 0, NULL);
    const struct place place = random_place(root, random);
    const size_t kind = random_below(random, 10);

    if (!place.holder || kind == 0) {
        json_decref(root);
        mutate_bytes(input, donor, random);
        return;
    }

    json_t *other = kind < 4 ? json_loadb(text_string(donor), donor->length, 0, NULL) : NULL;

    put(place, kind == 9 ? NULL
               : other   ? json_incref(random_place(other, random).value)
                         : awkward_value(random));

    char *changed = must_have(json_dumps(root, JSON_COMPACT));

    text_free(input);
    text_add(input, changed);
    free(changed);
    json_decref(other);
    json_decref(root);
}
