/* The libpmix server inside this node. */
#pragma once

#include <pmix_server.h>

/* Reports what went wrong itself. */
bool server_start(bool local_fence_shortcut);

/* What the server's own store holds now, or NULL. */
pmix_value_t *server_lookup(const pmix_proc_t *proc, const char *key);
