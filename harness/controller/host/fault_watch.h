/* Follows the faults that rules and an imitated host cause in one job tree, and ends the job tree
 * early when one has brought it to a standstill. */
#pragma once

#include "host/job_tree.h"

struct fault_watch;

struct fault_watch *fault_watch_create(struct job_tree *tree);
void fault_watch_destroy(struct fault_watch *watch);

/* Give it each message of a node, after the upcall log and before the job tree. */
void fault_watch_take(struct fault_watch *watch, uint32_t node, const struct message *message);

/* Reports that the job tree hangs, with its stacks, and stops it. */
void fault_watch_time_out(const struct fault_watch *watch, int64_t limit);

/* Whether a `vanish` rule has fired. The nodes can then serve no further job. */
bool fault_watch_has_lost_server(const struct fault_watch *watch);
