#include "node/input.h"

#include "node/node.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* So that pushing to a rank that never reads cannot fill the memory. */
enum { LONGEST_QUEUE = 64 << 20 };

struct input {
    int fd; /* -1 once closed */
    struct event *writable;
    struct evbuffer *queue;
    bool has_ended;
};

static void close_pipe(struct input *input)
{
    event_del(input->writable);
    if (input->fd >= 0)
        close(input->fd);
    input->fd = -1;
    input->has_ended = true;
}

/* False if the rank has closed its end. */
static bool drain(struct input *input)
{
    const bool is_broken = evbuffer_get_length(input->queue) &&
                           evbuffer_write(input->queue, input->fd) < 0 && errno != EAGAIN &&
                           errno != EINTR;

    if (!is_broken && evbuffer_get_length(input->queue))
        event_add(input->writable, NULL);
    else if (is_broken || input->has_ended)
        close_pipe(input);
    return !is_broken;
}

static void on_writable(evutil_socket_t fd, short what, void *input)
{
    (void)fd;
    (void)what;
    drain(input);
}

struct input *input_create(int *read_fd, struct error *error)
{
    int ends[2];

    if (pipe2(ends, O_CLOEXEC) != 0) {
        error_format(error, "cannot create a pipe for stdin: %s", strerror(errno));
        return NULL;
    }

    struct input *input = xcalloc(1, sizeof(*input));

    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    input->fd = ends[1];
    input->writable = must_have(event_new(node.loop, ends[1], EV_WRITE, on_writable, input));
    input->queue = must_have(evbuffer_new());
    *read_fd = ends[0];
    return input;
}

int32_t input_feed(struct input *input, struct bytes bytes, bool is_last)
{
    /* An empty push to a closed input succeeds: a rank may close its stdin before the push that
     * ends it. */
    if (!input || input->has_ended)
        return bytes.size ? PMIX_ERR_IOF_COMPLETE : PMIX_SUCCESS;
    if (evbuffer_get_length(input->queue) + bytes.size > LONGEST_QUEUE ||
        (bytes.size && evbuffer_add(input->queue, bytes.data, bytes.size) != 0))
        return PMIX_ERR_OUT_OF_RESOURCE;
    input->has_ended = is_last;
    return drain(input) || !bytes.size ? PMIX_SUCCESS : PMIX_ERR_IOF_COMPLETE;
}

void input_destroy(struct input *input)
{
    if (!input)
        return;
    close_pipe(input);
    event_free(input->writable);
    evbuffer_free(input->queue);
    free(input);
}
