/* What a session was doing when its time ran out. */
#pragma once

#include "control/session.h"

/* Records the timeout: who still runs and where, and what is pending for whom. */
void hang_report(struct session *session, int64_t limit);

/* Where the rank stands, as that report puts it. The caller frees it. */
char *hang_situation(const struct rank *rank);
