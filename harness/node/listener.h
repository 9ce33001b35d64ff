/* Accepts connections on a socket of the library's, for the `listener` slot. */
#pragma once

#include "util/loop.h"

#include <pmix_server.h>

struct listener;

/* `take` gets each new connection, and owns it. The socket stays the caller's, but is made
 * non-blocking. Returns NULL if the socket is not listening. */
struct listener *listener_create(struct event_base *loop, int socket, pmix_connection_cbfunc_t take,
                                 void *context);

/* Accepts NULL. */
void listener_destroy(struct listener *listener);

/* Any thread. */
bool is_listening(int socket);
