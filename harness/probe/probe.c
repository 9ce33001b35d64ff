/* Preloaded into every rank. It passes each call on unchanged, and tells the harness what no host
 * can see: which libpmix the rank loaded, what it uses of that, which call it is in, and which
 * fence it waits in. A host gets a fence upcall only once all the local ranks have entered, so
 * without the probe a rank that leaves its neighbours waiting would show only at the deadline. */
#include "abi/library.h"
#include "calls/forward.h"
#include "probe/uses.h"
#include "util/clock.h"
#include "util/number.h"
#include "util/process.h"
#include "util/rank_set.h"
#include "wire/record.h"
#include "wire/stdout_channel.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

#define WRAPPER_VISIBILITY "default"
// NOLINTNEXTLINE(bugprone-macro-parentheses): `arguments` brings its own
#define NOTE_RETURN(status)
#define NOTE_CALL(forward, arguments) (use_call(forward) ? USE_ARGUMENTS arguments : (void)0)

STATUS_FUNCTIONS(DEFINE_STATUS_WRAPPER)
VOID_FUNCTIONS(DEFINE_VOID_WRAPPER)

#define REAL(name, forward) ((__typeof__(name) *)(forward).function)

struct pending_fence {
    char *ranks;
    pmix_op_cbfunc_t on_done;
    void *context;
};

/* libpmix's PMIx_Fence calls PMIx_Fence_nb, and may reach ours. */
static _Thread_local bool in_blocking_fence;

/* NULL unless the rank is under a launcher, whose server tells the harness nothing. */
static struct stdout_writer *stdout_channel(void)
{
    static struct stdout_writer writer;

    return *writer.nonce || stdout_channel_open(&writer) ? &writer : NULL;
}

/* A launcher whose server has crashed may leave the rank behind on a node that we cannot reach. */
__attribute__((constructor)) static void limit_life_under_launcher(void)
{
    const char *patience = getenv(ENV_RANK_LIFETIME);
    struct sigevent ending = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL};
    uint32_t seconds = 0;
    timer_t timer;

    if (patience && parse_u32(patience, INT32_MAX, &seconds) &&
        timer_create(CLOCK_MONOTONIC, &ending, &timer) == 0)
        timer_settime(timer, 0, &(struct itimerspec){.it_value = {.tv_sec = seconds}}, NULL);
}

static void report(const char *const fields[])
{
    const int channel = channel_find();

    if (channel >= 0)
        channel_send(channel, fields);
    else if (stdout_channel())
        stdout_channel_send(stdout_channel(), fields);
}

static void report_library(const void *caller)
{
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    get_version_fn *get_version = (get_version_fn *)forward_find("PMIx_Get_version", caller);

    if (!get_version || atomic_flag_test_and_set(&reported))
        return;

    struct library library = library_identify(get_version);

    report((const char *const[]){RECORD_LIBRARY, library.version, library.path, NULL});
    library_free(&library);
}

/* For programs that reach PMIx_Init through dlsym, and so not through us. */
__attribute__((destructor)) static void report_library_at_exit(void)
{
    report_library(NULL);
}

/* `*` or a rank list; NULL for a fence that reaches beyond this rank's job. */
static char *participants(const pmix_proc_t procs[], size_t count)
{
    const char *nspace = getenv(ENV_NSPACE);
    struct rank_set ranks = {0};
    struct text list = {0};
    bool whole_job = !procs || !count;
    bool own_job = nspace != NULL;

    for (size_t i = 0; procs && own_job && i < count; i++) {
        own_job = strncmp(procs[i].nspace, nspace, PMIX_MAX_NSLEN) == 0;
        whole_job |= procs[i].rank == PMIX_RANK_WILDCARD;
        rank_set_add(&ranks, procs[i].rank);
    }
    if (own_job && whole_job)
        text_add(&list, "*");
    else if (own_job)
        text_add_rank_list(&list, &ranks);
    rank_set_free(&ranks);
    return own_job ? text_take(&list) : NULL;
}

static char *enter_fence(const pmix_proc_t procs[], size_t count)
{
    char *ranks = participants(procs, count);

    if (ranks)
        report((const char *const[]){RECORD_FENCE_ENTER, ranks, NULL});
    return ranks;
}

static void leave_fence(char *ranks, pmix_status_t status)
{
    char number[16];

    snprintf(number, sizeof(number), "%d", status);
    if (ranks)
        report((const char *const[]){RECORD_FENCE_LEAVE, ranks, number, NULL});
    free(ranks);
}

static void on_fence_done(pmix_status_t status, void *context)
{
    const struct pending_fence fence = *(struct pending_fence *)context;

    free(context);
    leave_fence(fence.ranks, status);
    fence.on_done(status, fence.context);
}

