/* Records a host's upcalls and replies, and passes each on as it is. */
#pragma once

#include "abi/layout.h"

/* The module to give the library in place of the host's `module`, which has `count` slots. If that
 * is 0, for a layout that is not known, the upcalls go unwatched. */
void *slots_watch(void *module, const struct layout *layout, size_t count);
