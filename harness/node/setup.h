/* The library's two launch steps: one node runs PMIx_server_setup_application, and every node
 * passes the result to PMIx_server_setup_local_support. */
#pragma once

#include "node/job.h"

/* Answers PREPARE_JOB. */
void setup_application(const struct message *message);

/* Reports any error to the controller. With -net-test, tells the ranks what to expect. */
bool setup_local_support(struct job *job, struct bytes setup);
