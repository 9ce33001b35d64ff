/* Forwarded output as a check receives it. */
#pragma once

#include "lib/calls.h"

/* A callback for PMIx_IOF_pull that stores all output that it is given. */
void capture_output(size_t handler, pmix_iof_channel_t channel, pmix_proc_t *source,
                    pmix_byte_object_t *payload, pmix_info_t info[], size_t count);

struct stream_id {
    size_t handler;
    pmix_proc_t source;
    pmix_iof_channel_t channel;
};

/* A copy of the stream's output so far. It lasts until the client ends, and is followed by a
 * NUL. */
struct bytes captured(struct client *c, struct stream_id id);

/* As `captured`, but first waits for PMIX_IOF_COMPLETE. */
struct bytes captured_in_full(struct client *c, struct stream_id id);

/* As `captured`, but first waits for `size` bytes. */
struct bytes captured_at_least(struct client *c, struct stream_id id, size_t size);
