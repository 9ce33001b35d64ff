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
