/* Whether a rank ended as it should. */
#pragma once

#include "control/job.h"

/* Puts the ending into words, and fails the session if it was a bad one. */
bool ending_judge(struct rank *rank);

/* It was announced, or asked for, so that the rank owes nobody anything. */
bool ending_is_intended(const struct rank *rank);

/* The rank has ended without entering `operation` ("a fence"). Unless that was intended or nobody
 * is stranded by it, fails the session and returns true. */
bool ending_blame_deserter(struct rank *rank, const struct rank_set *waiting,
                           const char *operation);
