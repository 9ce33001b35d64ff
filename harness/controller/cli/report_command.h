/* `harness report`. */
#pragma once

#include "cli/options.h"

/* Returns the exit code, which says only whether the report was written. */
int command_report(struct options *options);
