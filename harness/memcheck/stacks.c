/* Gives the sanitizer the stacks of allocations, and marks those that libpmix makes once, in an
 * init or a finalize. */
#include "calls/forward.h"
#include "memcheck/sanitizer.h"
#include "wire/memcheck.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unwind.h>

/* Any other model may allocate. */
#define THREAD_OWN _Thread_local __attribute__((tls_model("initial-exec")))

/* The sanitizer takes a shorter stack for a failed one. */
enum { MARKS = 4 };

/* Of this file, on top of a stack */
enum { MOST_OWN_FRAMES = 2 };

/* Not per thread: an init hands much of its work to the library's own thread. */
static atomic_uint open_inits;

/* Inits that no finalize has matched, and how often that number has come back to zero */
static atomic_int init_depth;
static atomic_uint finished_cycles;

/* What a later init or finalize loses, it loses every time. */
enum { MARKED_CYCLES = 2 };

static struct {
    uint32_t frames_in_init;
    int (*is_reporting)(void);
    int (*cached_backtrace)(void **addresses, int most); /* libunwind's, if it is in use */
} process;

/* The return address of the frame that the sanitizer is being shown, unless it is the unwinder's */
static THREAD_OWN _Unwind_Ptr shown_address;

/* NOLINTBEGIN(bugprone-reserved-identifier): the names of the unwinder and the sanitizer */

EXPORTED void once_per_process(void);

void once_per_process(void)
{
}

struct limited_trace {
    _Unwind_Trace_Fn visit;
    void *context;
    uint32_t left;
};

static _Unwind_Reason_Code visit_few(struct _Unwind_Context *frame, void *context)
{
    struct limited_trace *trace = context;

    return trace->left-- ? trace->visit(frame, trace->context) : _URC_END_OF_STACK;
}

static bool show_frame(_Unwind_Trace_Fn visit, void *context, _Unwind_Ptr address)
{
    shown_address = address;
    return visit((void *)&shown_address, context) == _URC_NO_REASON;
}

/* libunwind allocates at a thread's first call, and the sanitizer then asks for a stack again. */
static bool show_cached_stack(_Unwind_Trace_Fn visit, void *context, const void *caller)
{
    static THREAD_OWN bool is_unwinding;
    void *addresses[MOST_FRAMES + MOST_OWN_FRAMES];
    int first = 0;

    if (!process.cached_backtrace || is_unwinding)
        return false;
    is_unwinding = true;

    const int count = process.cached_backtrace(addresses, MOST_FRAMES + MOST_OWN_FRAMES);

    is_unwinding = false;
    while (first < count && addresses[first] != caller)
        first++;
    for (int i = first; i < count && show_frame(visit, context, (_Unwind_Ptr)addresses[i]); i++)
        continue;
    return true;
}

/* The sanitizer calls this for every malloc and free. Nine in ten of those are in an init or a
 * finalize, and unwinding them all would triple the time of a case. */
EXPORTED _Unwind_Reason_Code _Unwind_Backtrace(_Unwind_Trace_Fn visit, void *context)
{
    static __typeof__(_Unwind_Backtrace) *unwind;

    if (!unwind)
        unwind = SANITIZER(unwind, "_Unwind_Backtrace");
    if (!process.is_reporting || process.is_reporting())
        return unwind(visit, context);
    if (!open_inits || finished_cycles >= MARKED_CYCLES)
        return show_cached_stack(visit, context, __builtin_return_address(0))
                   ? _URC_END_OF_STACK
                   : unwind(visit, context);
    if (process.frames_in_init)
        unwind(visit_few, &(struct limited_trace){visit, context, process.frames_in_init});
    /* A return address, which lies after the call. */
    for (int i = 0; i < MARKS && show_frame(visit, context, (_Unwind_Ptr)once_per_process + 1); i++)
        continue;
    return _URC_END_OF_STACK;
}

EXPORTED _Unwind_Ptr _Unwind_GetIP(struct _Unwind_Context *frame)
{
    int is_exact = 0;

    return (void *)frame == &shown_address ? shown_address : _Unwind_GetIPInfo(frame, &is_exact);
}

/* NOLINTEND(bugprone-reserved-identifier) */

/* libunwind remembers the layout of frames, which makes it many times faster than the compiler's
 * unwinder. But it keeps a pipe that a user's program might close, so it is one of the shortcuts.
 */
static void use_libunwind(void)
{
    void *library = dlopen("libunwind.so.8", RTLD_NOW | RTLD_LOCAL);
    __typeof__(process.cached_backtrace) trace =
        library ? __extension__(__typeof__(trace)) dlsym(library, "unw_backtrace") : NULL;
    void *address = NULL;

    /* This opens the pipe, ahead of any count of descriptors. */
    if (trace && trace(&address, 1) > 0)
        process.cached_backtrace = trace;
}

__attribute__((constructor)) static void join_sanitizer(void)
{
    const char *stacks = getenv(ENV_MEMCHECK);

    process.frames_in_init =
        stacks && strcmp(stacks, MEMCHECK_ALL_STACKS) == 0 ? MOST_ALLOCATION_FRAMES : 0;
    process.is_reporting = SANITIZER(process.is_reporting, "__asan_report_present");
    if (!process.frames_in_init)
        use_libunwind();
}

/* An init that finds no server leaves a singleton running. */
static void note_depth(pmix_status_t status, int step)
{
    if ((status == PMIX_SUCCESS || status == PMIX_ERR_UNREACH) &&
        atomic_fetch_add(&init_depth, step) == -step)
        finished_cycles++;
}

#define WRAPPER_VISIBILITY "default"

/* NOLINTBEGIN(bugprone-macro-parentheses): `parameters` and `arguments` bring their own. */
#define MARK_ALLOCATIONS(name, step, parameters, arguments)                             \
    DECLARE_WRAPPER(pmix_status_t, name, parameters);                                   \
    pmix_status_t wrap_##name parameters                                                \
    {                                                                                   \
        __typeof__(wrap_##name) *real =                                                 \
            (__typeof__(real))forward_find("PMIx_" #name, __builtin_return_address(0)); \
                                                                                        \
        open_inits++;                                                                   \
                                                                                        \
        const pmix_status_t status = real ? real arguments : PMIX_ERR_NOT_SUPPORTED;    \
                                                                                        \
        open_inits--;                                                                   \
        note_depth(status, step);                                                       \
        return status;                                                                  \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

MARK_ALLOCATIONS(Init, 1, (pmix_proc_t * proc, WITH_OWN_INFO), (proc, info, ninfo))
MARK_ALLOCATIONS(Finalize, -1, (WITH_INFO), (info, ninfo))
MARK_ALLOCATIONS(tool_init, 1, (pmix_proc_t * proc, WITH_OWN_INFO), (proc, info, ninfo))
MARK_ALLOCATIONS(tool_finalize, -1, (void), ())
MARK_ALLOCATIONS(server_init, 1, (pmix_server_module_t * module, WITH_OWN_INFO),
                 (module, info, ninfo))
MARK_ALLOCATIONS(server_finalize, -1, (void), ())
