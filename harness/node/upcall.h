/* The path that every server callback takes: copy the arguments on the library's thread, pick the
 * rule, serve on the loop, reply once. A callback adds only its `struct upcall_kind`. */
#pragma once

#include "node/node.h"
#include "rule/engine.h"
#include "util/queue.h"
#include "value/attr_pmix.h"
#include "wire/arguments.h"

#include <pmix_server.h>

struct upcall;

struct upcall_kind {
    enum callback callback;
    /* Starts the work on this node; upcall_reply ends it, then or later. NULL is upcall_forward. */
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
    bool returns_done; /* PMIX_OPERATION_SUCCEEDED is the only safe success, so nothing follows */

    /* The reply */
    pmix_status_t status;
    char *data; /* followed by a NUL */
    size_t data_size;
    struct attrs results;

    /* The path's own */
    TAILQ_ENTRY(upcall) link;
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

/* Library thread: no blocking, no node state, nothing borrowed kept. `proc` may be NULL. */
struct upcall *upcall_create(const struct upcall_kind *kind, const pmix_proc_t *proc,
                             struct completion completion);

/* Takes the timeout from them too. */
void upcall_copy_directives(struct upcall *upcall, const pmix_info_t info[], size_t count);

/* Shortens the timeout to what this key of `attrs` says, in seconds. */
void upcall_limit_time(struct upcall *upcall, const struct attrs *attrs, const char *key);

/* Takes the upcall, and gives what the callback must return. */
pmix_status_t upcall_post(struct upcall *upcall);

/* Ends the upcall, which is gone afterwards. The answer is copied. */
void upcall_reply(struct upcall *upcall, const struct answer *answer);
void upcall_reply_status(struct upcall *upcall, pmix_status_t status);

/* Passes the request to the controller's service, whose answer becomes the reply. */
void upcall_forward(struct upcall *upcall);
void upcall_answer(uint64_t id, const struct answer *answer);

/* Lets `hold(name)` through, from now until the jobs are retired. */
void upcalls_release(const char *name);

/* The library frees a job's requests when it is deregistered, so they must never be answered. A
 * tool outlives the jobs, and is told PMIX_ERR_UNREACH. */
void upcalls_drop_all(void);
