/* Collectives across nodes. An upcall carries no operation id, so the shares of one collective are
 * matched by their participants and their order of arrival. No processes, sockets or clocks here.
 */
#pragma once

#include "util/placement.h"
#include "util/rank_set.h"
#include "wire/codec.h"

#define NO_DEADLINE INT64_MAX

struct collectives;

/* What one node brings, for all its participants. */
struct share {
    uint32_t node;
    uint64_t id; /* given back with the answer */
    const struct rank_set *participants;
    int32_t status; /* a failure that the node has seen already */
    int64_t deadline;
    struct bytes data;
};

struct collective_listener {
    /* Once for every share. `data` is all nodes' data end to end, and empty on failure. */
    void (*answer)(void *context, uint32_t node, uint64_t id, int32_t status, struct bytes data);
    /* Before the answers to a collective that fails because `rank` ended without joining it. */
    void (*deserted)(void *context, uint32_t rank, const struct rank_set *waiting);
    void *context;
};

/* The placement must outlive the table. Destroying it answers nothing. */
struct collectives *collectives_create(const struct placement *placement,
                                       struct collective_listener listener);
void collectives_destroy(struct collectives *table);

void collectives_contribute(struct collectives *table, const struct share *share);
void collectives_rank_ended(struct collectives *table, uint32_t rank);

/* Fails those whose deadline has come, and returns the next deadline. */
int64_t collectives_expire(struct collectives *table, int64_t now);

/* Adds a line for each open collective: who is in it, and whom it waits for. */
void collectives_describe(const struct collectives *table, const char *operation,
                          struct text *lines);
