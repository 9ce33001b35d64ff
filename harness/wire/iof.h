/* What the two halves of the iof family call things. */
#pragma once

#include "wire/job_spec.h"

#define ARG_CHANNELS "channels"

/* Sets what the ranks of ARG_PROC's job report: ARG_CHANNELS holds a byte of channels for each. */
#define ORDER_REPORT_OUTPUT "report-output"

/* ARG_PROC wrote ARG_DATA to the one channel in ARG_CHANNELS. No data is the end of the stream. */
#define NEWS_OUTPUT "output"

/* Gives the library what a NEWS_OUTPUT said. */
#define ORDER_DELIVER_OUTPUT "deliver-output"

/* Gives ARG_DATA to the node's share of ARG_PROCS, and with PMIX_IOF_COMPLETE ends their input. */
#define ORDER_FEED_STDIN "feed-stdin"

/* Whether the job's PMIX_FWD_STDIN covers the rank. It is a rank, or a flag for all of them. */
bool rank_takes_stdin(const struct job_spec *spec, uint32_t rank);
