/* Forwarded output as a check receives it. */
#pragma once

#include "lib/calls.h"

/* A pull's callback, which keeps everything. */
void capture_output(size_t handler, pmix_iof_channel_t channel, pmix_proc_t *source,
                    pmix_byte_object_t *payload, pmix_info_t info[], size_t count);

struct stream_id {
    size_t handler;
    pmix_proc_t source;
    pmix_iof_channel_t channel;
};

/* What has arrived so far. The copy lasts until the client ends, and is followed by a NUL. */
struct bytes captured(struct client *c, struct stream_id id);

/* The same, once PMIX_IOF_COMPLETE has arrived. */
struct bytes captured_in_full(struct client *c, struct stream_id id);

/* The same, once there are `size` bytes. */
struct bytes captured_at_least(struct client *c, struct stream_id id, size_t size);
