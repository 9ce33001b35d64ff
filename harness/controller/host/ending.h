/* Whether a rank ended as it should. */
#pragma once

#include "host/job.h"

/* Sets `rank->ending`, and fails the job tree if the rank ended badly. Returns whether it ended
 * well. */
bool ending_judge(struct rank *rank);

/* Whether the rank's end was announced or requested, so that it is not blamed for ranks left
 * waiting. */
bool ending_is_intended(const struct rank *rank);

/* Whether the rank has ended after a PMIx_Finalize of which its server has yet to tell. */
bool ending_awaits_finalize_upcall(const struct rank *rank);

/* Call it once the servers have caught up. Fails the job tree if such a rank is left. */
void ending_require_finalize_upcalls(struct job_tree *tree);

/* Call it when the rank has ended without entering `operation` ("a fence"). Fails the job tree and
 * returns true, unless that end was intended or leaves no rank waiting. */
bool ending_blame_deserter(struct rank *rank, const struct rank_set *waiting,
                           const char *operation);
