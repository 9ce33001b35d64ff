#include "node/line_reader.h"

#include "node/node.h"
#include "util/loop.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* Each line costs a message, so a reader of lines takes fewer bytes in each turn of the loop. */
enum { READ_SIZE = 64 * 1024, READ_SIZE_FOR_LINES = 4 * 1024 };

struct line_reader {
    int fd;
    struct watch *readable;
    const struct line_handlers *handlers;
    void *context;
    struct text partial;
};

static void deliver_line(struct line_reader *reader)
{
    reader->handlers->on_line(
        reader->context, (struct bytes){text_string(&reader->partial), reader->partial.length});
    reader->partial.length = 0;
    /* Block until the controller has taken the line. That slows a rank that floods its output,
     * where a queue would fill the memory. The controller never waits for us, so this cannot
     * deadlock. */
    link_flush(node.controller);
}

static void cut_lines(struct line_reader *reader, const char *bytes, size_t size)
{
    while (size) {
        const char *newline = memchr(bytes, '\n', size);
        const size_t room = reader->handlers->longest_line - reader->partial.length;
        const size_t length = newline ? (size_t)(newline - bytes) : size;
        const bool whole = newline && length <= room;
        const size_t taken = length < room ? length : room;

        text_add_bytes(&reader->partial, bytes, taken);
        if (whole || length > room)
            deliver_line(reader);
        bytes += taken + whole;
        size -= taken + whole;
    }
}

static ssize_t read_once(struct line_reader *reader)
{
    char bytes[READ_SIZE];
    const ssize_t size =
        read(reader->fd, bytes, reader->handlers->on_line ? READ_SIZE_FOR_LINES : READ_SIZE);

    if (size > 0 && reader->handlers->on_bytes)
        reader->handlers->on_bytes(reader->context, (struct bytes){bytes, (size_t)size});
    if (size > 0 && reader->handlers->on_line)
        cut_lines(reader, bytes, (size_t)size);
    return size;
}

static void on_readable(void *context)
{
    struct line_reader *reader = context;
    const ssize_t size = read_once(reader);

    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR)) {
        watch_destroy(reader->readable);
        reader->readable = NULL;
    }
}

struct line_reader *line_reader_create(int fd, const struct line_handlers *handlers, void *context)
{
    struct line_reader *reader = xcalloc(1, sizeof(*reader));

    fcntl(fd, F_SETFL, O_NONBLOCK);
    reader->fd = fd;
    reader->handlers = handlers;
    reader->context = context;
    reader->readable = watch_readable(node.loop, fd, on_readable, reader);
    return reader;
}

void line_reader_finish(struct line_reader *reader)
{
    int waiting = 0;

    if (!reader)
        return;
    /* Only what is there now: a daemon that the rank left behind could write for ever. */
    ioctl(reader->fd, FIONREAD, &waiting);
    for (ssize_t size = 1; waiting > 0 && size > 0; waiting -= (int)size)
        size = read_once(reader);
    if (reader->partial.length)
        deliver_line(reader);
    watch_destroy(reader->readable);
    close(reader->fd);
    text_free(&reader->partial);
    free(reader);
}
