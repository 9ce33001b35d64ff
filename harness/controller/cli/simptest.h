/* The command line of upstream's `simptest` and `stability`, which the harness can stand in for. */
#pragma once

#include "util/words.h"

#define SIMPTEST_OPTION "--simptest"

/* Whether the program has one of those names, or SIMPTEST_OPTION comes before `-e`. */
bool simptest_is_meant(char *const argv[]);

/* The arguments that mean the same in the harness's usual form. */
struct words simptest_translate(char *const argv[]);
