/* Asking PMIx_Query_info, and reading its answers. */
#pragma once

#include "lib/calls.h"

struct answers {
    pmix_status_t status;
    bool has_array;              /* the call returned a non-NULL array or a non-zero length */
    const struct attrs *reply;   /* as it came */
    const struct attrs *results; /* one for each key, whether or not the reply was nested */
};

/* `keys` are separated by spaces, and `qualifiers` may be NULL. The query lasts until the client
 * ends. */
pmix_query_t *query_of(struct client *c, const char *keys, const struct directives *qualifiers);

struct answers ask_all(struct client *c, pmix_query_t queries[], size_t count);
struct answers ask(struct client *c, const char *keys, const struct directives *qualifiers);
struct answers ask_nb(struct client *c, const char *keys, const struct directives *qualifiers);

/* Adds PMIX_QUERY_REFRESH_CACHE to `list`, which may be NULL. */
struct directives *afresh(struct client *c, struct directives *list);

/* Names, from an array or a list with commas, as a sorted list with commas. NULL gives "". */
const char *sorted_names(struct client *c, const struct attr *names);

/* `NSPACE:RANK,...`, sorted. */
const char *sorted_procs(struct client *c, const struct attrs *procs);
