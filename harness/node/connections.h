/* The library's sockets, found by inspecting this process's descriptors. */
#pragma once

#include "util/error.h"

#include <stdint.h>

/* Finds the server's port. Fails unless it listens, and on loopback only. */
bool connections_find_listener(struct error *error);

/* Any thread. Calls `visit` with the descriptor of each connection to the server. */
void connections_visit(void (*visit)(int fd));
void connections_visit_listeners(void (*visit)(int fd));

/* Any thread. Notes that a tool has connected, whose socket may stay open after the jobs have
 * ended. */
void connections_expect_tool(void);

/* Whether the library has yet to close the socket of a client. All clients must have ended. */
bool connections_of_clients_remain(void);
