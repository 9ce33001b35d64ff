/* The requests that reach a host: how each is made, and what the Standard says about it. */
#pragma once

#include "answers_host.h"

enum trait {
    COLLECTIVE = 1 << 0,
    BLOCKS_ONLY = 1 << 1,
    ANONYMOUS = 1 << 2,      /* the upcall need not name the requester */
    NO_DIRECTIVES = 1 << 3,  /* the request has none that must reach the host */
    RESULTS = 1 << 4,        /* the caller gets the rich results as they are */
    NEEDS_DATA = 1 << 5,     /* a success without data may become an error */
    OWN_STATUS = 1 << 6,     /* the library may put an error of its own in place of the host's */
    ANY_STATUS = 1 << 7,     /* the request may succeed although the host does not serve it */
    MAY_STAY_LOCAL = 1 << 8, /* the library may serve it without the host */
    ONCE_EACH = 1 << 9,      /* the host need not be asked again for what it has served */
    NEVER_INSIDE = 1 << 10,  /* some releases hold a lock, as the Standard lets them */
    FILLS_CACHE = 1 << 11,   /* the library may keep what it was served */
    NEVER_BLOCKS = 1 << 12,  /* no blocking form, or one that corrupts memory in some releases */
    EXPLAINS = 1 << 13,      /* the results of a denial reach the caller too */
};

enum step { BEFORE, MAIN, AFTER };

/* One call, as a guest is told to make it. */
struct order {
    uint32_t request; /* its index in `requests` */
    enum step step;
    bool blocks;
    bool is_rich;
    bool expects_reason; /* the results count although the request fails */
    bool has_time_limit; /* a collective has a PMIX_TIMEOUT of a second */
    bool leaves_pending; /* the caller does not wait for the callback */
    uint32_t callers;    /* of a collective: the local ranks below this */
    uint32_t serial;     /* tells apart the requests that are served ONCE_EACH */
};

/* Makes the call. Its results, at once or in its callback, go into the outcome. */
typedef pmix_status_t request_fn(const struct order *order);

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is that of a row */
struct request {
    const char *name;
    const char *function; /* without PMIx_ and _nb */
    enum callback slot;
    request_fn *call;
    uint32_t traits;
    const char *arguments; /* a part of the account of the upcall, or NULL */
    const char *result;    /* a part of the outcome of a rich reply, or NULL */
    request_fn *before;    /* a blocking call that it needs, or NULL */
    request_fn *after;     /* a call that undoes its success, or NULL */
};

extern const struct request requests[];
extern const size_t request_count;

/* Carries out the order in this process, whose name is `self`. It keeps no memory. */
pmix_status_t request_make(const struct order *order, pmix_proc_t self);

/* Adds the parts, each ending with a semicolon, that the account of the order's upcall must have.
 */
void text_add_expected_arguments(struct text *text, const struct order *order, pmix_proc_t self);
