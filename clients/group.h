/* What the files of the group client share. */
#pragma once

#include "lib/expect.h"
#include "lib/host.h"

/* A group name that no other check or job uses; a check's children get the same name. */
const char *group_name(struct client *c, const char *suffix);

const proc_list *all_ranks(struct client *c);

/* Rank 0, and the lowest rank of node 1. */
const proc_list *remote_pair(struct client *c);

bool is_member(const struct client *c, const proc_list *members);

struct constructed {
    pmix_status_t status;
    const struct attrs *results;
};

/* In all of these, `directives` may be NULL. */
struct constructed construct(struct client *c, const char *name, const proc_list *members,
                             const struct directives *directives);
struct call *start_construct(struct client *c, const char *name, const proc_list *members,
                             const struct directives *directives);
pmix_status_t destruct(const char *name);
struct call *start_destruct(struct client *c, const char *name,
                            const struct directives *directives);

/* Waits until the host has served `count` group upcalls of this node. Returns the arguments of the
 * last. */
const char *await_group_upcalls(struct client *c, uint32_t count);

/* Asserts that the attribute lists exactly these processes, in this order. */
#define EXPECT_MEMBERS(c, attrs, key, members) \
    EXPECT_ATTR(c, attrs, key,                 \
                VALUE(PMIX_DATA_ARRAY, darray, \
                      &(pmix_data_array_t){PMIX_PROC, (members)->count, (members)->procs}))

/* group_growth.c */
void members_are_added(struct client *c);
void group_is_bootstrapped(struct client *c);

/* group_invite.c */
void invitation_arrives(struct client *c);
void invitation_awaits_handler(struct client *c);
void invite_and_join(struct client *c);
void invite_with_handler(struct client *c);
void invite_waits_for_all(struct client *c);
void invite_releases_own_data(struct client *c);
void join_waits_for_all(struct client *c);
void join_gives_membership(struct client *c);
void invitation_declined(struct client *c);
void leave_is_announced(struct client *c);

/* group_loss.c */
void lost_member(struct client *c);
void lost_neighbour(struct client *c);
void optional_status(struct client *c);
void optional_membership(struct client *c);
void loss_notifies_all(struct client *c);
void loss_notifies_leader(struct client *c);
void loss_spares_leaders_neighbour(struct client *c);
void lost_leader(struct client *c);
void lost_before_destruct(struct client *c);
void loss_notified_before_destruct(struct client *c);
void survives_lost_neighbour(struct client *c);
void construct_is_cancelled(struct client *c);
void construct_times_out(struct client *c);
void destruct_times_out(struct client *c);

/* group_query.c */
void queries_follow_groups(struct client *c);
