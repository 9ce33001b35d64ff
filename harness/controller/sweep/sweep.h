/* `harness sweep`: runs a program once for each fault at each upcall that it causes. */
#pragma once

#include "cli/options.h"

/* Returns the exit code. */
int command_sweep(struct options *options);
