/* The law that a non-blocking call calls back once if it returns PMIX_SUCCESS, and otherwise never.
 * A callback that does not come shows as a hang of the check that waits for it. */
#pragma once

#include "lib/laws/inputs.h"

#include <pmix_server.h>

/* A call between its start and its return. */
struct watched_call {
    enum crossing function;
    struct inputs inputs;
    struct relay *relay; /* NULL if it has no callback */
};

/* A row has a name, the callback's type, its parameters, and those again as arguments. */
#define CALLBACK_KINDS(X)                                                                         \
    X(op, pmix_op_cbfunc_t, (pmix_status_t status, void *context), (status, context))             \
    X(value, pmix_value_cbfunc_t, (pmix_status_t status, pmix_value_t * value, void *context),    \
      (status, value, context))                                                                   \
    X(lookup, pmix_lookup_cbfunc_t,                                                               \
      (pmix_status_t status, pmix_pdata_t data[], size_t count, void *context),                   \
      (status, data, count, context))                                                             \
    X(spawn, pmix_spawn_cbfunc_t, (pmix_status_t status, pmix_nspace_t nspace, void *context),    \
      (status, nspace, context))                                                                  \
    X(info, pmix_info_cbfunc_t,                                                                   \
      (pmix_status_t status, WITH_OWN_INFO, void *context, pmix_release_cbfunc_t release,         \
       void *held),                                                                               \
      (status, info, ninfo, context, release, held))                                              \
    X(credential, pmix_credential_cbfunc_t,                                                       \
      (pmix_status_t status, pmix_byte_object_t * credential, WITH_OWN_INFO, void *context),      \
      (status, credential, info, ninfo, context))                                                 \
    X(validation, pmix_validation_cbfunc_t, (pmix_status_t status, WITH_OWN_INFO, void *context), \
      (status, info, ninfo, context))                                                             \
    X(registration, pmix_hdlr_reg_cbfunc_t, (pmix_status_t status, size_t id, void *context),     \
      (status, id, context))                                                                      \
    X(setup, pmix_setup_application_cbfunc_t,                                                     \
      (pmix_status_t status, WITH_OWN_INFO, void *context, pmix_op_cbfunc_t release, void *held), \
      (status, info, ninfo, context, release, held))                                              \
    X(dmodex, pmix_dmodex_response_fn_t,                                                          \
      (pmix_status_t status, char *data, size_t size, void *context),                             \
      (status, data, size, context))

/* Each takes the addresses of a call's callback and its context, and puts a relay in its place.
 */
#define DECLARE_WATCH(name, type, parameters, arguments) \
    void callback_watch_##name(struct watched_call *call, void *done, const void *context);
CALLBACK_KINDS(DECLARE_WATCH)
void callback_watch_nothing(struct watched_call *call, const void *done, const void *context);

/* Verifies the call's inputs too, unless its callback came first and has done so. */
void callback_note_return(struct watched_call *call, pmix_status_t status);
