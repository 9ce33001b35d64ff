/* A private PMIx server, for what the harness's own nodes never do: leave slots empty, register odd
 * jobs, or deregister at a bad moment. It runs in a stand-in, and ends with it. */
#pragma once

#include "abi/callback.h"
#include "lib/guest.h"
#include "value/info.h"

#include <pmix_server.h>

#define PRIVATE_HOSTNAME "here"
#define PRIVATE_SERVER_NSPACE "private.server"

/* A check's `run`: rank 0 starts the check's `stand_in`, with a new folder as its role. */
void in_private_server(struct client *c);

/* Makes such a folder, inside the rank's PMIX_PROCDIR. */
const char *private_folder(struct client *c);

/* A row of a client's table, for a check whose `part` is the host of a private server. */
#define PRIVATE(name_, req_, part, data_)                                             \
    {                                                                                 \
        .name = (name_), .req = (req_), .run = in_private_server, .stand_in = (part), \
        .data = (data_), .needs = NEEDS_OWN_SERVER                                    \
    }

/* Fills a slot; call it before the server starts. The upcall returns `returns`; if that is
 * PMIX_SUCCESS, the check must complete the upcall with private_answer. */
void private_offer(enum callback callback, pmix_status_t returns);

void private_server_start(struct client *c);
void private_server_start_without_module(struct client *c);

/* The steps of private_server_start, for a check that changes them. The settings keep the server on
 * loopback and inside its folder; private_server_init frees them. The module has the offered slots,
 * and zeroed room for those of newer libraries. */
struct info_list private_server_settings(struct client *c);
pmix_server_module_t *private_module(void);
pmix_status_t private_server_init(struct client *c, pmix_server_module_t *module,
                                  struct info_list settings);

/* Makes `folder` the process's TMPDIR, and ignores SIGPIPE as daemons do: the library writes to
 * sockets whose process may have died. private_server_settings calls it. */
void prepare_to_host(const char *folder);

/* For a check of a host that leaves SIGPIPE alone; call it before the server starts. */
void private_spare_sigpipe(void);

/* Frees `info`. */
void private_register_nspace(struct client *c, const char *nspace, uint32_t local,
                             struct info_list info);
void private_register_client(struct client *c, pmix_proc_t proc, uid_t uid, gid_t gid,
                             void *object);

/* Job info for a job whose first `local` ranks are on this node, and whose `remote` others are on a
 * second node. */
struct info_list private_job_info(uint32_t local, uint32_t remote);

/* Registers such a job and its local clients. */
void private_register_job(struct client *c, const char *nspace, uint32_t local, uint32_t remote);

/* The TCP port with which a server's URI ends. */
uint16_t server_port(const char *uri);

/* Maps PMIX_OPERATION_SUCCEEDED, which blocking PMIx_server_* calls may return, to PMIX_SUCCESS. */
pmix_status_t settled(pmix_status_t status);

struct private_upcall {
    enum callback callback;
    pmix_proc_t proc; /* zero if the upcall names none */
    void *object;     /* as registered with the client */
    pmix_op_cbfunc_t on_status;
    pmix_modex_cbfunc_t on_data;
    pmix_spawn_cbfunc_t on_spawned;
    void *context;
    pmix_status_t answer;
    pmix_nspace_t spawned; /* for the answer to a spawn */
};

/* Waits for the oldest upcall not yet taken. The check fails if that is not `callback`, or if the
 * call of `caller` completes without an upcall. */
struct private_upcall *private_take(struct client *c, enum callback callback, struct guest *caller);

/* How many upcalls have not been taken, once the library's thread has drained its queue. */
uint32_t private_upcalls_left(struct client *c);

void private_answer(struct client *c, struct private_upcall *upcall, pmix_status_t status);

/* Returns once the library's thread has done all that it was given before. */
void private_flush(struct client *c);
