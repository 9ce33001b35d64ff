/* The ends of the logs that may explain a failure, for its report. */
#pragma once

#include "results/results.h"
#include "results/workspace.h"

/* Leaves out the failures that a known defect accounts for. */
void log_quotes_add(struct results *results, const struct workspace *workspace);
