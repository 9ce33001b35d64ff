/* The environments of nodes and ranks. */
#pragma once

#include "control/plan.h"

/* Ours, without another server's contact details, and set up to load `library`. */
struct words environment_for_node(const struct library_choice *library);

/* That, with what the plan adds. */
struct words environment_for_servers(const struct plan *plan);

/* What every rank starts from. Its node and the library add to it. */
struct words environment_for_ranks(const struct plan *plan);
