/* Timers, descriptors and signals on a libevent loop. */
#pragma once

#include "util/error.h"

#include <signal.h>
#include <stdint.h>

struct event_base;
struct watch;

typedef void watch_fn(void *context);

struct event_base *loop_create(void);

/* A timer starts stopped. `fn` may destroy the timer. */
struct watch *watch_timer(struct event_base *loop, watch_fn *fn, void *context);
void timer_start(struct watch *timer, int64_t micros);
void timer_stop(struct watch *timer);

/* A timer for how long other processes may take. If this one was suspended meanwhile, they may
 * have been waiting for it, so the time starts again. */
struct watch *watch_deadline(struct event_base *loop, watch_fn *fn, void *context);

/* Calls `fn` whenever `fd` is readable. The descriptor stays the caller's. */
struct watch *watch_readable(struct event_base *loop, int fd, watch_fn *fn, void *context);

/* Accepts NULL. */
void watch_destroy(struct watch *watch);

/* Blocks the signals and returns a descriptor that delivers them, or -1. Call before any thread
 * starts. Unlike libevent's signal events, this cannot clash with a loop inside libpmix. */
int signals_open(const sigset_t *signals, struct error *error);

/* As signals_open, for the signals that end a run early. */
int signals_open_ending(struct error *error);

/* Grows whenever the process is resumed after a stop, as by Ctrl-Z and `fg`. */
uint32_t signals_count_resumptions(void);

/* The next pending signal, or 0. */
int signals_next(int fd);
