/* What a session was doing when its time ran out. */
#pragma once

#include "control/session.h"

/* Records the timeout: who still runs and where, and what is pending for whom. */
void hang_report(struct session *session, int64_t limit);
