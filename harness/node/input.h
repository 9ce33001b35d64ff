/* A rank's stdin, when others may push to it: a pipe, and a queue for what the pipe cannot take. */
#pragma once

#include "util/error.h"
#include "wire/codec.h"

struct input;

/* Gives the descriptor that the rank reads. NULL on failure. */
struct input *input_create(int *read_fd, struct error *error);

/* Never blocks. After `is_last` the rank reads end-of-file. Returns a PMIx status. A NULL input
 * counts as closed. */
int32_t input_feed(struct input *input, struct bytes bytes, bool is_last);

/* Accepts NULL. */
void input_destroy(struct input *input);
