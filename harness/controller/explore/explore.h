/* `harness explore`: generated programs, judged by a model. */
#pragma once

#include "cli/options.h"

int command_explore(struct options *options);
