/* Finding, and trying out, the libpmix that --pmix or --client-pmix names. */
#pragma once

#include "control/plan.h"

/* Fills in the rest of a choice that has its option and name, and checks in a process of its own
 * that the library loads. Does nothing without a name. */
bool library_choice_settle(struct library_choice *choice, const char *node_program,
                           struct error *error);

/* Learns the version, also of a library that was left to the loader. */
bool library_choice_identify(struct library_choice *choice, const char *node_program,
                             struct error *error);

/* Whether a process that loaded this library has what was chosen, in a version that we support. */
bool library_choice_is_met(const struct library_choice *choice, const char *version,
                           const char *path, struct error *error);
