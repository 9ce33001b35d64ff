#include "wire/codec.h"

#include <event2/buffer.h>
#include <stdlib.h>
#include <string.h>

static const char *consume(struct codec *codec, size_t size)
{
    const char *start = codec->in.data;

    if (codec->failed || size > codec->in.size) {
        codec->failed = true;
        return NULL;
    }
    codec->in.data += size;
    codec->in.size -= size;
    return start;
}

static void append(struct codec *codec, const void *bytes, size_t size)
{
    if (size && evbuffer_add(codec->out, bytes, size) != 0)
        must_have(NULL);
}

static void transfer(struct codec *codec, void *value, size_t size)
{
    if (codec->out) {
        append(codec, value, size);
        return;
    }

    const char *source = consume(codec, size);

    if (source)
        memcpy(value, source, size);
    else
        memset(value, 0, size);
}

static void *keep_array(struct codec *codec, size_t count, size_t size)
{
    codec->arrays = xreallocarray(codec->arrays, codec->array_count + 1, sizeof(void *));
    return codec->arrays[codec->array_count++] = xcalloc(count, size);
}

void codec_u32(struct codec *codec, uint32_t *value)
{
    transfer(codec, value, sizeof(*value));
}

void codec_i32(struct codec *codec, int32_t *value)
{
    transfer(codec, value, sizeof(*value));
}

void codec_u64(struct codec *codec, uint64_t *value)
{
    transfer(codec, value, sizeof(*value));
}

void codec_i64(struct codec *codec, int64_t *value)
{
    transfer(codec, value, sizeof(*value));
}

uint32_t codec_bounded(struct codec *codec, uint32_t value, uint32_t limit)
{
    codec_u32(codec, &value);
    if (value < limit)
        return value;
    codec->failed = true;
    return 0;
}

void codec_bool(struct codec *codec, bool *value)
{
    *value = codec_bounded(codec, *value, 2);
}

void codec_bytes(struct codec *codec, struct bytes *value)
{
    uint64_t size = value->size;

    codec_u64(codec, &size);
    if (codec->out) {
        append(codec, value->data, value->size);
        return;
    }
    value->data = consume(codec, (size_t)size);
    value->size = value->data ? (size_t)size : 0;
}

void codec_string(struct codec *codec, const char **value)
{
    struct bytes bytes = {*value ? *value : "", *value ? strlen(*value) + 1 : 1};

    codec_bytes(codec, &bytes);
    if (codec->out)
        return;
    if (!bytes.size || bytes.data[bytes.size - 1] != '\0')
        codec->failed = true;
    *value = codec->failed ? "" : bytes.data;
}

/* A count of items of four bytes or more, which a short input cannot turn into a huge array. */
static uint32_t transfer_count(struct codec *codec, size_t count)
{
    return codec_bounded(codec, (uint32_t)count,
                         codec->out ? UINT32_MAX : (uint32_t)(codec->in.size / sizeof(uint32_t)));
}

void codec_words(struct codec *codec, struct words *value)
{
    value->count = transfer_count(codec, value->count);
    if (!codec->out)
        value->items = keep_array(codec, value->count + 1, sizeof(*value->items));
    for (size_t i = 0; i < value->count; i++) {
        const char *word = value->items[i];

        codec_string(codec, &word);
        value->items[i] = (char *)word;
    }
}

void codec_ranks(struct codec *codec, struct rank_set *value)
{
    value->count = transfer_count(codec, value->count);
    if (!codec->out)
        value->ranks = keep_array(codec, value->count, sizeof(*value->ranks));
    transfer(codec, value->ranks, value->count * sizeof(*value->ranks));
}

void codec_finish(struct codec *codec)
{
    for (size_t i = 0; i < codec->array_count; i++)
        free(codec->arrays[i]);
    free(codec->arrays);
    codec->arrays = NULL;
    codec->array_count = 0;
}
