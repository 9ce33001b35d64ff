/* Finding the harness's own files, in a build tree or an installation, and the user's program. */
#pragma once

#include "plan/plan.h"
#include "util/exit_code.h"

#define NODE_PROGRAM "harness-node"

/* The folder of the bundled suites. The caller frees it. */
char *installation_suites(void);

/* The names of the YAML files in that folder of the bundled suites', or with "." in theirs. */
struct words installation_list_data(const char *folder);

/* The path of one of those, which the caller frees. If there is none, NULL; the error then calls it
 * a `noun`. */
char *installation_find_data(const char *folder, const char *name, const char *noun,
                             struct error *error);

/* Completes the plan with our programs, its libraries, the requirements and the known defects. */
enum exit_code installation_complete_plan(struct plan *plan, struct error *error);

/* Finds our hooks and the sanitizer's runtime. */
bool installation_find_memcheck(struct shared_plan *shared, struct error *error);

/* A name with no slash is sought among the bundled clients, on the PATH, and in the working
 * directory. The caller frees the path; it is NULL if the program cannot be run. */
char *installation_find_program(const char *name, struct error *error);

/* Whether the program is one of the bundled clients. */
bool installation_has_client(const char *program);
