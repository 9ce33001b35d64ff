/* Which servers must be given an event that one of them has passed up. */
#pragma once

#include "host/job_tree.h"

/* `event` holds the arguments of COMMAND_NOTIFY. `origin` is never among the nodes, since its
 * server has delivered the event already. PMIX_ERR_BAD_PARAM if the range makes no sense. */
int32_t event_route(const struct job_tree *tree, uint32_t origin, const struct attrs *event,
                    struct rank_set *nodes);
