/* The library's two launch steps: one node sets the application up, and every node applies the
 * result. */
#pragma once

#include "node/job.h"

/* Answers PREPARE_JOB. */
void setup_application(const struct message *message);

/* Reports what went wrong itself. With -net-test, tells the ranks what to expect. */
bool setup_local_support(struct job *job, struct bytes setup);
