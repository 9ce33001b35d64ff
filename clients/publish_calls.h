/* Short forms of the calls that the publish client makes. `directives` may be NULL. */
#pragma once

#include "lib/expect.h"

/* A list of keys, up to a NULL, that lasts until the end of the block. */
#define KEYS(...) ((const char *[]){__VA_ARGS__, NULL})

#define EXPECT_LOOKUP(c, key, directives, expected)                                             \
    expect_value(c, HERE, client_text(c, "looking up \"%s\"", key), lookup(c, key, directives), \
                 expected)

#define EXPECT_MISS(c, key, directives)                              \
    expect_status(c, HERE, client_text(c, "looking up \"%s\"", key), \
                  lookup(c, key, directives).status, PMIX_ERR_NOT_FOUND)

/* These add to `list`, which may be NULL. */
struct directives *in_range(struct client *c, struct directives *list, pmix_data_range_t range);
struct directives *lasting(struct client *c, struct directives *list, pmix_persistence_t policy);
struct directives *waiting_for(struct client *c, struct directives *list, int count);

pmix_status_t publish(struct client *c, const char *key, pmix_value_t value,
                      const struct directives *directives);
struct call *start_publish(struct client *c, const char *key, pmix_value_t value,
                           const struct directives *directives);

struct found {
    pmix_status_t status;
    pmix_pdata_t *items; /* one for each key */
};

struct found lookup_all(struct client *c, const char *keys[], const struct directives *directives);
struct reading value_found(struct client *c, const pmix_pdata_t *item);
struct reading lookup(struct client *c, const char *key, const struct directives *directives);

/* The call's results are the values that its callback received, by their keys. */
struct call *start_lookup(struct client *c, const char *keys[],
                          const struct directives *directives);

/* `keys` may be NULL. */
pmix_status_t unpublish(const char *keys[], const struct directives *directives);
struct call *start_unpublish(struct client *c, const char *keys[],
                             const struct directives *directives);
