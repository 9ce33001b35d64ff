/* Which known defects each of some versions has, and where they are fixed. */
#pragma once

#include "catalog/defects.h"

/* Prints to standard output, the gravest defects first. */
void defect_table_print(const struct defect_list *list, const struct words *versions,
                        bool shows_evidence);
