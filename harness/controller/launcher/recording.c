#include "launcher/recording.h"

#include "util/number.h"
#include "wire/record.h"
#include "wire/recording.h"

#include <pmix_common.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct upcall {
    enum callback callback; /* CALLBACK_COUNT if its first line is missing */
    bool wants_reply;
    bool has_returned;
    int32_t status;
    uint32_t replies;
    bool replied_inline;
};

/* One process's part */
struct reader {
    struct recording *recording;
    struct upcall *upcalls; /* by number, from 1 */
    size_t upcall_count;
    bool has_finalized;
};

static void on_server(struct reader *reader, char *const fields[])
{
    struct recording *recording = reader->recording;

    if (recording->servers++)
        return;
    recording->program = xstrdup(fields[0]);
    recording->library = xstrdup(fields[1]);
}

static void on_slot(struct reader *reader, char *const fields[])
{
    enum callback callback;

    if (callback_from_name(fields[0], &callback))
        reader->recording->slots[callback].is_filled = true;
}

static void on_habit(struct reader *reader, char *const fields[])
{
    if (!words_contain(&reader->recording->habits, fields[0]))
        words_add(&reader->recording->habits, fields[0]);
}

static void on_job(struct reader *reader, char *const fields[])
{
    (void)fields;
    reader->recording->jobs++;
}

static void on_key(struct reader *reader, char *const fields[])
{
    struct recording *recording = reader->recording;
    struct profile_key key = {.source = host_key_find(fields[1]),
                              .is_local = strcmp(fields[3], REACH_SOME) == 0};

    while (key.realm < REALM_COUNT && strcmp(realm_name(key.realm), fields[0]) != 0)
        key.realm++;
    if (key.realm == REALM_COUNT || !parse_u32(fields[2], UINT16_MAX, &key.type))
        return;
    for (size_t i = 0; i < recording->key_count; i++) {
        struct profile_key *known = &recording->keys[i];

        if (known->realm == key.realm && strcmp(known->key, fields[1]) == 0) {
            known->is_local |= key.is_local;
            return;
        }
    }
    key.key = xstrdup(fields[1]);
    key.value = *fields[4] ? xstrdup(fields[4]) : NULL;
    recording->keys = xreallocarray(recording->keys, recording->key_count + 1, sizeof(key));
    recording->keys[recording->key_count++] = key;
}

/* NULL for a number that is none. Threads may write their lines a little out of order. */
static struct upcall *upcall_at(struct reader *reader, const char *text)
{
    enum { MOST_AHEAD = 1024 };
    uint32_t number = 0;

    if (!parse_u32(text, UINT32_MAX, &number) || !number ||
        number > reader->upcall_count + MOST_AHEAD)
        return NULL;
    if (number > reader->upcall_count)
        reader->upcalls = xreallocarray(reader->upcalls, number, sizeof(*reader->upcalls));
    while (reader->upcall_count < number)
        reader->upcalls[reader->upcall_count++] = (struct upcall){.callback = CALLBACK_COUNT};
    return &reader->upcalls[number - 1];
}

static void on_upcall(struct reader *reader, char *const fields[])
{
    struct upcall *upcall = upcall_at(reader, fields[0]);

    if (upcall && callback_from_name(fields[1], &upcall->callback))
        upcall->wants_reply = strcmp(fields[2], "1") == 0;
}

static void on_return(struct reader *reader, char *const fields[])
{
    struct upcall *upcall = upcall_at(reader, fields[0]);

    if (upcall)
        upcall->has_returned = parse_i32(fields[1], &upcall->status);
}

static void on_reply(struct reader *reader, char *const fields[])
{
    struct upcall *upcall = upcall_at(reader, fields[0]);

    if (upcall && !upcall->replies++)
        upcall->replied_inline = !upcall->has_returned;
}

static void on_finalize(struct reader *reader, char *const fields[])
{
    (void)fields;
    reader->has_finalized = true;
}

static void take_line(struct reader *reader, const struct words *fields)
{
    static const struct {
        const char *name;
        size_t field_count;
        void (*take)(struct reader *reader, char *const fields[]);
    } kinds[] = {
        {RECORDED_SERVER, 2, on_server},     {RECORDED_SLOT, 1, on_slot},
        {RECORDED_HABIT, 1, on_habit},       {RECORDED_JOB, 1, on_job},
        {RECORDED_KEY, 5, on_key},           {RECORDED_UPCALL, 3, on_upcall},
        {RECORDED_RETURN, 2, on_return},     {RECORDED_REPLY, 2, on_reply},
        {RECORDED_FINALIZE, 0, on_finalize},
    };

    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (fields->count == kinds[i].field_count + 1 &&
            strcmp(fields->items[0], kinds[i].name) == 0)
            kinds[i].take(reader, fields->items + 1);
    }
}

static void count_upcall(struct slot_conduct *slot, const struct upcall *upcall, bool has_finalized)
{
    const bool was_accepted = upcall->status == PMIX_SUCCESS;
    const bool is_unanswered = was_accepted && upcall->wants_reply && !upcall->replies;

    slot->upcalls++;
    if (upcall->status == PMIX_OPERATION_SUCCEEDED) {
        slot->done++;
    } else if (!was_accepted) {
        slot->refused++;
        slot->refusal = upcall->status;
    }
    slot->replied += upcall->replies > 0;
    slot->replied_inline += upcall->replied_inline;
    slot->unanswered += is_unanswered;
    slot->abandoned += is_unanswered && has_finalized;
    slot->replied_twice += upcall->replies > 1;
    slot->replied_unasked += !was_accepted && upcall->replies;
}

void recording_read(struct recording *recording, const char *path)
{
    struct reader reader = {.recording = recording};
    FILE *file = fopen(path, "re");
    char *line = NULL;
    size_t room = 0;

    for (ssize_t size; file && (size = getline(&line, &room, file)) > 0;) {
        struct words fields = {0};

        if (line[size - 1] == '\n' && record_decode(line, (size_t)size - 1, &fields))
            take_line(&reader, &fields);
        words_free(&fields);
    }
    for (size_t i = 0; i < reader.upcall_count; i++) {
        const struct upcall *upcall = &reader.upcalls[i];

        if (upcall->callback != CALLBACK_COUNT && upcall->has_returned)
            count_upcall(&recording->slots[upcall->callback], upcall, reader.has_finalized);
    }
    if (file)
        fclose(file);
    free(reader.upcalls);
    free(line);
}

void recording_free(struct recording *recording)
{
    for (size_t i = 0; i < recording->key_count; i++) {
        free(recording->keys[i].key);
        free(recording->keys[i].value);
    }
    free(recording->keys);
    words_free(&recording->habits);
    free(recording->program);
    free(recording->library);
}