static void report_init_cost(int64_t micros, uint64_t memory_before)
{
    uint64_t memory = 0;
    char figures[2][24];

    process_memory(getpid(), &memory);
    snprintf(figures[0], sizeof(figures[0]), "%" PRId64, micros);
    snprintf(figures[1], sizeof(figures[1]), "%" PRIu64,
             memory > memory_before ? memory - memory_before : 0);
    report((const char *const[]){RECORD_INIT_COST, figures[0], figures[1], NULL});
}

EXPORTED pmix_status_t PMIx_Init(pmix_proc_t *proc, pmix_info_t info[], size_t ninfo)
{
    static atomic_flag has_initialized = ATOMIC_FLAG_INIT;
    const struct forward forward = FORWARD_BEGIN(Init);

    if (!forward.function)
        return forward_end(forward, PMIX_ERR_NOT_SUPPORTED);
    report_library(__builtin_return_address(0));
    NOTE_CALL(forward, (info, ninfo));

    const bool is_measured = getenv(ENV_JOB_RANKS) && !atomic_flag_test_and_set(&has_initialized);
    uint64_t memory = 0;

    if (is_measured)
        process_memory(getpid(), &memory);

    const int64_t start = clock_micros();
    const pmix_status_t status = REAL(PMIx_Init, forward)(proc, info, ninfo);

    if (is_measured && status == PMIX_SUCCESS)
        report_init_cost(clock_micros() - start, memory);

    if (stdout_channel())
        stdout_channel_send_init(stdout_channel(), status);
    return forward_end(forward, status);
}

EXPORTED pmix_status_t PMIx_Finalize(const pmix_info_t info[], size_t ninfo)
{
    const struct forward forward = FORWARD_BEGIN(Finalize);
    __typeof__(PMIx_Initialized) *is_initialized = (__typeof__(PMIx_Initialized) *)forward_find(
        "PMIx_Initialized", __builtin_return_address(0));
    char nspace[PMIX_MAX_NSLEN + 1];
    const char *given = getenv("PMIX_NAMESPACE");

    NOTE_CALL(forward, (info, ninfo));
    snprintf(nspace, sizeof(nspace), "%s", given ? given : "");

    const pmix_status_t status =
        forward.function ? REAL(PMIx_Finalize, forward)(info, ninfo) : PMIX_ERR_NOT_SUPPORTED;

    if (stdout_channel() && status == PMIX_SUCCESS && is_initialized && !is_initialized())
        stdout_channel_send(stdout_channel(),
                            (const char *const[]){RECORD_FINALIZED, nspace, NULL});
    return forward_end(forward, status);
}

EXPORTED pmix_status_t PMIx_Fence(const pmix_proc_t procs[], size_t nprocs,
                                  const pmix_info_t info[], size_t ninfo)
{
    const struct forward forward = FORWARD_BEGIN(Fence);

    NOTE_CALL(forward, (info, ninfo));
    if (!forward.function)
        return forward_end(forward, PMIX_ERR_NOT_SUPPORTED);

    char *ranks = enter_fence(procs, nprocs);

    in_blocking_fence = true;

    const pmix_status_t status = REAL(PMIx_Fence, forward)(procs, nprocs, info, ninfo);

    in_blocking_fence = false;
    leave_fence(ranks, status);
    return forward_end(forward, status);
}

EXPORTED pmix_status_t PMIx_Fence_nb(const pmix_proc_t procs[], size_t nprocs,
                                     const pmix_info_t info[], size_t ninfo,
                                     pmix_op_cbfunc_t cbfunc, void *cbdata)
{
    const struct forward forward = FORWARD_BEGIN(Fence_nb);
    __typeof__(PMIx_Fence_nb) *real = REAL(PMIx_Fence_nb, forward);

    NOTE_CALL(forward, (info, ninfo));
    if (!real)
        return forward_end(forward, PMIX_ERR_NOT_SUPPORTED);
    if (in_blocking_fence)
        return forward_end(forward, real(procs, nprocs, info, ninfo, cbfunc, cbdata));

    char *ranks = enter_fence(procs, nprocs);

    if (!cbfunc) {
        /* With no callback we never learn the end, so the entry alone is recorded. */
        leave_fence(ranks, PMIX_SUCCESS);
        return forward_end(forward, real(procs, nprocs, info, ninfo, cbfunc, cbdata));
    }

    struct pending_fence *fence = xcalloc(1, sizeof(*fence));

    *fence = (struct pending_fence){ranks, cbfunc, cbdata};

    const pmix_status_t status = real(procs, nprocs, info, ninfo, on_fence_done, fence);

    if (status != PMIX_SUCCESS) {
        free(fence);
        leave_fence(ranks, status == PMIX_OPERATION_SUCCEEDED ? PMIX_SUCCESS : status);
    }
    return forward_end(forward, status);
}
