/* The libpmix server inside this node. */
#pragma once

#include <pmix_server.h>

/* Reports any error to the controller. */
bool server_start(bool local_fence_shortcut);

/* The key's current value in the server's own datastore, or NULL. */
pmix_value_t *server_lookup(const pmix_proc_t *proc, const char *key);
