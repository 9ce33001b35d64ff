/* The law that the last finalize gives back the descriptors and threads that the first init took.
 * Both functions ignore other calls. */
#pragma once

#include "calls/api.h"

void resources_note_call(enum crossing function);
void resources_note_return(enum crossing function, bool has_succeeded);
