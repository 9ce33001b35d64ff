/* `harness defects`: the known defects of some releases, side by side. */
#pragma once

#include "cli/options.h"

int command_defects(struct options *options);
