/* The commands that repeat a run, or a part of it. */
#pragma once

#include "cli/options.h"

/* Fills in the plan's `command`, and the options' `rerun_prefix` and `rerun_suffix`. */
void rerun_describe(struct options *options, char *const argv[]);
