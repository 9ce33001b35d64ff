/* For what a rank cannot do itself, such as being a tool or a server. A stand-in is a fresh process
 * of this program that has not called PMIx_Init, and runs the check's `stand_in`. While its rank
 * waits for it, it asserts, asks and takes part in barriers in that rank's name. */
#pragma once

#include "lib/client.h"

/* `role` is its `c->role`. It has the rank's environment, less the PMIX_ variables that tie the
 * rank to its server. Returns unless it ended the rank's part in the check. */
void run_stand_in(struct client *c, const char *role);
