/* Which hangs get stacks, and whose. */
#pragma once

#include "control/session.h"

/* Each follows the record of a hang, before anything is stopped, and adds to its detail. A hang
 * that is known or expected gets none. */
void hang_stacks_of_session(const struct session *session);
void hang_stacks_of_node(struct results *results, const struct workspace *workspace,
                         const struct cluster *cluster, uint32_t node);
