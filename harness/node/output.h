/* One output stream of a rank: written to its log, and given to a tap and, with -v, to the
 * controller. */
#pragma once

#include "util/error.h"
#include "wire/message.h"

struct output;

/* Gives the descriptor that the rank writes to. NULL on failure. */
struct output *output_create(const char *log_folder, uint32_t job, uint32_t rank,
                             enum stream stream, int *write_fd, struct error *error);

/* Gets what the rank writes, and an empty `bytes` at the stream's end. */
typedef void output_tap_fn(void *context, enum stream stream, struct bytes bytes);

void output_tap(struct output *output, output_tap_fn *tap, void *context);

/* Logs what is left. Accepts NULL. */
void output_finish(struct output *output);
