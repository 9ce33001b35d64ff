/* Messages in a byte stream: a 32-bit length, then the fields. */
#pragma once

#include "wire/message.h"

enum { MAX_FRAME_SIZE = 1 << 30 };

enum frame_result { FRAME_DELIVERED, FRAME_INCOMPLETE, FRAME_MALFORMED };

/* The message, and all it points to, lasts only for the call. */
typedef void message_fn(void *context, const struct message *message);

/* False, with nothing written, if the message exceeds MAX_FRAME_SIZE. */
bool frame_write(struct evbuffer *out, const struct message *message);

/* Takes one frame off `in`, if a whole one is there, and delivers its message. */
enum frame_result frame_read(struct evbuffer *in, message_fn *deliver, void *context);
