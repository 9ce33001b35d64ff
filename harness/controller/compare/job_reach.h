/* Which jobs a failed launch check stands for. */
#pragma once

#include "compare/trials.h"

/* If the finding shows only in large jobs, seeks the smallest, and notes it as "least_ranks". */
void reach_find_least_ranks(json_t *finding, struct trials *trials);

/* Gives a regression of launch checks a title such as `every job hangs in PMIx_Init under Slurm`.
 */
void reach_retitle(json_t *finding);
