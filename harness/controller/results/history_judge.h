/* Has the model judge what the ranks of a generated program have recorded. */
#pragma once

#include "results/results.h"

/* What the model needs to know of the plan's job and host. */
struct world world_of_plan(const struct plan *plan);

/* Call it at the end of each job. Does nothing unless the program is the explorer. */
void history_judge(struct results *results, uint32_t cycle, bool has_ended_well);
