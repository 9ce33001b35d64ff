/* The linker takes these in place of libpmix's functions for the nodes, which are thus tracked
 * without the probe. */
#include "calls/forward.h"

#define WRAPPER_VISIBILITY "hidden"
#define NOTE_CALL(forward, arguments)
#define NOTE_RETURN(status)

PROBED_FUNCTIONS(DEFINE_STATUS_WRAPPER)
STATUS_FUNCTIONS(DEFINE_STATUS_WRAPPER)
VOID_FUNCTIONS(DEFINE_VOID_WRAPPER)
