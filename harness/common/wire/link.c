#include "wire/link.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

/* Not a bufferevent, which reads 4 KiB at a time: fence blobs reach many megabytes. */
enum { READ_SIZE = 128 * 1024 };

struct link {
    int fd;
    struct event *readable;
    struct event *writable;
    struct evbuffer *in;
    struct evbuffer *out;
    message_fn *on_message;
    link_ended_fn *on_ended;
    void *context;
};

static void end(struct link *link, enum link_ending ending)
{
    event_del(link->readable);
    link->on_ended(link->context, ending);
}

static void on_readable(evutil_socket_t fd, short what, void *context)
{
    struct link *link = context;
    char bytes[READ_SIZE];
    const ssize_t size = read(fd, bytes, sizeof(bytes));
    enum frame_result result = FRAME_DELIVERED;

    (void)what;
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (size <= 0) {
        end(link, LINK_CLOSED);
        return;
    }
    if (evbuffer_add(link->in, bytes, (size_t)size) != 0)
        must_have(NULL);
    while (result == FRAME_DELIVERED)
        result = frame_read(link->in, link->on_message, link->context);
    if (result == FRAME_MALFORMED)
        end(link, LINK_MALFORMED);
}

/* Returns whether anything is left. A dead peer is reported by the reading side. */
static bool write_some(struct link *link)
{
    if (evbuffer_get_length(link->out) && evbuffer_write(link->out, link->fd) < 0 &&
        errno != EAGAIN && errno != EINTR)
        evbuffer_drain(link->out, evbuffer_get_length(link->out));
    return evbuffer_get_length(link->out) > 0;
}

static void on_writable(evutil_socket_t fd, short what, void *context)
{
    struct link *link = context;

    (void)fd;
    (void)what;
    if (write_some(link))
        event_add(link->writable, NULL);
}

struct link *link_create(struct event_base *loop, int fd, message_fn *on_message,
                         link_ended_fn *on_ended, void *context)
{
    struct link *link = xcalloc(1, sizeof(*link));

    evutil_make_socket_nonblocking(fd);
    *link = (struct link){
        .fd = fd,
        .readable = must_have(event_new(loop, fd, EV_READ | EV_PERSIST, on_readable, link)),
        .writable = must_have(event_new(loop, fd, EV_WRITE, on_writable, link)),
        .in = must_have(evbuffer_new()),
        .out = must_have(evbuffer_new()),
        .on_message = on_message,
        .on_ended = on_ended,
        .context = context,
    };
    event_add(link->readable, NULL);
    return link;
}

void link_destroy(struct link *link)
{
    event_free(link->readable);
    event_free(link->writable);
    evbuffer_free(link->in);
    evbuffer_free(link->out);
    close(link->fd);
    free(link);
}

bool link_send(struct link *link, const struct message *message)
{
    const bool was_idle = evbuffer_get_length(link->out) == 0;

    if (!frame_write(link->out, message))
        return false;
    /* Write at once, so that what a node sent just before its library crashed is not lost. */
    if (was_idle && write_some(link))
        event_add(link->writable, NULL);
    return true;
}

void link_flush(struct link *link)
{
    struct pollfd socket = {.fd = link->fd, .events = POLLOUT};

    while (write_some(link))
        poll(&socket, 1, -1);
}
