/* The client that runs a generated program, and records what each call gives. It judges nothing. */
#pragma once

#include "program/call.h"
#include "value/info.h"
#include "value/names.h"

#define CHILD_ROLE "--child"
#define TOOL_ROLE "--tool"

/* One step of this process. It lasts until the process ends, as a non-blocking call needs. */
struct request {
    const struct program_step *step;
    uint32_t index;
    bool is_nonblocking;
    bool is_pending;
    struct step_call call;
    pmix_proc_t procs[ACTOR_COUNT];
    struct info_list info;
    char group[PMIX_MAX_NSLEN + 1];
    pmix_key_t keys[2];
    char *key_list[MOST_DIRECTIVES + 1];
    pmix_status_t codes[2];
    pmix_query_t *query;
    pmix_app_t *app;
};

struct explorer {
    struct program program;
    char *path; /* of this program, which may have been started by its name alone */
    char *const *steps;
    uint32_t actor;
    pmix_proc_t self;
    pmix_nspace_t job; /* the main one */
    pmix_nspace_t children;
};

extern struct explorer explorer;

typedef void step_fn(struct request *request);

/* explorer.c */

/* Records the request's result. Any thread may call it. */
void conclude(struct request *request, pmix_status_t status, const char *detail);

/* Takes what a non-blocking call returned. Unless that is success, no callback is due. */
void begin(struct request *request, pmix_status_t status);
void on_done(pmix_status_t status, void *request);

/* Records that a handler has run for that notify step. */
void note_handled(uint32_t index, uint32_t handler, const char *detail);
step_fn take_wait, take_await;

/* The arguments of a request that has none are NULL. */
#define PROCS(request) \
    ((request)->call.proc_count ? (request)->procs : NULL), (request)->call.proc_count
#define INFO(request) (request)->info.items, (request)->info.count

/* explorer_data.c */
step_fn take_put, take_commit, take_get, take_publish, take_lookup, take_unpublish, take_query,
    take_resolve;

/* explorer_collectives.c */
step_fn take_fence, take_connect, take_disconnect, take_construct, take_destruct, take_leave;

/* explorer_events.c */
step_fn take_register, take_deregister, take_notify;

/* explorer_life.c */
step_fn take_init, take_finalize, take_reinit, take_nest, take_die, take_spawn, take_attach,
    take_detach;
