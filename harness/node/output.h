/* One output stream of a rank: written to its log, and with -v relayed to the controller. */
#pragma once

#include "util/error.h"
#include "wire/message.h"

struct output;

/* Gives the descriptor that the rank writes to. NULL on failure. */
struct output *output_create(const char *log_folder, uint32_t job, uint32_t rank,
                             enum stream stream, int *write_fd, struct error *error);

/* Logs what is left. Accepts NULL. */
void output_finish(struct output *output);
