/* The words for a node that has died or fallen silent. `task` is what the run waited for on that
 * node, or NULL. The caller frees the text. */
#pragma once

#include "host/job_tree.h"

/* `tree` is NULL unless its ranks are running. */
char *node_failure_crash(const struct cluster *cluster, const struct job_tree *tree, uint32_t node,
                         const char *task, int wait_status);

char *node_failure_hang(const struct cluster *cluster, uint32_t node, const char *task,
                        int64_t limit);
