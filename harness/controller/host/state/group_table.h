/* Process groups: pending constructs and destructs, whose shares are matched by the group's name,
 * and the handling of members that end. No processes, sockets or clocks here. */
#pragma once

#include "host/state/collective.h"

struct group_table;

/* An option that any member asks for applies to the whole group. */
enum group_option {
    GROUP_CONTEXT_ID = 1 << 0,
    GROUP_OPTIONAL = 1 << 1,      /* PMIX_GROUP_OPTIONAL */
    GROUP_NOTIFIES = 1 << 2,      /* PMIX_GROUP_NOTIFY_TERMINATION */
    GROUP_SURVIVES_LOSS = 1 << 3, /* PMIX_GROUP_FT_COLLECTIVE */
};

struct group_share {
    struct share share;
    const char *name;
    bool is_destruct;
    /* The node has given up a construct before it sent its share. The other nodes' shares fail,
     * also those that have yet to come. */
    bool is_cancel;
    bool has_leader; /* among this node's members; an upcall does not say which */
    uint32_t options;
    /* Members whom the participants bring in. Each sends a share of its own, with no participants.
     * May be NULL. */
    const struct rank_set *added;
    /* The node's ranks whose end is reported already, or is about to be. May be NULL. */
    const struct rank_set *exiting;
    /* For a bootstrap: how many leaders there are. Each sends a share that names only itself. */
    uint32_t bootstrap;
};

struct group_end {
    struct collective_end end; /* its participants are the final members */
    const char *name;
    bool has_made_group;
    uint64_t context_id; /* 0 for none */
};

/* PMIX_GROUP_MEMBER_FAILED or PMIX_GROUP_LEADER_FAILED */
struct group_notice {
    int32_t code;
    const char *name;
    uint32_t rank;
    const struct rank_set *targets;
};

struct group_listener {
    void (*ended)(void *context, const struct group_end *end);
    /* Called before `ended` when an operation fails because `rank` ended without joining it. */
    void (*deserted)(void *context, uint32_t rank, const struct rank_set *waiting);
    void (*notify)(void *context, const struct group_notice *notice);
    /* Called with the members that a group has left. With none, the group is gone. */
    void (*shrank)(void *context, const char *name, const struct rank_set *members);
    void *context;
};

/* Destroying the table does not call `ended` for open operations. */
struct group_table *group_table_create(struct rank_finder finder, struct group_listener listener);
void group_table_destroy(struct group_table *table);

void group_table_contribute(struct group_table *table, const struct group_share *share);
void group_table_rank_ended(struct group_table *table, uint32_t rank);

/* Ends the operation that holds this ticket. Shares that come later start a new one. */
void group_table_fail(struct group_table *table, const void *ticket, int32_t status);

/* Adds a line for each open operation: who is in it, and whom it waits for. */
void group_table_describe(const struct group_table *table, struct text *lines);
