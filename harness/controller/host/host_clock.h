/* The clock by which the host enforces PMIX_TIMEOUT. It keeps real time, but a check can move it
 * forward, and so test a timeout without waiting for it or racing it. */
#pragma once

#include "util/loop.h"

struct host_clock;
struct alarm;

struct host_clock *host_clock_create(struct event_base *loop);

/* Destroy the clock's alarms first. */
void host_clock_destroy(struct host_clock *clock);

int64_t host_clock_now(const struct host_clock *clock);

/* Alarms that fall due fire before this returns. */
void host_clock_advance(struct host_clock *clock, int64_t micros);

/* `fn` may destroy any alarm. */
struct alarm *alarm_create(struct host_clock *clock, watch_fn *fn, void *context);
void alarm_destroy(struct alarm *alarm);

/* A deadline of INT64_MAX disarms the alarm. */
void alarm_set(struct alarm *alarm, int64_t deadline);
