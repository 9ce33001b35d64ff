/* The node's half of each family of callbacks. Before the server starts, each offers its slots and
 * its node commands. */
#pragma once

#include "value/info.h"

/* The formatter never settles on a layout for this. */
/* clang-format off */
#define FAMILIES(X) \
    X(lifecycle) X(abort) X(fence) X(dmodex) X(notify) X(spawn) X(connect) X(publish) X(query) \
    X(log) X(events) X(group) X(pset) X(tool) X(iof) X(jobctl) X(alloc) X(monitor) X(cred) X(fabric)
/* clang-format on */

#define DECLARE_FAMILY(name) void name##_install(void);
FAMILIES(DECLARE_FAMILY)

/* Call it once the server has started. */
void notify_watch_server(void);
