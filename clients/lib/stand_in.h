/* For what a rank cannot do itself, such as being a tool or a server. A stand-in is a fresh process
 * of this program that has not called PMIx_Init, and runs the check's `stand_in`. While the rank
 * waits, the stand-in asserts, makes requests of the harness and enters barriers in its name. */
#pragma once

#include "lib/client.h"

/* Runs a stand-in with `role` as its `c->role`, and waits for it. The stand-in has the rank's
 * environment, less the PMIX_ variables that tie the rank to its server. Does not return if the
 * stand-in ended the rank's part in the check. */
void run_stand_in(struct client *c, const char *role);

/* The two steps of run_stand_in. `input` becomes the stand-in's stdin; -1 gives /dev/null. */
pid_t stand_in_start(struct client *c, const char *role, int input);
void stand_in_await(struct client *c, pid_t pid);
