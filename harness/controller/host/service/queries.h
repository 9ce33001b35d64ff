/* Answers to PMIx_Query_info, from a job tree's jobs, process sets and groups. */
#pragma once

#include "host/job_tree.h"

/* `queries` are as in wire/query.h, and were asked on `node`. Adds one result for each key that has
 * an answer, in the order asked: pps and Open MPI cannot read PMIX_QUERY_RESULTS. */
int32_t queries_answer(const struct job_tree *tree, uint32_t node, const struct attrs *queries,
                       struct attrs *results);
