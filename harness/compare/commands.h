/* `harness compare` and `harness matrix`. Each returns the exit code. */
#pragma once

#include "cli/options.h"

int command_compare(const struct options *options);
int command_matrix(const struct options *options);
