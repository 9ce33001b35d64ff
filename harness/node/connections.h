/* The library's sockets, seen from outside it through this process's descriptors. */
#pragma once

#include "util/error.h"

#include <stdint.h>

/* Finds the server's port. Fails unless it listens, and on loopback only. */
bool connections_find_listener(struct error *error);

/* The client connections that the library has not closed. */
uint32_t connections_open(void);
