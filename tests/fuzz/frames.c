/* A stream gives the same messages however it is cut up, and a message survives being passed on. */
#include "target.h"

#include "wire/frame.h"

#include <event2/buffer.h>
#include <string.h>

enum { SMALL_READ = 7 };

static void pass_on(void *out, const struct message *message)
{
    PROMISE(frame_write(out, message));
}

/* Writes the stream's messages to `copy`. Returns whether it held only whole, valid frames. */
static bool copy_stream(const struct text *stream, size_t read_size, struct text *copy)
{
    struct evbuffer *in = must_have(evbuffer_new());
    struct evbuffer *out = must_have(evbuffer_new());
    enum frame_result result = FRAME_INCOMPLETE;

    for (size_t at = 0; at < stream->length && result != FRAME_MALFORMED; at += read_size) {
        evbuffer_add(in, stream->data + at,
                     read_size < stream->length - at ? read_size : stream->length - at);
        while ((result = frame_read(in, pass_on, out)) == FRAME_DELIVERED)
            continue;
    }

    const bool is_whole = result != FRAME_MALFORMED && !evbuffer_get_length(in);

    if (evbuffer_get_length(out))
        text_add_bytes(copy, evbuffer_pullup(out, -1), evbuffer_get_length(out));
    evbuffer_free(out);
    evbuffer_free(in);
    return is_whole;
}

static void require_copy(const struct text *stream, size_t read_size, bool is_whole,
                         const struct text *expected)
{
    struct text copy = {0};

    PROMISE(copy_stream(stream, read_size, &copy) == is_whole);
    PROMISE(copy.length == expected->length &&
            memcmp(text_string(&copy), text_string(expected), copy.length) == 0);
    text_free(&copy);
}

static bool read_frames(const struct text *input)
{
    struct text copy = {0};
    const bool is_whole = copy_stream(input, input->length, &copy);

    /* It is shorter where a string held a NUL. */
    PROMISE(copy.length <= input->length);
    require_copy(input, SMALL_READ, is_whole, &copy);
    require_copy(&copy, copy.length, true, &copy);
    text_free(&copy);
    return is_whole;
}

/* It is followed by another, so that a change can shift the border between them. */
static void add_message(struct samples *samples, const struct message *message)
{
    struct evbuffer *out = must_have(evbuffer_new());

    pass_on(out, message);
    pass_on(out, &(struct message){.type = MSG_SHUT_DOWN});
    samples_add(samples, evbuffer_pullup(out, -1), evbuffer_get_length(out));
    evbuffer_free(out);
}

static void add_samples(struct samples *samples)
{
    static const struct message blank;
    const struct words words = {(char *[]){"fence hang", "A=b", NULL}, 2};
    const struct numbers numbers = {(uint32_t[]){0, 1, 5}, 3};
    struct app_spec app = {.path = "/bin/app", .argv = words, .env = words, .size = 3};
    struct attrs attrs = {0};

    attrs_add_number(&attrs, PMIX_TIMEOUT, PMIX_INT, 5);
    attrs_add_proc(attrs_add_array(&attrs, "procs", PMIX_PROC), "", "job", 1);
    attrs_add_bytes(&attrs, "blob", (struct bytes){"a\0b", 3});

    const struct job_spec spec = {
        .nspace = "job", .apps = &app, .app_count = 1, .nodes = numbers, .directives = attrs};
    const struct message filled[] = {
        {.type = MSG_CONFIGURE, .configure = {.rules = words, .placement = "2,1"}},
        {.type = MSG_REGISTER_JOB, .description = {spec, {"setup", 5}}},
        {.type = MSG_STOP_RANKS, .ranks = {numbers.items, numbers.count}},
        {.type = MSG_REQUEST, .request = {.arguments = attrs, .directives = attrs}},
        {.type = MSG_ANSWER, .answer = {.data = {"data", 4}, .results = attrs}}};

    for (size_t i = 0; i < COUNT_OF(filled); i++)
        add_message(samples, &filled[i]);
    for (struct message message = blank; message.type < MSG_TYPE_COUNT; message.type++)
        add_message(samples, &message);
    attrs_free(&attrs);
}

const struct target frames_target = {"frames", read_frames, add_samples, mutate_bytes};
