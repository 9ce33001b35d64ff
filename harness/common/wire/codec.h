/* Fields of a frame. One function describes a message, and serves to write and to read it.
 * Both ends are one build on one machine, so numbers travel in native byte order. */
#pragma once

#include "util/rank_set.h"
#include "util/words.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct evbuffer;

struct bytes {
    const char *data;
    size_t size;
};

struct numbers {
    uint32_t *items;
    uint32_t count;
};

struct codec {
    struct evbuffer *out; /* set when writing */
    struct bytes in;      /* what is left to read */
    bool failed;          /* the input was short or malformed; later fields read as empty */
    void **arrays;        /* made while reading */
    size_t array_count;
};

/* A decoded value points into the input or the codec, and lasts until codec_finish. */
void codec_bool(struct codec *codec, bool *value);
void codec_u32(struct codec *codec, uint32_t *value);
void codec_i32(struct codec *codec, int32_t *value);
void codec_u64(struct codec *codec, uint64_t *value);
void codec_i64(struct codec *codec, int64_t *value);
void codec_bytes(struct codec *codec, struct bytes *value);
void codec_string(struct codec *codec, const char **value); /* NULL is read back as "" */
void codec_words(struct codec *codec, struct words *value);
void codec_numbers(struct codec *codec, struct numbers *value);
void codec_ranks(struct codec *codec, struct rank_set *value);

/* codec_string for a `char *` member, which its structure owns unless it was decoded. */
void codec_owned_string(struct codec *codec, char **value);

/* The length of an array whose items take four bytes or more. Reading checks it against the input
 * left, so that a short input cannot cause a huge allocation. */
uint32_t codec_count(struct codec *codec, size_t count);

/* Returns `array` itself when writing, and a zeroed array when reading. */
void *codec_array(struct codec *codec, void *array, size_t count, size_t size);

/* A number that must be below `limit`. */
uint32_t codec_bounded(struct codec *codec, uint32_t value, uint32_t limit);

void codec_finish(struct codec *codec);
