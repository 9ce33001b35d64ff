/* `harness run` and `harness list`. Each returns the exit code. */
#pragma once

#include "cli/options.h"

int command_run(struct options *options);
int command_list(const struct options *options);
