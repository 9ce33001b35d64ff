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

void *codec_array(struct codec *codec, void *array, size_t count, size_t size)
{
    if (codec->out || !count)
        return array;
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

void codec_owned_string(struct codec *codec, char **value)
{
    const char *string = *value;

    codec_string(codec, &string);
    *value = (char *)string;
}

uint32_t codec_count(struct codec *codec, size_t count)
{
    return codec_bounded(codec, (uint32_t)count,
                         codec->out ? UINT32_MAX : (uint32_t)(codec->in.size / sizeof(uint32_t)));
}

void codec_words(struct codec *codec, struct words *value)
{
    value->count = codec_count(codec, value->count);
    value->items = codec_array(codec, value->items, value->count + 1, sizeof(*value->items));
    for (size_t i = 0; i < value->count; i++)
        codec_owned_string(codec, &value->items[i]);
}

void codec_numbers(struct codec *codec, struct numbers *value)
{
    value->count = codec_count(codec, value->count);
    value->items = codec_array(codec, value->items, value->count, sizeof(*value->items));
    if (value->count)
        transfer(codec, value->items, value->count * sizeof(*value->items));
}

void codec_ranks(struct codec *codec, struct rank_set *value)
{
    struct numbers numbers = {value->ranks, value->count};

    codec_numbers(codec, &numbers);
    *value = (struct rank_set){numbers.items, numbers.count};
}

void codec_finish(struct codec *codec)
{
    for (size_t i = 0; i < codec->array_count; i++)
        free(codec->arrays[i]);
    free(codec->arrays);
    codec->arrays = NULL;
    codec->array_count = 0;
}
