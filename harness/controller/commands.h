/* Every command. The parser, --help, the man page and completion all follow this table. */
#pragma once

#include "cli/command.h"

extern const struct command commands[];
