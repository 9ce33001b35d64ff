#include "iof_capture.h"

#include "calls/tracker.h"
#include "util/text.h"

#include <pthread.h>

struct stream {
    struct stream *next;
    struct stream_id id;
    struct text text;
    bool is_complete;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t arrived = PTHREAD_COND_INITIALIZER;
static struct stream *streams;

/* Finds or adds the stream. Call it with the lock held. */
static struct stream *stream_for(struct stream_id id)
{
    struct stream *stream = streams;

    while (stream && (stream->id.handler != id.handler || stream->id.channel != id.channel ||
                      stream->id.source.rank != id.source.rank ||
                      strcmp(stream->id.source.nspace, id.source.nspace) != 0))
        stream = stream->next;
    if (stream)
        return stream;
    stream = xcalloc(1, sizeof(*stream));
    *stream = (struct stream){.next = streams, .id = id};
    return streams = stream;
}

void capture_output(size_t handler, pmix_iof_channel_t channel, pmix_proc_t *source,
                    pmix_byte_object_t *payload, pmix_info_t info[], size_t count)
{
    pthread_mutex_lock(&lock);

    struct stream *stream = stream_for((struct stream_id){handler, *source, channel});

    if (payload && payload->size)
        text_add_bytes(&stream->text, payload->bytes, payload->size);
    for (size_t i = 0; i < count; i++)
        stream->is_complete |= strcmp(info[i].key, PMIX_IOF_COMPLETE) == 0;
    pthread_cond_broadcast(&arrived);
    pthread_mutex_unlock(&lock);
}

struct bytes captured_at_least(struct client *c, struct stream_id id, size_t size)
{
    pthread_mutex_lock(&lock);

    const struct stream *stream = stream_for(id);
    const struct visit visit = tracker_enter(OUTPUT_WAIT);

    while (stream->text.length < size && !stream->is_complete)
        pthread_cond_wait(&arrived, &lock);
    tracker_leave(visit, true);

    const struct bytes copy = {
        client_adopt(c, xmemdup(text_string(&stream->text), stream->text.length + 1)),
        stream->text.length};

    pthread_mutex_unlock(&lock);
    return copy;
}

struct bytes captured(struct client *c, struct stream_id id)
{
    return captured_at_least(c, id, 0);
}

struct bytes captured_in_full(struct client *c, struct stream_id id)
{
    return captured_at_least(c, id, SIZE_MAX);
}
