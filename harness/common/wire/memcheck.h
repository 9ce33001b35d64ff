/* What the controller and harness-memcheck.so agree on. */
#pragma once

#define MEMCHECK_HOOKS "harness-memcheck.so"

/* Set in every process under --memcheck, to one of the two values. */
#define ENV_MEMCHECK "HARNESS_MEMCHECK"
#define MEMCHECK_ALL_STACKS "all-stacks"
#define MEMCHECK_FEW_STACKS "few-stacks" /* none are taken during an init or a finalize */

/* A stack that was taken during an init or a finalize ends with frames in this function. */
#define ONCE_MARK "once_per_process"

enum { MOST_FRAMES = 14 };

/* The sanitizer drops its own two frames from the stack of an allocation. */
enum { MOST_ALLOCATION_FRAMES = MOST_FRAMES - 2 };
