/* Where a leak or a memory error happened, by its stack. docs/memcheck.md explains the rule. */
#pragma once

#include "measure/sanitizer_log.h"

/* The innermost function that is no general helper, as in `pmix_server_log`. A function without a
 * name is `?`, followed by its callers up to one that has a name. The caller frees the text. */
char *site_of(const struct stack *stack);

/* Whether the stack is that of a known defect's site: names from the inside out, as in
 * `_spcb < pmix_ptl_base_process_msg`. */
bool site_matches(const char *site, const struct stack *stack);

/* Whose code is innermost, apart from the system's. */
enum owner stack_owner(const struct stack *stack);
