/* Reads the lines that ranks write on their channels, and passes each to whom it concerns. */
#pragma once

#include "control/job.h"

/* A line that makes no sense fails the job. */
void records_handle(struct job *job, uint32_t rank, struct bytes line);

/* Writes a record, whose fields end with NULL, to a rank's channel. */
void records_reply(const struct job *job, uint32_t rank, const char *const fields[]);
