/* The spare nodes of wire/alloc.h: who holds them and for how long, and the resource blocks by
 * which they can be asked for. Functions give a PMIx status, and change nothing if they fail. */
#pragma once

#include "wire/attr.h"

struct inventory;
struct allocation;

#define NO_SESSION INT64_C(-1)

struct inventory *inventory_create(void);
void inventory_destroy(struct inventory *inventory);

/* Moves on to this time, in microseconds. Allocations whose time is up end. */
void inventory_set_time(struct inventory *inventory, int64_t now);

uint32_t inventory_nodes_in_use(const struct inventory *inventory);

/* The run's own, which starts with no spare node and never ends. */
struct allocation *inventory_own(const struct inventory *inventory);

/* Each gives NULL if there is none. */
struct allocation *inventory_find(const struct inventory *inventory, const char *id);
struct allocation *inventory_find_session(const struct inventory *inventory, int64_t session);

/* In these, `demand` holds PMIX_ALLOC_ attributes. It comes to the fewest whole nodes that meet
 * every one of them. On success, `results` describe the allocation as it then is. */
int32_t inventory_allocate(struct inventory *inventory, int64_t session, const struct attrs *demand,
                           struct attrs *results);
int32_t inventory_extend(struct inventory *inventory, struct allocation *allocation,
                         const struct attrs *demand, struct attrs *results);

/* Lends the nodes demanded. With no demand, it gives up all of them and ends the allocation. */
int32_t inventory_release(struct inventory *inventory, struct allocation *allocation,
                          const struct attrs *demand, struct attrs *results);

/* Takes back that many of the nodes lent; with no demand, all. */
int32_t inventory_reacquire(struct inventory *inventory, struct allocation *allocation,
                            const struct attrs *demand, struct attrs *results);

/* `operation` is a PMIX_RESOURCE_BLOCK_ directive, and `units` are as ARG_UNITS. */
int32_t inventory_change_block(struct inventory *inventory, int64_t operation, const char *name,
                               const struct attrs *units);
