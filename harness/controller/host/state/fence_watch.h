/* Which ranks wait in which fences, as the probe in each rank reports it. This sees what the host
 * cannot: a fence that is still gathering inside a server. No processes or sockets here. */
#pragma once

#include "host/state/collective.h"

struct fence_watch;

/* Called when `rank` has left for good without entering a fence that `waiting` are in, or that has
 * failed for them because a participant was lost. */
typedef void deserted_fn(void *context, uint32_t rank, const struct rank_set *waiting);

struct fence_watch *fence_watch_create(deserted_fn *deserted, void *context);
void fence_watch_destroy(struct fence_watch *watch);

void fence_watch_enter(struct fence_watch *watch, uint32_t rank,
                       const struct rank_set *participants);
void fence_watch_leave(struct fence_watch *watch, uint32_t rank,
                       const struct rank_set *participants, int32_t status);
void fence_watch_rank_left(struct fence_watch *watch, uint32_t rank);

/* Adds a line for each fence that a rank waits in. */
void fence_watch_describe(const struct fence_watch *watch, const struct rank_finder *finder,
                          struct text *lines);
