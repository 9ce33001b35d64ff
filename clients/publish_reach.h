/* The publish client's checks of ranges, persistence and access permissions. */
#pragma once

#include "lib/client.h"

extern const struct client_check reach_checks[];
extern const size_t reach_check_count;
