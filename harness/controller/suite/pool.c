#include "suite/pool.h"

#include "util/clock.h"
#include "util/exit_code.h"
#include "util/files.h"
#include "util/loop.h"
#include "util/number.h"
#include "util/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The kernel counts idle time in ticks of 10 ms, so a shorter look would show little. */
enum { LOOK_INTERVAL = 100 * MICROS_PER_MILLI };

struct worker {
    pid_t pid; /* 0 while it is free */
    size_t index;
    struct text output;
};

struct pool {
    const struct pool_work *work;
    struct worker *workers;
    struct pollfd *pipes; /* one for each worker, and last the signals */
    uint32_t busy;
    bool is_stopping;
    int signal;
    int64_t last_look; /* at the cores */
    int64_t idle_time; /* that they had then */
};

static _Noreturn void be_worker(const struct pool *pool, size_t index, pid_t parent, int out)
{
    /* A process group of its own: signals reach the worker through us alone, so that it does not
     * get one twice. */
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent)
        _exit(EXIT_HARNESS);
    /* The case may need all the descriptors that the limit allows. */
    for (uint32_t slot = 0; slot < pool->work->workers; slot++) {
        if (pool->workers[slot].pid)
            close(pool->pipes[slot].fd);
    }

    json_t *entry = pool->work->run(pool->work->context, index);

    fflush(stdout);

    /* json_dumpfd would write each token by itself. */
    char *text = json_dumps(entry, JSON_COMPACT);
    const bool is_handed_over = !entry || (text && write_all(out, text, strlen(text)));

    free(text);
    json_decref(entry);
    _exit(is_handed_over ? EXIT_AS_EXPECTED : EXIT_HARNESS);
}

/* `number` is the signal that is the cause, or 0. */
static void stop(struct pool *pool, int number)
{
    pool->is_stopping = true;
    if (!pool->signal)
        pool->signal = number;
    for (uint32_t i = 0; i < pool->work->workers; i++) {
        if (pool->workers[i].pid)
            kill(pool->workers[i].pid, SIGTERM);
    }
}

static void hand_in(struct pool *pool, size_t index, json_t *entry)
{
    const enum pool_course course = pool->work->finished(pool->work->context, index, entry);

    if (course != POOL_GOES_ON && !pool->is_stopping)
        stop(pool, course == POOL_LOST_READER ? SIGPIPE : 0);
}

static void hand_in_error(struct pool *pool, size_t index, struct text *cause)
{
    hand_in(pool, index, pool->work->give_up(pool->work->context, index, text_string(cause)));
    text_free(cause);
}

static void start(struct pool *pool, size_t index)
{
    const pid_t self = getpid();
    struct text cause = {0};
    uint32_t slot = 0;
    int ends[2] = {-1, -1};

    json_t *entry = pool->work->excuse ? pool->work->excuse(pool->work->context, index) : NULL;

    if (entry) {
        hand_in(pool, index, entry);
        return;
    }
    while (pool->workers[slot].pid)
        slot++;
    fflush(stdout);

    const pid_t pid = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;

    if (pid == 0) {
        close(ends[0]);
        be_worker(pool, index, self, ends[1]);
    }
    if (pid < 0)
        text_printf(&cause, "cannot start a process for the case: %s", strerror(errno));
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        hand_in_error(pool, index, &cause);
        return;
    }
    pool->workers[slot] = (struct worker){.pid = pid, .index = index};
    pool->pipes[slot].fd = ends[0];
    pool->busy++;
}

static void finish(struct pool *pool, uint32_t slot)
{
    struct worker worker = pool->workers[slot];
    json_t *entry = json_loadb(text_string(&worker.output), worker.output.length, 0, NULL);
    struct text cause = {0};
    int status = 0;

    close(pool->pipes[slot].fd);
    pool->pipes[slot].fd = -1;
    pool->workers[slot] = (struct worker){0};
    pool->busy--;
    waitpid(worker.pid, &status, 0);
    text_free(&worker.output);
    if (entry) {
        hand_in(pool, worker.index, entry);
    } else if (!pool->is_stopping) {
        text_add(&cause, "the harness's process for the case gave no result, and ");
        text_add_wait_status(&cause, status);
        hand_in_error(pool, worker.index, &cause);
    }
}

static void take_turn(struct pool *pool)
{
    const uint32_t count = pool->work->workers;

    if (poll(pool->pipes, count + 1, pool->work->spares ? LOOK_INTERVAL / MICROS_PER_MILLI : -1) <
        0)
        return;
    for (int number; (number = signals_next(pool->work->signals));)
        stop(pool, number);
    for (uint32_t slot = 0; slot < count; slot++) {
        char bytes[16 * 1024];

        if (!pool->pipes[slot].revents)
            continue;

        const ssize_t size = read(pool->pipes[slot].fd, bytes, sizeof(bytes));

        if (size > 0)
            text_add_bytes(&pool->workers[slot].output, bytes, (size_t)size);
        else if (size == 0 || errno != EINTR)
            finish(pool, slot);
    }
}

/* Whether a quarter of a core has been idle since the last look. It is true once for each look. */
static bool finds_cores_idle(struct pool *pool)
{
    const int64_t elapsed = clock_micros() - pool->last_look;
    const int64_t before = pool->idle_time;

    if (elapsed < LOOK_INTERVAL)
        return false;
    pool->last_look += elapsed;
    pool->idle_time = pool->work->idle_time();
    return pool->idle_time - before >= elapsed / 4;
}

static bool has_room(struct pool *pool)
{
    const struct pool_work *work = pool->work;

    return pool->busy < work->workers - work->spares ||
           (pool->busy < work->workers && finds_cores_idle(pool));
}

int pool_run(const struct pool_work *work)
{
    struct pool pool = {.work = work,
                        .workers = xcalloc(work->workers, sizeof(struct worker)),
                        .pipes = xcalloc(work->workers + 1, sizeof(struct pollfd)),
                        .last_look = clock_micros(),
                        .idle_time = work->spares ? work->idle_time() : 0};
    size_t next = work->first;

    process_become_supervisor();
    for (uint32_t slot = 0; slot <= work->workers; slot++)
        pool.pipes[slot] =
            (struct pollfd){.fd = slot < work->workers ? -1 : work->signals, .events = POLLIN};
    for (;;) {
        if (!pool.is_stopping && next < work->end && has_room(&pool) &&
            (!work->assign || work->assign(work->context, next)))
            start(&pool, next++);
        else if (pool.busy)
            take_turn(&pool);
        else
            break;
    }
    /* Ends the processes left by a worker that was killed. */
    process_end_descendants();
    free(pool.workers);
    free(pool.pipes);
    return pool.signal;
}
