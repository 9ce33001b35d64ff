#include "host/host_clock.h"

#include "util/clock.h"
#include "util/queue.h"

#include <stdlib.h>

struct alarm {
    TAILQ_ENTRY(alarm) link;
    struct host_clock *clock;
    struct watch *timer;
    int64_t deadline;
    watch_fn *fn;
    void *context;
};

struct host_clock {
    struct event_base *loop;
    int64_t ahead;
    TAILQ_HEAD(, alarm) alarms;
};

struct host_clock *host_clock_create(struct event_base *loop)
{
    struct host_clock *clock = xcalloc(1, sizeof(*clock));

    clock->loop = loop;
    TAILQ_INIT(&clock->alarms);
    return clock;
}

void host_clock_destroy(struct host_clock *clock)
{
    free(clock);
}

int64_t host_clock_now(const struct host_clock *clock)
{
    return clock_micros() + clock->ahead;
}

static void ring_if_due(void *context)
{
    struct alarm *alarm = context;

    if (alarm->deadline > host_clock_now(alarm->clock)) {
        alarm_set(alarm, alarm->deadline);
        return;
    }
    alarm_set(alarm, INT64_MAX);
    alarm->fn(alarm->context);
}

static struct alarm *earliest(const struct host_clock *clock)
{
    struct alarm *first = TAILQ_FIRST(&clock->alarms);
    struct alarm *alarm;

    TAILQ_FOREACH(alarm, &clock->alarms, link) {
        if (alarm->deadline < first->deadline)
            first = alarm;
    }
    return first;
}

void host_clock_advance(struct host_clock *clock, int64_t micros)
{
    struct alarm *alarm;

    clock->ahead += micros;
    /* An alarm's function may destroy other alarms, so search afresh each time. */
    while ((alarm = earliest(clock)) && alarm->deadline <= host_clock_now(clock))
        ring_if_due(alarm);
    TAILQ_FOREACH(alarm, &clock->alarms, link)
        alarm_set(alarm, alarm->deadline);
}

struct alarm *alarm_create(struct host_clock *clock, watch_fn *fn, void *context)
{
    struct alarm *alarm = xcalloc(1, sizeof(*alarm));

    *alarm = (struct alarm){.clock = clock,
                            .timer = watch_timer(clock->loop, ring_if_due, alarm),
                            .deadline = INT64_MAX,
                            .fn = fn,
                            .context = context};
    TAILQ_INSERT_TAIL(&clock->alarms, alarm, link);
    return alarm;
}

void alarm_destroy(struct alarm *alarm)
{
    TAILQ_REMOVE(&alarm->clock->alarms, alarm, link);
    watch_destroy(alarm->timer);
    free(alarm);
}

void alarm_set(struct alarm *alarm, int64_t deadline)
{
    alarm->deadline = deadline;
    if (deadline == INT64_MAX)
        timer_stop(alarm->timer);
    else
        timer_start(alarm->timer, deadline - host_clock_now(alarm->clock));
}
