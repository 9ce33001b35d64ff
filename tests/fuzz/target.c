#include "target.h"

#include "util/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

const struct target *const targets[TARGET_COUNT] = {
    &rules_target,  &durations_target, &frames_target,   &records_target, &stdout_channel_target,
    &suites_target, &defects_target,   &profiles_target, &results_target};

void samples_add(struct samples *samples, const void *bytes, size_t size)
{
    samples->items = xreallocarray(samples->items, samples->count + 1, sizeof(*samples->items));
    samples->items[samples->count] = (struct text){0};
    text_add_bytes(&samples->items[samples->count++], bytes, size);
}

void samples_add_strings(struct samples *samples, const char *const strings[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        samples_add(samples, strings[i], strlen(strings[i]));
}

void samples_free(struct samples *samples)
{
    for (size_t i = 0; i < samples->count; i++)
        text_free(&samples->items[i]);
    free(samples->items);
}

const char *file_holding(const struct text *input)
{
    static char path[32];
    static int fd = -1;

    if (fd >= 0)
        close(fd);
    fd = memfd_create("input", MFD_CLOEXEC);
    PROMISE(fd >= 0 && write_all(fd, text_string(input), input->length));
    snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
    return path;
}

bool take_line(struct bytes *rest, struct bytes *line)
{
    if (!rest->size)
        return false;

    const char *end = memchr(rest->data, '\n', rest->size);

    *line = (struct bytes){rest->data, end ? (size_t)(end - rest->data) : rest->size};
    rest->data += line->size + (end != NULL);
    rest->size -= line->size + (end != NULL);
    return true;
}

bool starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}

bool same_words(const struct words *a, const struct words *b)
{
    bool same = a->count == b->count;

    for (size_t i = 0; same && i < a->count; i++)
        same = strcmp(a->items[i], b->items[i]) == 0;
    return same;
}
