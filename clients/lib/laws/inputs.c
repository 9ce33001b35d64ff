#include "lib/laws/inputs.h"

#include "lib/laws/breach.h"

#include <stdlib.h>
#include <string.h>

/* Of a long string or blob, only this much counts, so that large values stay fast. */
enum { LONGEST_SAMPLE = 1024 };

static void mix(uint64_t *sum, const void *bytes, size_t size)
{
    const unsigned char *byte = bytes;

    for (size_t i = 0; byte && i < size && i < LONGEST_SAMPLE; i++)
        *sum = (*sum ^ byte[i]) * 0x100000001b3U;
}

static void mix_string(uint64_t *sum, const char *string)
{
    mix(sum, &string, sizeof(string));
    if (string)
        mix(sum, string, strnlen(string, LONGEST_SAMPLE - 1) + 1);
}

static void mix_strings(uint64_t *sum, char *const *strings)
{
    mix(sum, &strings, sizeof(strings));
    for (; strings && *strings; strings++)
        mix_string(sum, *strings);
}

static void mix_bytes(uint64_t *sum, const pmix_byte_object_t *object)
{
    mix(sum, object, sizeof(*object));
    mix(sum, object->bytes, object->size);
}

static void mix_items(uint64_t *sum, enum input_kind kind, const void *items, size_t count);

static void mix_value(uint64_t *sum, const pmix_value_t *value)
{
    const pmix_data_array_t *array = value->type == PMIX_DATA_ARRAY ? value->data.darray : NULL;

    mix(sum, &value->type, sizeof(value->type));
    mix(sum, &value->data, sizeof(value->data));
    if (value->type == PMIX_STRING)
        mix_string(sum, value->data.string);
    if (value->type == PMIX_BYTE_OBJECT)
        mix_bytes(sum, &value->data.bo);
    if (value->type == PMIX_PROC)
        mix_items(sum, INPUT_PROCS, value->data.proc, 1);
    if (!array)
        return;
    mix(sum, array, sizeof(*array));
    if (array->type == PMIX_INFO || array->type == PMIX_PROC)
        mix_items(sum, array->type == PMIX_INFO ? INPUT_INFO : INPUT_PROCS, array->array,
                  array->size);
}

/* A directive's flags are left out: the Standard has the library mark those that it has handled. */
static void mix_info(uint64_t *sum, const pmix_info_t *info)
{
    mix_string(sum, info->key);
    mix_value(sum, &info->value);
}

static void mix_proc(uint64_t *sum, const pmix_proc_t *proc)
{
    mix_string(sum, proc->nspace);
    mix(sum, &proc->rank, sizeof(proc->rank));
}

static void mix_query(uint64_t *sum, const pmix_query_t *query)
{
    mix(sum, query, sizeof(*query));
    mix_strings(sum, query->keys);
    mix_items(sum, INPUT_INFO, query->qualifiers, query->nqual);
}

static void mix_app(uint64_t *sum, const pmix_app_t *app)
{
    mix(sum, app, sizeof(*app));
    mix_string(sum, app->cmd);
    mix_string(sum, app->cwd);
    mix_strings(sum, app->argv);
    mix_strings(sum, app->env);
    mix_items(sum, INPUT_INFO, app->info, app->ninfo);
}

static void mix_items(uint64_t *sum, enum input_kind kind, const void *items, size_t count)
{
    if (kind == INPUT_STRING)
        mix_string(sum, items);
    if (kind == INPUT_KEYS)
        mix_strings(sum, items);
    for (size_t i = 0; items && i < count; i++) {
        if (kind == INPUT_INFO)
            mix_info(sum, (const pmix_info_t *)items + i);
        if (kind == INPUT_PROCS)
            mix_proc(sum, (const pmix_proc_t *)items + i);
        if (kind == INPUT_QUERIES)
            mix_query(sum, (const pmix_query_t *)items + i);
        if (kind == INPUT_APPS)
            mix_app(sum, (const pmix_app_t *)items + i);
        if (kind == INPUT_VALUE)
            mix_value(sum, (const pmix_value_t *)items + i);
        if (kind == INPUT_BYTES)
            mix_bytes(sum, (const pmix_byte_object_t *)items + i);
        if (kind == INPUT_CODES)
            mix(sum, (const pmix_status_t *)items + i, sizeof(pmix_status_t));
    }
}

static uint64_t fingerprint_of(const struct input *input)
{
    uint64_t sum = 1;

    mix_items(&sum, input->kind, input->items, input->count);
    return sum;
}

void inputs_note(struct inputs *inputs, enum input_kind kind, size_t count, ...)
{
    va_list rest;

    if (kind == INPUT_NONE)
        return;

    struct input *input = &inputs->items[inputs->count++];

    va_start(rest, count);
    *input = (struct input){.kind = kind, .items = va_arg(rest, const void *), .count = count};
    va_end(rest);
    input->fingerprint = fingerprint_of(input);
}

void inputs_verify(const struct inputs *inputs, enum crossing function)
{
    static const char *const changes[] = {
        [INPUT_INFO] = "changes the caller's directives",
        [INPUT_PROCS] = "changes the caller's processes",
        [INPUT_STRING] = "changes the caller's string",
        [INPUT_KEYS] = "changes the caller's keys",
        [INPUT_QUERIES] = "changes the caller's queries",
        [INPUT_APPS] = "changes the caller's applications",
        [INPUT_VALUE] = "changes the caller's value",
        [INPUT_BYTES] = "changes the caller's bytes",
        [INPUT_CODES] = "changes the caller's codes",
    };

    for (const struct input *input = inputs->items; input < inputs->items + inputs->count;
         input++) {
        if (fingerprint_of(input) != input->fingerprint)
            breach_report(LAW_INPUTS_UNCHANGED, function, changes[input->kind]);
    }
}
