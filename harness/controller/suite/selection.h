/* The cases that the command line names. */
#pragma once

#include "suite/suite.h"

struct selection {
    const struct suite_case **cases; /* each once, in the order in which they were named */
    size_t count;
    bool is_whole; /* every bundled suite, because nothing was named */

    struct suite *suites;
    size_t suite_count;
    struct suite_context context;
};

/* A selector is SUITE or FILE.yaml, optionally followed by /CASE, or a shell pattern of those; a
 * pattern in FILE is left to the shell. A run that imitates a host gets the launch checks first.
 * Reads only the suites that it needs. Free the selection even if this fails. */
bool selection_make(struct selection *selection, const struct words *selectors,
                    const struct plan *run, struct error *error);

/* Adds what one more selector names, and gives those cases' names. */
bool selection_add(struct selection *selection, const char *selector, struct words *names,
                   struct error *error);
void selection_free(struct selection *selection);

struct words bundled_suites(void);
