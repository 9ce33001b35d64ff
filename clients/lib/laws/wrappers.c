/* The bundled clients' wrappers of the PMIx functions, which hold every call to the laws. The
 * linker takes them in place of those in calls/wrappers.c. */
#include "calls/arguments.h"
#include "calls/forward.h"
#include "lib/laws/callbacks.h"
#include "lib/laws/resources.h"

#define WRAPPER_VISIBILITY "hidden"

/* Without a count after it, a pmix_proc_t that is not const is a result. */
#define INPUT_KIND(argument, next) \
    _Generic((argument), \
        const pmix_info_t *: INPUT_INFO, \
        pmix_info_t *: INPUT_INFO, \
        const pmix_proc_t *: INPUT_PROCS, \
        pmix_proc_t *: _Generic((next), size_t: INPUT_PROCS, default: INPUT_NONE), \
        const char *: INPUT_STRING, \
        char **: _Generic((next), const pmix_info_t *: INPUT_KEYS, default: INPUT_NONE), \
        pmix_query_t *: INPUT_QUERIES, \
        const pmix_app_t *: INPUT_APPS, \
        pmix_value_t *: INPUT_VALUE, \
        const pmix_byte_object_t *: INPUT_BYTES, \
        pmix_status_t *: _Generic((next), size_t: INPUT_CODES, default: INPUT_NONE), \
        default: INPUT_NONE)

#define WATCH_INPUT(argument, next) \
    inputs_note(&call.inputs, INPUT_KIND(argument, next), LENGTH_FROM(next), argument)

// NOLINTNEXTLINE(bugprone-macro-parentheses): `type` is a type.
#define CHOOSE_WATCH(name, type, parameters, arguments) \
    type:                                               \
    callback_watch_##name,
#define WATCH_ARGUMENT(argument, next)                                                      \
    (WATCH_INPUT(argument, next), _Generic((argument), CALLBACK_KINDS(CHOOSE_WATCH) default \
                                           : callback_watch_nothing)(&call, &(argument), &(next)))

static char none;

#define WATCH_ARGUMENTS(...) VISIT_ARGUMENTS(WATCH_INPUT, WATCH_ARGUMENT, none, __VA_ARGS__)

#define NOTE_CALL(forward, arguments)                            \
    struct watched_call call = {.function = (forward).own_call}; \
    resources_note_call(call.function);                          \
    WATCH_ARGUMENTS arguments

#define NOTE_RETURN(status) note_return(&call, status)

static void note_return(struct watched_call *call, pmix_status_t status)
{
    callback_note_return(call, status);
    resources_note_return(call->function, status == PMIX_SUCCESS);
}

PROBED_FUNCTIONS(DEFINE_STATUS_WRAPPER)
STATUS_FUNCTIONS(DEFINE_STATUS_WRAPPER)
VOID_FUNCTIONS(DEFINE_VOID_WRAPPER)
