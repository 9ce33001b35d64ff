/* The spare nodes of wire/alloc.h: who holds them and for how long, and the resource blocks by
 * which they can be asked for. Functions give a PMIx status, and change nothing if they fail. */
#pragma once

#include "wire/attr.h"

struct inventory;
struct allocation;

#define NO_SESSION INT64_C(-1)

struct inventory *inventory_create(void);
void inventory_destroy(struct inventory *inventory);

/* Advances the inventory's clock to `now`, in microseconds, and ends the allocations that have
 * expired. */
void inventory_set_time(struct inventory *inventory, int64_t now);

uint32_t inventory_nodes_in_use(const struct inventory *inventory);

/* The run's own allocation, which starts with no spare node and never ends. */
struct allocation *inventory_own(const struct inventory *inventory);

/* Each gives NULL if there is none. */
struct allocation *inventory_find(const struct inventory *inventory, const char *id);
struct allocation *inventory_find_session(const struct inventory *inventory, int64_t session);

/* In these functions, `demand` holds PMIX_ALLOC_ attributes, and stands for the fewest whole nodes
 * that satisfy them all. On success, `results` describe the updated allocation. */
int32_t inventory_allocate(struct inventory *inventory, int64_t session, const struct attrs *demand,
                           struct attrs *results);
int32_t inventory_extend(struct inventory *inventory, struct allocation *allocation,
                         const struct attrs *demand, struct attrs *results);

/* Frees the nodes demanded, which can be reacquired later. With no demand, frees all the nodes and
 * ends the allocation, unless it is the run's own. */
int32_t inventory_release(struct inventory *inventory, struct allocation *allocation,
                          const struct attrs *demand, struct attrs *results);

/* Takes back the demanded number of released nodes; with no demand, all of them. */
int32_t inventory_reacquire(struct inventory *inventory, struct allocation *allocation,
                            const struct attrs *demand, struct attrs *results);

/* `operation` is a PMIX_RESOURCE_BLOCK_ directive, and `units` are as ARG_UNITS. */
int32_t inventory_change_block(struct inventory *inventory, int64_t operation, const char *name,
                               const struct attrs *units);
