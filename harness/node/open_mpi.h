/* What Open MPI has to be told to run under a launcher that it does not know, on nodes that share
 * one machine. Other programs ignore it. */
#pragma once

#include "util/words.h"

/* Sets only variables that the user has not set. */
void open_mpi_add_defaults(struct words *env);
