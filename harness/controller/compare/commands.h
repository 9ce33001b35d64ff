/* `harness compare` and `harness matrix`. Each returns the exit code. */
#pragma once

#include "cli/options.h"

int command_compare(struct options *options);
int command_matrix(struct options *options);
