/* What Open MPI has to be told to run as it does under mpirun, on nodes that share one machine.
 * Other programs ignore it. */
#pragma once

#include "node/job.h"

/* Adds the settings that the user has not made, and the variables that describe a local rank. */
void open_mpi_prepare(struct words *env, const struct job *job, uint32_t rank);
