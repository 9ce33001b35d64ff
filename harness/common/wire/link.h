/* One end of the socket between the controller and a node. */
#pragma once

#include "wire/frame.h"

struct event_base;
struct link;

enum link_ending { LINK_CLOSED, LINK_MALFORMED };

/* Called once, after the last message that arrived whole. It may destroy the link. */
typedef void link_ended_fn(void *context, enum link_ending ending);

/* Takes ownership of `fd`. */
struct link *link_create(struct event_base *loop, int fd, message_fn *on_message,
                         link_ended_fn *on_ended, void *context);
void link_destroy(struct link *link);

/* Queues the message. False if it exceeds MAX_FRAME_SIZE. */
bool link_send(struct link *link, const struct message *message);

/* Blocks until all that is queued is written, or the other end is gone. */
void link_flush(struct link *link);
