/* Where a recorded host departs from what the Standard asks of it. */
#pragma once

#include "launcher/recording.h"

/* Adds a sentence for each breach. `required` has the keys that the Standard requires. `has_passed`
 * says that the jobs ended in order, so that no upcall can still be waiting for other ranks. */
void contract_judge(const struct recording *recording, const struct host_profile *required,
                    bool has_passed, struct words *breaches);
