/* The path that every server callback takes: copy the arguments on the library's thread, pick the
 * rule, serve on the loop, reply once. A callback adds only its `struct upcall_kind`. */
#pragma once

#include "calls/tracker.h"
#include "node/node.h"
#include "rule/engine.h"
#include "util/queue.h"
#include "value/attr_pmix.h"
#include "wire/arguments.h"

#include <pmix_server.h>

struct upcall;

struct upcall_kind {
    enum callback callback;
    /* Starts the work on this node; upcall_reply ends it, now or later. NULL means
     * upcall_forward. */
    void (*serve)(struct upcall *upcall);
    /* The directives that the host honours, up to a NULL. Any other required one is refused. */
    const char *const *directives;
    /* rank= in a rule looks at ARG_PROCS instead of ARG_PROC. */
    bool is_collective;
};

typedef void any_fn(void);

/* How the library gets its reply. All zero if it waits for none. */
struct completion {
    /* Library thread: passes the upcall's reply to `function`. A rule may have damaged it. */
    void (*deliver)(struct upcall *upcall);
    any_fn *function;
    void *context;
};

struct upcall {
    const struct upcall_kind *kind;
    struct completion completion;

    /* A callback fills these before it posts the upcall. */
    struct attrs arguments; /* see wire/arguments.h */
    struct attrs directives;
    int64_t timeout;   /* microseconds, or 0 */
    bool returns_done; /* the callback must return PMIX_OPERATION_SUCCEEDED, and no reply follows */

    /* The reply */
    pmix_status_t status;
    char *data; /* followed by a NUL */
    size_t data_size;
    struct attrs results;

    /* Private to upcall.c */
    TAILQ_ENTRY(upcall) link;
    struct visit visit;
    uint64_t id;
    int64_t time;
    struct decision decision;
    struct watch *timer;
    bool is_held;
    bool has_ended; /* the library has its answer, though the work may go on */
};

void upcalls_start(uint64_t seed);

/* For the library's three common kinds of completion callback. They accept NULL. */
struct completion complete_with_status(pmix_op_cbfunc_t function, void *context);
struct completion complete_with_data(pmix_modex_cbfunc_t function, void *context);
struct completion complete_with_results(pmix_info_cbfunc_t function, void *context);

/* Library thread: the callback must not block, touch node state or keep the library's pointers.
 * `proc` may be NULL. */
struct upcall *upcall_create(const struct upcall_kind *kind, const pmix_proc_t *proc,
                             struct completion completion);

/* Copies the directives, and sets the timeout from their PMIX_TIMEOUT. */
void upcall_copy_directives(struct upcall *upcall, const pmix_info_t info[], size_t count);

/* Shortens the timeout to what this key of `attrs` says, in seconds. */
void upcall_limit_time(struct upcall *upcall, const struct attrs *attrs, const char *key);

/* Takes ownership of the upcall, and returns what the callback must return. */
pmix_status_t upcall_post(struct upcall *upcall);

/* Completes and frees the upcall. The answer is copied. */
void upcall_reply(struct upcall *upcall, const struct answer *answer);
void upcall_reply_status(struct upcall *upcall, pmix_status_t status);

/* Passes the request to the controller's service, whose answer becomes the reply. */
void upcall_forward(struct upcall *upcall);
void upcall_answer(uint64_t id, const struct answer *answer);

/* Releases the upcalls that `hold(name)` holds, and any later ones until the jobs are retired. */
void upcalls_release(const char *name);

/* Drops the pending upcalls. The library frees a job's requests when the job is deregistered, so
 * they must never be answered. A tool outlives the jobs, so its requests get PMIX_ERR_UNREACH. */
void upcalls_drop_all(void);
