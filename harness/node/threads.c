#include "node/threads.h"

#include "calls/tracker.h"
#include "node/node.h"
#include "util/clock.h"
#include "util/number.h"
#include "util/queue.h"

#include <errno.h>
#include <pmix_server.h>
#include <pthread.h>
#include <sys/eventfd.h>

/* A parked thread serves no client, and the reply it waits for may depend on one. */
enum { PARK_LIMIT = 500 * MICROS_PER_MILLI };

struct task {
    TAILQ_ENTRY(task) link;
    watch_fn *fn;
    void *context;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static TAILQ_HEAD(, task) for_loop = TAILQ_HEAD_INITIALIZER(for_loop);
static int doorbell = -1;

static pthread_cond_t unparked;
static const void *awaited_ticket;
static bool handed_back;

static struct task *task_create(watch_fn *fn, void *context)
{
    struct task *task = xcalloc(1, sizeof(*task));

    task->fn = fn;
    task->context = context;
    return task;
}

static void task_run(struct task *task)
{
    task->fn(task->context);
    free(task);
}

static void post(void *context)
{
    struct task *task = context;

    pthread_mutex_lock(&lock);
    TAILQ_INSERT_TAIL(&for_loop, task, link);
    pthread_mutex_unlock(&lock);
    eventfd_write(doorbell, 1);
}

void run_on_loop(watch_fn *fn, void *context)
{
    post(task_create(fn, context));
}

void loop_catch_up(void)
{
    TAILQ_HEAD(, task) batch = TAILQ_HEAD_INITIALIZER(batch);
    struct task *task;
    struct task *next;

    pthread_mutex_lock(&lock);
    TAILQ_CONCAT(&batch, &for_loop, link);
    pthread_mutex_unlock(&lock);
    TAILQ_FOREACH_SAFE(task, &batch, link, next)
        task_run(task);
}

static void on_doorbell(void *context)
{
    eventfd_t rings;

    (void)context;
    eventfd_read(doorbell, &rings);
    loop_catch_up();
}

bool threads_start(struct error *error)
{
    pthread_condattr_t attributes;

    doorbell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (doorbell < 0)
        return FAIL(error, "cannot create an event descriptor: %s", strerror(errno));
    watch_readable(node.loop, doorbell, on_doorbell, NULL);
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&unparked, &attributes);
    pthread_condattr_destroy(&attributes);
    return true;
}

static void on_library_thread(pmix_status_t status, void *task)
{
    (void)status;
    task_run(task);
}

void run_on_library_thread(watch_fn *fn, void *context)
{
    /* The call is only a vehicle, and must not pass for the place of a crash. */
    const struct visit hidden = tracker_enter(NO_CROSSING);

    library_thread_unpark();
    /* Deregistering no resources is a no-op whose callback runs on the library's thread. */
    library_accepted(
        "PMIx_server_deregister_resources",
        PMIx_server_deregister_resources(NULL, 0, on_library_thread, task_create(fn, context)));
    tracker_leave(hidden, true);
}

void run_after_library_thread(watch_fn *fn, void *context)
{
    run_on_library_thread(post, task_create(fn, context));
}

void library_thread_expect(const void *ticket)
{
    pthread_mutex_lock(&lock);
    awaited_ticket = ticket;
    handed_back = false;
    pthread_mutex_unlock(&lock);
}

bool library_thread_park(void)
{
    const int64_t limit = clock_micros() + PARK_LIMIT;
    const struct timespec until = {.tv_sec = (time_t)(limit / MICROS_PER_SECOND),
                                   .tv_nsec = (long)(limit % MICROS_PER_SECOND) * 1000};

    pthread_mutex_lock(&lock);
    while (awaited_ticket && pthread_cond_timedwait(&unparked, &lock, &until) != ETIMEDOUT)
        continue;
    awaited_ticket = NULL;

    const bool has_reply = handed_back;

    pthread_mutex_unlock(&lock);
    return has_reply;
}

bool library_thread_hand_back(const void *ticket)
{
    pthread_mutex_lock(&lock);

    const bool awaited = awaited_ticket == ticket;

    if (awaited) {
        awaited_ticket = NULL;
        handed_back = true;
        pthread_cond_signal(&unparked);
    }
    pthread_mutex_unlock(&lock);
    return awaited;
}

void library_thread_unpark(void)
{
    pthread_mutex_lock(&lock);
    awaited_ticket = NULL;
    pthread_cond_signal(&unparked);
    pthread_mutex_unlock(&lock);
}
