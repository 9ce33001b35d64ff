/* What `corrupt` does to a reply that is made of attributes. */
#pragma once

#include "rule/rule.h"
#include "wire/attr.h"

/* Drops the second half of the results, drops them all, or changes one value that `noise` picks. */
void damage_results(enum damage damage, uint64_t noise, struct attrs *results);
