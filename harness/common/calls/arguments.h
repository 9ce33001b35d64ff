/* Walks the arguments of a call in api_table.h, for wrappers that look at them by type. */
#pragma once

#include <stddef.h>

/* Applies `visit` to each argument and the one after it. `none` pads the list, and `+ 0` makes an
 * expression of the missing first argument of a call that has none. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define VISIT_PAIRS(first, visit, a, b, c, d, e, f, g, h, ...) \
    (first(a + 0, b), visit(b, c), visit(c, d), visit(d, e), visit(e, f), visit(f, g), visit(g, h))
// NOLINTEND(bugprone-macro-parentheses)
#define VISIT_ARGUMENTS(first, visit, none, ...) \
    VISIT_PAIRS(first, visit, __VA_ARGS__, none, none, none, none, none, none, none, none)

/* The length of an array whose next argument is `next`. Without a count, it is a single item. */
#define LENGTH_FROM(next) _Generic((next), size_t : (next), default : (size_t)1)
