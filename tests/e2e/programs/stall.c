/* Preloaded into the harness, this holds one of its processes at a chosen point, so that a test can
 * kill it or its parent exactly there.
 *
 * STALL_AT is `PROGRAM:POINT`, as in `harness-node:PMIx_server_init`. The first process to get
 * there makes the link `stalled`, which names its id, and waits until that is removed. */
#include <dlfcn.h>
#include <errno.h>
#include <event2/event.h>
#include <pmix_server.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))
#define REAL(function) (__extension__(__typeof__(function) *) dlsym(RTLD_NEXT, #function))
#define STALLED(function) (reach(#function), REAL(function))

enum { POLL_MICROS = 5000 };

static void reach(const char *point)
{
    const char *chosen = getenv("STALL_AT");
    char text[256];
    struct stat status;

    snprintf(text, sizeof(text), "%s:%s", program_invocation_short_name, point);
    if (!chosen || strcmp(chosen, text) != 0 || mkdir("stalled-once", 0777) != 0)
        return;
    snprintf(text, sizeof(text), "%d", getpid());
    if (symlink(text, "stalled") != 0)
        abort();
    while (lstat("stalled", &status) == 0)
        usleep(POLL_MICROS);
}

/* In a node, before it has heard from the controller; in a controller, before any node exists. */
EXPORTED struct event_base *event_base_new_with_config(const struct event_config *config)
{
    return STALLED(event_base_new_with_config)(config);
}

/* In a controller, once its nodes are gone. */
EXPORTED void event_base_free(struct event_base *loop)
{
    STALLED(event_base_free)(loop);
}

/* On a server's own thread, once it has hung up on a peer. */
EXPORTED int shutdown(int fd, int how)
{
    const int result = REAL(shutdown)(fd, how);

    reach("shutdown");
    return result;
}

EXPORTED pmix_status_t PMIx_server_init(pmix_server_module_t *module, pmix_info_t info[],
                                        size_t ninfo)
{
    return STALLED(PMIx_server_init)(module, info, ninfo);
}

EXPORTED pmix_status_t PMIx_server_setup_application(const pmix_nspace_t nspace, pmix_info_t info[],
                                                     size_t ninfo,
                                                     pmix_setup_application_cbfunc_t cbfunc,
                                                     void *cbdata)
{
    return STALLED(PMIx_server_setup_application)(nspace, info, ninfo, cbfunc, cbdata);
}

EXPORTED pmix_status_t PMIx_server_register_client(const pmix_proc_t *proc, uid_t uid, gid_t gid,
                                                   void *server_object, pmix_op_cbfunc_t cbfunc,
                                                   void *cbdata)
{
    return STALLED(PMIx_server_register_client)(proc, uid, gid, server_object, cbfunc, cbdata);
}

EXPORTED pmix_status_t PMIx_server_setup_fork(const pmix_proc_t *proc, char ***env)
{
    return STALLED(PMIx_server_setup_fork)(proc, env);
}

EXPORTED void PMIx_server_deregister_nspace(const pmix_nspace_t nspace, pmix_op_cbfunc_t cbfunc,
                                            void *cbdata)
{
    STALLED(PMIx_server_deregister_nspace)(nspace, cbfunc, cbdata);
}

EXPORTED pmix_status_t PMIx_server_finalize(void)
{
    return STALLED(PMIx_server_finalize)();
}
