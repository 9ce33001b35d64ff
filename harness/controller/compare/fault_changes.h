/* The breaches of laws, leaks and memory errors that only one side of a comparison has. */
#pragma once

#include "compare/groups.h"

/* Adds a regression for each that is new, and a fix for each that is gone. */
void fault_changes_add(struct groups *groups, const struct evidence *evidence);
