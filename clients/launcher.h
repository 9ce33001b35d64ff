/* The parts of the `launcher` client. Each adds its checks to the table. */
#pragma once

#include "lib/check_table.h"
#include "private_tools.h"

void add_fork_checks(void);
void add_rendezvous_checks(void);
void add_stdin_checks(void);

/* Makes `text` the standard input of this process: from a pipe, which it must fit, or a file. */
void feed_stdin(struct client *c, const char *text, bool from_file);
