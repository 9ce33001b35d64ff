/* Published data, and the Standard's rules on who finds it and how long it lasts. */
#pragma once

#include "wire/attr.h"

/* A process that publishes or looks up. The namespace must outlive the store. */
struct party {
    const char *nspace;
    uint32_t rank;
    uint32_t app;
    uint32_t node;
    uint32_t user;
    uint32_t group;
};

/* Returned in place of a PMIx status when a lookup with PMIX_WAIT has yet to find enough keys. Such
 * a lookup has consumed no data. */
enum { LOOKUP_MUST_WAIT = 1 };

struct datastore;

struct datastore *datastore_create(void);
void datastore_destroy(struct datastore *store);

/* Stores all of `data` or none of it. */
int32_t datastore_publish(struct datastore *store, struct party publisher, const struct attrs *data,
                          const struct attrs *directives);

/* Adds to `found` as wire/publish.h says. Of several matches, the narrowest range wins. */
int32_t datastore_lookup(struct datastore *store, struct party reader, const struct attrs *keys,
                         const struct attrs *directives, struct attrs *found);

/* With no keys, removes all that the process published, in every range unless one is named. */
int32_t datastore_unpublish(struct datastore *store, struct party publisher,
                            const struct attrs *keys, const struct attrs *directives);

/* Removes the ended process's PMIX_PERSIST_PROC data and, with `has_app_ended`, its application's
 * PMIX_PERSIST_APP data. */
void datastore_expire(struct datastore *store, struct party ended, bool has_app_ended);
