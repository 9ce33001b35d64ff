/* Finding, and trying out, the libpmix that --pmix or --client-pmix names. */
#pragma once

#include "plan/plan.h"

#define SONAME "libpmix.so.2"

/* Where libtool leaves the library in a build tree of OpenPMIx. */
#define BUILD_TREE_LIBRARIES "src/.libs"

/* Fills in the rest of a choice that has its option and name, and checks in a process of its own
 * that the library loads. Does nothing without a name. */
bool library_choice_settle(struct library_choice *choice, const char *node_program,
                           struct error *error);

/* Finds the library's version, even if the choice of library was left to the dynamic loader. */
bool library_choice_identify(struct library_choice *choice, const char *node_program,
                             struct error *error);

/* Whether the library that a process loaded (`version`, `path`) is the chosen one, in a version
 * that we support. */
bool library_choice_is_met(const struct library_choice *choice, const char *version,
                           const char *path, struct error *error);

/* Whether it leaves the clients to the library that their program finds by itself. */
bool library_choice_is_own(const struct library_choice *choice);
