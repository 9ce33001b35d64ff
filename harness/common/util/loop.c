#include "util/loop.h"

#include "util/number.h"

#include <errno.h>
#include <event2/event.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

struct watch {
    struct event *event;
    watch_fn *fn;
    void *context;
    bool is_deadline;
    int64_t duration;     /* of a timer's latest start */
    uint32_t resumptions; /* at that start */
};

struct event_base *loop_create(void)
{
    struct event_config *config = must_have(event_config_new());

    /* The default clock is coarse, and a cached one is stale: delay(...) would end early. */
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER | EVENT_BASE_FLAG_NO_CACHE_TIME);

    struct event_base *loop = must_have(event_base_new_with_config(config));

    event_config_free(config);
    return loop;
}

static void on_event(evutil_socket_t fd, short what, void *context)
{
    struct watch *watch = context;

    (void)fd;
    (void)what;
    if (watch->is_deadline && watch->resumptions != signals_count_resumptions())
        timer_start(watch, watch->duration);
    else
        watch->fn(watch->context);
}

static struct watch *watch_create(struct event_base *loop, int fd, short what, watch_fn *fn,
                                  void *context)
{
    struct watch *watch = xcalloc(1, sizeof(*watch));

    watch->event = must_have(event_new(loop, fd, what, on_event, watch));
    watch->fn = fn;
    watch->context = context;
    return watch;
}

struct watch *watch_timer(struct event_base *loop, watch_fn *fn, void *context)
{
    return watch_create(loop, -1, 0, fn, context);
}

struct watch *watch_deadline(struct event_base *loop, watch_fn *fn, void *context)
{
    struct watch *watch = watch_timer(loop, fn, context);

    watch->is_deadline = true;
    return watch;
}

void timer_start(struct watch *timer, int64_t micros)
{
    const int64_t wait = micros > 0 ? micros : 0;
    const struct timeval delay = {.tv_sec = (time_t)(wait / MICROS_PER_SECOND),
                                  .tv_usec = (suseconds_t)(wait % MICROS_PER_SECOND)};

    timer->duration = micros;
    if (timer->is_deadline)
        timer->resumptions = signals_count_resumptions();
    event_add(timer->event, &delay);
}

void timer_stop(struct watch *timer)
{
    event_del(timer->event);
}

struct watch *watch_readable(struct event_base *loop, int fd, watch_fn *fn, void *context)
{
    struct watch *watch = watch_create(loop, fd, EV_READ | EV_PERSIST, fn, context);

    event_add(watch->event, NULL);
    return watch;
}

void watch_destroy(struct watch *watch)
{
    if (!watch)
        return;
    event_free(watch->event);
    free(watch);
}

int signals_open(const sigset_t *signals, struct error *error)
{
    /* An inherited SIG_IGN would make the kernel discard our children's exit statuses. */
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    sigprocmask(SIG_BLOCK, signals, NULL);

    const int fd = signalfd(-1, signals, SFD_NONBLOCK | SFD_CLOEXEC);

    if (fd < 0)
        error_format(error, "cannot watch for signals: %s", strerror(errno));
    return fd;
}

int signals_next(int fd)
{
    struct signalfd_siginfo info;

    return read(fd, &info, sizeof(info)) == (ssize_t)sizeof(info) ? (int)info.ssi_signo : 0;
}

uint32_t signals_count_resumptions(void)
{
    static uint32_t count;
    sigset_t resumed;

    /* A blocked SIGCONT still resumes the process, and then stays pending. */
    sigemptyset(&resumed);
    sigaddset(&resumed, SIGCONT);
    sigprocmask(SIG_BLOCK, &resumed, NULL);
    return count += sigtimedwait(&resumed, NULL, &(struct timespec){0}) == SIGCONT;
}

int signals_open_ending(struct error *error)
{
    struct sigaction hangup;
    sigset_t signals;

    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGQUIT);
    /* Unless we run under nohup. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaddset(&signals, SIGHUP);
    return signals_open(&signals, error);
}
