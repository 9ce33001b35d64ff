/* Finding the harness's own files, in a build tree or an installation, and the user's program. */
#pragma once

#include "cli/options.h"
#include "util/exit_code.h"

/* Completes the plan with its programs, libraries and known defects. */
enum exit_code installation_complete_plan(struct options *options, struct error *error);
