/* Tells the harness, once for each, which PMIx calls, attributes and types of value a program uses.
 */
#pragma once

#include <pmix_common.h>

#include "calls/arguments.h"
#include "calls/forward.h"

/* Whether the call is the program's own, and has been noted. */
bool use_call(struct forward forward);

/* Each takes an argument, and what follows it if that is a count. All accept NULL. */
void use_info(size_t count, const pmix_info_t info[]);
void use_queries(size_t count, const pmix_query_t queries[]);
void use_applications(size_t count, const pmix_app_t apps[]);
void use_value(size_t count, const pmix_value_t *value);
void use_key(size_t count, const char *key);
void use_nothing(size_t count, ...);

#define USE_ARGUMENT(argument, next) \
    _Generic((argument), \
        const pmix_info_t *: use_info, \
        pmix_info_t *: use_info, \
        pmix_query_t *: use_queries, \
        const pmix_app_t *: use_applications, \
        pmix_value_t *: use_value, \
        const char *: use_key, \
        default: use_nothing)(LENGTH_FROM(next), (argument))

/* Notes what a call's arguments hold, by their types. */
#define USE_ARGUMENTS(...) VISIT_ARGUMENTS(USE_ARGUMENT, USE_ARGUMENT, 0, __VA_ARGS__)
