/* Wrappers that track a PMIx call, and pass it on unchanged. */
#pragma once

#include "calls/tracker.h"

#include <pmix_server.h>
#include <pmix_tool.h>

typedef void forwarded_fn(void);

struct forward {
    forwarded_fn *function; /* NULL if no libpmix is loaded */
    enum crossing own_call; /* NO_CROSSING if libpmix calls itself */
    struct visit visit;
};

/* Looks up libpmix's own function, for a call from the code at `caller`, which may be NULL. */
forwarded_fn *forward_find(const char *name, const void *caller);

struct forward forward_begin(enum crossing crossing, const void *caller);

/* Returns `status`. */
pmix_status_t forward_end(struct forward forward, pmix_status_t status);

#define FORWARD_BEGIN(name) forward_begin(API_##name, __builtin_return_address(0))

/* The wrappers have names of their own in C, since the headers' parameter types differ a little
 * between releases. The file that expands these defines WRAPPER_VISIBILITY, NOTE_CALL and
 * NOTE_RETURN. */
#define DECLARE_WRAPPER(type, name, parameters)     \
    __attribute__((visibility(WRAPPER_VISIBILITY))) \
    type wrap_##name parameters __asm__("PMIx_" #name)

/* NOLINTBEGIN(bugprone-macro-parentheses): `parameters` and `arguments` bring their own. */
#define DEFINE_STATUS_WRAPPER(name, upcall, parameters, arguments)                     \
    DECLARE_WRAPPER(pmix_status_t, name, parameters);                                  \
    pmix_status_t wrap_##name parameters                                               \
    {                                                                                  \
        const struct forward forward = FORWARD_BEGIN(name);                            \
        __typeof__(wrap_##name) *real = (__typeof__(wrap_##name) *)forward.function;   \
                                                                                       \
        NOTE_CALL(forward, arguments);                                                 \
                                                                                       \
        const pmix_status_t returned = real ? real arguments : PMIX_ERR_NOT_SUPPORTED; \
                                                                                       \
        NOTE_RETURN(returned);                                                         \
        return forward_end(forward, returned);                                         \
    }

#define DEFINE_VOID_WRAPPER(name, upcall, parameters, arguments)                     \
    DECLARE_WRAPPER(void, name, parameters);                                         \
    void wrap_##name parameters                                                      \
    {                                                                                \
        const struct forward forward = FORWARD_BEGIN(name);                          \
        __typeof__(wrap_##name) *real = (__typeof__(wrap_##name) *)forward.function; \
                                                                                     \
        NOTE_CALL(forward, arguments);                                               \
        if (real)                                                                    \
            real arguments;                                                          \
        NOTE_RETURN(PMIX_SUCCESS);                                                   \
        forward_end(forward, PMIX_SUCCESS);                                          \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
