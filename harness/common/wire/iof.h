/* Names that the iof callbacks in the node and their service share. */
#pragma once

#include "wire/job_spec.h"

#define ARG_CHANNELS "channels"

/* Sets which output of ARG_PROC's job is sent to the controller: ARG_CHANNELS holds a one-byte
 * channel mask for each rank. */
#define COMMAND_REPORT_OUTPUT "report-output"

/* ARG_PROC wrote ARG_DATA to the one channel in ARG_CHANNELS. Empty data marks the end of the
 * stream. */
#define NOTICE_OUTPUT "output"

/* Passes the contents of a NOTICE_OUTPUT to the node's server. */
#define COMMAND_DELIVER_OUTPUT "deliver-output"

/* Writes ARG_DATA to the stdin of the node's ranks among ARG_PROCS, and with PMIX_IOF_COMPLETE
 * closes it. */
#define COMMAND_FEED_STDIN "feed-stdin"

/* Whether the job's PMIX_FWD_STDIN covers the rank. That directive is a rank, or a flag for all
 * ranks. */
bool rank_takes_stdin(const struct job_spec *spec, uint32_t rank);
