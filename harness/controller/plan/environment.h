/* The environments of nodes and ranks. */
#pragma once

#include "plan/plan.h"

/* The harness's own environment, without another server's contact details, and set up to load
 * `library`. */
struct words environment_for_node(const struct library_choice *library);

/* environment_for_node, plus the plan's settings for servers. */
struct words environment_for_servers(const struct plan *plan);

/* The base environment of every rank. The rank's node and libpmix add to it. */
struct words environment_for_ranks(const struct plan *plan);

/* The path for a variable without quoting, such as LD_PRELOAD. One with a separator or '$' in it
 * goes by a descriptor that stays open. The caller frees it. */
char *environment_plain_path(const char *path);
