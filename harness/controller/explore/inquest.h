/* All that is done about one finding: shrinking it, making sure of it, and taking its stacks. */
#pragma once

#include "explore/findings.h"

/* Call it in a process of the pool. Returns the finding's new entry. The logs of its last run go
 * into `folder`. */
json_t *inquest_hold(const struct lab *lab, const struct finding *finding, const char *folder);
