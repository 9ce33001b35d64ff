/* The functions that fill pmix_server_module_t, one file per family. Library thread. */
#pragma once

#include "wire/message.h"

#include <pmix_server.h>

/* lifecycle.c */
pmix_status_t on_client_connected(const pmix_proc_t *proc, void *server_object,
                                  pmix_op_cbfunc_t cbfunc, void *cbdata);
pmix_status_t on_client_connected2(const pmix_proc_t *proc, void *server_object, pmix_info_t info[],
                                   size_t ninfo, pmix_op_cbfunc_t cbfunc, void *cbdata);
pmix_status_t on_client_finalized(const pmix_proc_t *proc, void *server_object,
                                  pmix_op_cbfunc_t cbfunc, void *cbdata);

/* abort.c */
pmix_status_t on_abort(const pmix_proc_t *proc, void *server_object, int status, const char msg[],
                       pmix_proc_t procs[], size_t nprocs, pmix_op_cbfunc_t cbfunc, void *cbdata);

/* Loop thread: raises the event that `--on-abort notify` sends instead of a signal. */
void abort_notify(const struct message *message);

/* fence.c */
pmix_status_t on_fence(const pmix_proc_t procs[], size_t nprocs, const pmix_info_t info[],
                       size_t ninfo, char *data, size_t ndata, pmix_modex_cbfunc_t cbfunc,
                       void *cbdata);

/* dmodex.c */
pmix_status_t on_dmodex(const pmix_proc_t *proc, const pmix_info_t info[], size_t ninfo,
                        pmix_modex_cbfunc_t cbfunc, void *cbdata);
