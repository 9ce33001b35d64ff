/* Reports that libpmix has broken a law. The check goes on. */
#pragma once

#include "calls/api.h"
#include "wire/laws.h"

/* `what` follows the function's name, as in "calls back twice". Safe on any thread. */
void breach_report(const char *law, enum crossing function, const char *what);
