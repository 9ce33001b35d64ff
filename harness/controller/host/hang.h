/* What a job tree was doing when its time ran out. */
#pragma once

#include "host/job_tree.h"

/* Adds a timeout failure that says which ranks still run and where, and what is pending for
 * whom. */
void hang_report(struct job_tree *tree, int64_t limit);

/* The rank's state, as hang_report words it. The caller frees the text. */
char *hang_situation(const struct rank *rank);
