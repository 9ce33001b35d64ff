/* Reads what a rank writes to a pipe or socket, and cuts it into lines. */
#pragma once

#include "wire/codec.h"

struct line_reader;

/* Either function may be NULL. */
struct line_handlers {
    /* Gets all bytes, as they arrive. */
    void (*on_bytes)(void *context, struct bytes bytes);
    /* Gets each line without its newline. An overlong line comes in pieces. */
    void (*on_line)(void *context, struct bytes line);
    size_t longest_line;
};

/* Takes ownership of `fd`. */
struct line_reader *line_reader_create(int fd, const struct line_handlers *handlers, void *context);

/* Delivers what has been written so far, and destroys the reader. Accepts NULL. */
void line_reader_finish(struct line_reader *reader);
