#include "wire/frame.h"

#include <event2/buffer.h>

bool frame_write(struct evbuffer *out, const struct message *message)
{
    struct message fields = *message;
    struct codec codec = {.out = must_have(evbuffer_new())};

    codec_message(&codec, &fields);

    const size_t size = evbuffer_get_length(codec.out);
    const uint32_t header = (uint32_t)size;

    if (size <= MAX_FRAME_SIZE) {
        evbuffer_add(out, &header, sizeof(header));
        evbuffer_add_buffer(out, codec.out);
    }
    evbuffer_free(codec.out);
    return size <= MAX_FRAME_SIZE;
}

enum frame_result frame_read(struct evbuffer *in, message_fn *deliver, void *context)
{
    uint32_t size = 0;

    if (evbuffer_copyout(in, &size, sizeof(size)) < (ev_ssize_t)sizeof(size))
        return FRAME_INCOMPLETE;
    if (size > MAX_FRAME_SIZE)
        return FRAME_MALFORMED;

    const size_t total = sizeof(size) + size;

    if (evbuffer_get_length(in) < total)
        return FRAME_INCOMPLETE;

    const char *frame = must_have(evbuffer_pullup(in, (ev_ssize_t)total));
    struct codec codec = {.in = {frame + sizeof(size), size}};
    static const struct message blank; /* zero in every member of the union */
    struct message message = blank;

    codec_message(&codec, &message);

    const bool valid = !codec.failed && codec.in.size == 0;

    if (valid)
        deliver(context, &message);
    codec_finish(&codec);
    evbuffer_drain(in, total);
    return valid ? FRAME_DELIVERED : FRAME_MALFORMED;
}
