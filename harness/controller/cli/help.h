/* --help. It must fit 60 lines of 80 columns, so the rarer options are left to the manual. */
#pragma once

#include "cli/command.h"

void help_print(const struct command commands[]);
