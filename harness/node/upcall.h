/* The path that every server callback takes: copy the arguments on the library's thread, pick the
 * rule, serve on the loop, reply once. A callback adds only its `struct upcall_kind`. */
#pragma once

#include "node/node.h"
#include "rule/engine.h"
#include "util/queue.h"

#include <pmix_server.h>

struct upcall;

struct upcall_kind {
    enum callback callback;
    /* Starts the work; upcall_reply ends it, then or later. */
    void (*serve)(struct upcall *upcall);
    /* The directives that `serve` honours, up to a NULL. Any other required one is refused. */
    const char *const *directives;
    /* rank= in a rule looks at `procs` instead of `subject`. */
    bool is_collective;
};

/* The library's completion callback: at most one is set. */
struct completion {
    pmix_op_cbfunc_t op;
    pmix_modex_cbfunc_t modex;
    void *context;
};

struct upcall {
    const struct upcall_kind *kind;
    struct completion completion;

    /* Copies of the arguments; a callback fills those it has. */
    bool has_subject;
    pmix_proc_t subject; /* the caller, or for a direct modex the owner of the data */
    pmix_proc_t *procs;
    size_t proc_count;
    pmix_info_t *info;
    size_t info_count;
    char *data;
    size_t data_size;
    bool has_code;
    int code;
    char *text;

    /* The path's own */
    TAILQ_ENTRY(upcall) link;
    uint64_t id;
    int64_t time;
    struct decision decision;
    struct watch *delay;
    bool is_held;
    bool has_ended; /* the library has its answer, though the work may go on */
    pmix_status_t reply_status;
    char *reply;
    size_t reply_size;
};

void upcalls_start(uint64_t seed);

/* Library thread: no blocking, no node state, nothing borrowed kept. `subject` may be NULL. */
struct upcall *upcall_create(const struct upcall_kind *kind, const pmix_proc_t *subject,
                             struct completion completion);
void upcall_copy_procs(struct upcall *upcall, const pmix_proc_t procs[], size_t count);
void upcall_copy_info(struct upcall *upcall, const pmix_info_t info[], size_t count);

/* Takes the upcall, and gives what the callback must return. */
pmix_status_t upcall_post(struct upcall *upcall);

/* Ends the upcall, which is gone afterwards. The payload is copied. */
void upcall_reply(struct upcall *upcall, pmix_status_t status, struct bytes payload);
void upcall_reply_status(struct upcall *upcall, pmix_status_t status);

/* Passes the request to the controller, whose ANSWER becomes the reply. */
void upcall_forward(const struct upcall *upcall, enum message_type type, uint32_t job,
                    struct msg_request request);
void upcall_answer(uint64_t id, const struct msg_answer *answer);

/* Lets `hold(name)` through, from now until the job ends. */
void upcalls_release(const char *name);

/* The library frees a job's requests when it is deregistered, so they must never be answered. */
void upcalls_drop_all(void);

/* NULL if the upcall has no such entry. */
const pmix_value_t *upcall_directive(const struct upcall *upcall, const char *key);

/* Its PMIX_TIMEOUT in microseconds, or 0. */
int64_t upcall_timeout(const struct upcall *upcall);
