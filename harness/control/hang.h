/* What a job was doing when its time ran out. */
#pragma once

#include "control/job.h"

/* Records the timeout: who still runs and where, and what is pending for whom. */
void hang_report(struct job *job, int64_t limit);
