/* The rule action `vanish`: to its clients the server is dead, while this process goes on to
 * supervise them. */
#pragma once

#include <stdbool.h>

/* Any thread. Closes the server's port and all its connections, as its death would. */
void vanish(void);

bool has_vanished(void);
