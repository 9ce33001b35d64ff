/* One request, from its caller to the host and back, judged at both ends. */
#pragma once

#include "answers_request.h"

enum role {
    AS_CLIENT,
    AS_TOOL,
    AS_HOST, /* the host calls the client API itself */
};

struct scene {
    struct client *c;
    enum callback slot;
    enum role role;
    struct guest *guests[LOCAL_RANKS];
    uint32_t serial;
};

/* A check's `run`: as in_private_server, with a heap that overwrites what is freed. */
void in_poisoned_server(struct client *c);

/* Starts the host as host_start does, and registers its jobs. */
struct scene scene_open(struct client *c, enum callback wanted, enum callback absent);

/* Registers JOB and its local clients. */
void scene_register_job(struct client *c);

/* Connects a client as that rank, or a tool in its place. */
void scene_add_guest(struct scene *scene, pmix_rank_t rank);

/* A guest's part: leaves its client's name behind, and calls PMIx_tool_init. */
pmix_status_t connect_as_tool(struct client *c, const void *unused);

/* Kills the guest, and waits until the server has seen it go. */
void scene_kill_guest(struct scene *scene, pmix_rank_t rank);

/* Finalizes the clients and the server. A tool just exits, since its finalize has a check of its
 * own. */
void scene_close(struct scene *scene);

uint32_t request_index(const char *name);

/* Makes the request, with the steps before and after it. Takes `request`, `blocks` and `callers`
 * from the order. The second function keeps no memory. */
void exchange(struct scene *scene, struct order order, struct answer answer);
void exchange_unjudged(struct scene *scene, struct order order, struct answer answer);

/* The first part of an exchange, whose upcall the host holds. The last caller does not wait for a
 * non-blocking call. */
void exchange_begin(struct scene *scene, struct order order);

/* Rank 0 alone makes a non-blocking call, which has reached the server when this returns. */
void exchange_enter(struct scene *scene, struct order order, struct answer answer);

/* Rank 0's next result will be the status of the call that it left pending. */
void exchange_await(struct scene *scene);

/* Asserts that the library has released each reply once. */
void expect_released(struct client *c, const char *what, const struct account *account);
