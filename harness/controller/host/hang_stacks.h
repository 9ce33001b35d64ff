/* Decides for which hangs, and of which processes, stacks are taken. */
#pragma once

#include "host/job_tree.h"

/* Call these after a hang has been added to the results and before anything is stopped. They add to
 * that failure's detail. A known or expected hang gets no stacks. */
void hang_stacks_of_job_tree(const struct job_tree *tree);
void hang_stacks_of_node(struct results *results, const struct workspace *workspace,
                         const struct cluster *cluster, uint32_t node);
