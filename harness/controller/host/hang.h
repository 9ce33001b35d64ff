/* What a job tree was doing when its time ran out. */
#pragma once

#include "host/job_tree.h"

/* Adds a timeout failure that says which ranks still run and where, and what is pending for
 * whom. */
void hang_report(struct job_tree *tree, int64_t limit);

/* The same, but only if a known defect accounts for it: any other hang gets the whole timeout. */
bool hang_report_if_known(struct job_tree *tree, int64_t limit);

/* Whether a rank is in a call whose upcall the imitated host never answers. */
bool hang_awaits_silent_host(const struct job_tree *tree);

/* Adds a line for each distinct situation of the ranks. */
void hang_describe_ranks(const struct job_tree *tree, struct text *lines);

/* The rank's state, as hang_report words it. The caller frees the text. */
char *hang_situation(const struct rank *rank);
