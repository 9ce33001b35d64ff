/* Collectives across nodes. An upcall carries no operation id, so the shares of one collective are
 * matched by their participants and their order of arrival. No processes, sockets or clocks here.
 */
#pragma once

#include "util/rank_set.h"

struct collectives;

/* One node's contribution to a collective, for all its local participants. */
struct share {
    uint32_t node;
    void *ticket; /* the caller's handle, returned in collective_end */
    const struct rank_set *participants;
    int32_t status; /* a failure that the node has seen already */
};

struct collective_end {
    const struct rank_set *participants;
    int32_t status;
    void *const *tickets; /* of the shares that came, in that order */
    uint32_t count;
};

/* How the table learns about ranks. */
struct rank_finder {
    uint32_t (*node_of)(const void *context, uint32_t rank);
    void (*name)(const void *context, struct text *text, const struct rank_set *ranks);
    const void *context;
};

struct collective_listener {
    void (*ended)(void *context, const struct collective_end *end);
    /* Called before `ended` when a collective fails because `rank` ended without joining it. May be
     * NULL. */
    void (*deserted)(void *context, uint32_t rank, const struct rank_set *waiting);
    void *context;
};

/* Destroying the table does not call `ended` for open collectives. */
struct collectives *collectives_create(struct rank_finder finder,
                                       struct collective_listener listener);
void collectives_destroy(struct collectives *table);

void collectives_contribute(struct collectives *table, const struct share *share);
void collectives_rank_ended(struct collectives *table, uint32_t rank);

/* Ends the collective that holds this ticket. Shares that come later start a new one. */
void collectives_fail(struct collectives *table, const void *ticket, int32_t status);

/* Adds a line for each open collective: who is in it, and whom it waits for. */
void collectives_describe(const struct collectives *table, const char *operation,
                          struct text *lines);
