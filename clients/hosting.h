/* The parts of the `hosting` client. Each adds its checks to the table. */
#pragma once

#include "lib/check_table.h"
#include "private_tools.h"

#define JOB SPAWNED_JOB

void add_output_checks(void);
void add_pull_checks(void);
void add_attribute_checks(void);
void add_usage_checks(void);

/* Passes output of a rank of JOB to the library. An empty text ends the stream. */
void deliver_output(struct client *c, pmix_rank_t rank, pmix_iof_channel_t channel,
                    const char *text);
