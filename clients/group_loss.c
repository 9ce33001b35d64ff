/* Groups whose members end, or never call. A server reports its members only together, so the host
 * can tell who is lost or leads only where that member is the only one on its node. */
#include "group.h"

#include "lib/inbox.h"
#include "wire/record.h"

#include <signal.h>

/* A timeout that expires only when a check advances the host's clock. */
enum { HOUR = 3600 };

static pmix_rank_t first_remote_rank(const struct client *c)
{
    return c->placement.first[1];
}

/* The ranks of node 0, and the first remote rank if asked. */
static const proc_list *first_node(struct client *c, bool with_remote_rank)
{
    return proc_list_of(c, 0, first_remote_rank(c) + with_remote_rank, 1);
}

/* Makes `leaver` exit, once all ranks are here and the servers have seen what they sent. */
static void lose(struct client *c, pmix_rank_t leaver)
{
    flush_server();
    barrier(c);
    if (c->rank == leaver) {
        host_announce(EXPECT_LEAVE);
        client_leave(c);
    }
}

/* The members start a construct that `leaver` then abandons. Non-members and `leaver` get NULL. */
static struct call *construct_without(struct client *c, pmix_rank_t leaver,
                                      const proc_list *members, const struct directives *directives)
{
    struct call *call = c->rank != leaver && is_member(c, members)
                            ? start_construct(c, group_name(c, "a"), members, directives)
                            : NULL;

    lose(c, leaver);
    return call;
}

static struct call *lose_remote_member(struct client *c, const struct directives *directives)
{
    return construct_without(c, first_remote_rank(c), first_node(c, true), directives);
}

static void expect_notice(struct client *c, struct inbox *inbox, pmix_rank_t lost)
{
    const struct attrs *info = &inbox_take(inbox, NULL)->info;
    const pmix_proc_t proc = client_proc(c, lost);

    EXPECT_ATTR(c, info, PMIX_EVENT_AFFECTED_PROC, PROC_VALUE(&proc));
    EXPECT_ATTR(c, info, PMIX_GROUP_ID, STRING_VALUE(group_name(c, "a")));
}

/* The Standard allows either status for a group that goes on without a member. */
static void expect_constructed(struct client *c, struct call *call)
{
    if (call_wait(call) != PMIX_ERR_PARTIAL_SUCCESS)
        EXPECT_STATUS(c, call_wait(call), PMIX_SUCCESS);
}

static struct directives *with_notices(struct client *c, bool is_leader)
{
    return directive(c, is_leader ? flag(c, PMIX_GROUP_LEADER) : NULL,
                     PMIX_GROUP_NOTIFY_TERMINATION, BOOL_VALUE(true));
}

void lost_member(struct client *c)
{
    struct call *call = lose_remote_member(c, NULL);

    if (call)
        EXPECT_ERROR(c, call_wait(call));
}

void lost_neighbour(struct client *c)
{
    struct call *call = construct_without(c, 0, first_node(c, true), NULL);

    if (call)
        EXPECT_ERROR(c, call_wait(call));
}

void optional_status(struct client *c)
{
    struct call *call = lose_remote_member(c, flag(c, PMIX_GROUP_OPTIONAL));

    if (call)
        EXPECT_STATUS(c, call_wait(call), PMIX_ERR_PARTIAL_SUCCESS);
}

void optional_membership(struct client *c)
{
    struct call *call = lose_remote_member(c, flag(c, PMIX_GROUP_OPTIONAL));

    if (call)
        EXPECT_MEMBERS(c, call_results(call), PMIX_GROUP_MEMBERSHIP, first_node(c, false));
}

void loss_notifies_all(struct client *c)
{
    struct inbox *failures = listen_for(c, PMIX_GROUP_MEMBER_FAILED, NULL);
    struct call *call = lose_remote_member(c, with_notices(c, false));

    if (call) {
        expect_notice(c, failures, first_remote_rank(c));
        expect_constructed(c, call);
    }
    barrier(c);
    EXPECT_NUMBER(c, "further notices of a failed member", inbox_count(failures, NULL), 0);
    if (call)
        EXPECT_MEMBERS(c, call_results(call), PMIX_GROUP_MEMBERSHIP, first_node(c, false));
}

/* Rank 0 leads. */
static void expect_leader_alone_hears(struct client *c, const proc_list *members,
                                      pmix_rank_t leaver)
{
    struct inbox *failures = listen_for(c, PMIX_GROUP_MEMBER_FAILED, NULL);
    struct call *call = construct_without(c, leaver, members, with_notices(c, c->rank == 0));

    if (c->rank == 0)
        expect_notice(c, failures, leaver);
    if (call)
        expect_constructed(c, call);
    barrier(c);
    EXPECT_NUMBER(c, "notices of a failed member besides the leader's", inbox_count(failures, NULL),
                  0);
}

void loss_notifies_leader(struct client *c)
{
    const proc_list members = {client_keep(c, c->placement.nodes * sizeof(pmix_proc_t)),
                               c->placement.nodes};

    for (uint32_t node = 0; node < c->placement.nodes; node++)
        members.procs[node] = client_proc(c, c->placement.first[node]);
    expect_leader_alone_hears(c, &members, first_remote_rank(c));
}

void loss_spares_leaders_neighbour(struct client *c)
{
    expect_leader_alone_hears(c, first_node(c, true), first_remote_rank(c));
}

static void need_local_watch(struct client *c)
{
    if (!library_is_at_least(7, 0, 0))
        check_skip(c, "needs a server that watches a construct's local members, as 7.0 does");
}

void survives_lost_neighbour(struct client *c)
{
    need_local_watch(c);

    struct inbox *failures = listen_for(c, PMIX_GROUP_MEMBER_FAILED, NULL);
    struct call *call = c->rank != 0 && is_member(c, first_node(c, true))
                            ? start_construct(c, group_name(c, "a"), first_node(c, true),
                                              flag(c, PMIX_GROUP_FT_COLLECTIVE))
                            : NULL;

    flush_server();
    barrier(c);
    /* A server misses a member that finalizes, as `lost-neighbour` shows. */
    if (c->rank == 0) {
        host_announce(EXPECT_DIE);
        raise(SIGKILL);
    }
    if (call) {
        expect_constructed(c, call);
        expect_notice(c, failures, 0);
        EXPECT_MEMBERS(c, call_results(call), PMIX_GROUP_MEMBERSHIP,
                       proc_list_of(c, 1, first_remote_rank(c) + 1, 1));
    }
    barrier(c);
    EXPECT_NUMBER(c, "further notices of a failed member", inbox_count(failures, NULL), 0);
}

/* Rank 0's server gives up on rank 1, by its own clock. */
void construct_is_cancelled(struct client *c)
{
    const proc_list *members = first_node(c, true);

    need_local_watch(c);
    if (c->rank == 0)
        EXPECT_STATUS(c, construct(c, group_name(c, "a"), members, timeout(c, 1)).status,
                      PMIX_ERR_TIMEOUT);
    else if (c->rank == first_remote_rank(c))
        EXPECT_STATUS(c, construct(c, group_name(c, "a"), members, NULL).status,
                      PMIX_GROUP_CONSTRUCT_ABORT);
    barrier(c);
    if (is_member(c, members))
        expect_status(c, HERE, "another attempt",
                      construct(c, group_name(c, "a"), members, NULL).status, PMIX_SUCCESS);
}

void lost_leader(struct client *c)
{
    const pmix_rank_t leader = first_remote_rank(c);
    struct inbox *failures = listen_for(c, PMIX_GROUP_LEADER_FAILED, NULL);

    if (c->rank == leader)
        start_construct(c, group_name(c, "a"), first_node(c, true), with_notices(c, true));
    /* Rank 0 never calls, which keeps the construct pending. */
    else if (c->node == 0 && c->rank != 0)
        start_construct(c, group_name(c, "a"), first_node(c, true), with_notices(c, false));
    lose(c, leader);
    if (c->node == 0)
        expect_notice(c, failures, leader);
    barrier(c);
}

static void construct_then_lose(struct client *c, const struct directives *directives)
{
    const proc_list *members = first_node(c, true);

    if (is_member(c, members))
        SETUP(c, construct(c, group_name(c, "a"), members, directives).status);
    lose(c, first_remote_rank(c));
}

void lost_before_destruct(struct client *c)
{
    construct_then_lose(c, NULL);
    if (c->node == 0)
        EXPECT_ERROR(c, destruct(group_name(c, "a")));
}

void loss_notified_before_destruct(struct client *c)
{
    struct inbox *failures = listen_for(c, PMIX_GROUP_MEMBER_FAILED, NULL);

    construct_then_lose(c, with_notices(c, false));
    /* The Standard says both that this destruct fails, and that an event comes in place of the
     * error. */
    if (c->node == 0 && destruct(group_name(c, "a")) != PMIX_SUCCESS)
        check_count_assertion(c);
    else if (c->node == 0)
        expect_notice(c, failures, first_remote_rank(c));
}

static void expect_timeout(struct client *c, struct call *call, uint32_t upcalls)
{
    await_group_upcalls(c, upcalls);
    host_advance_clock(HOUR / 2);
    EXPECT_PENDING(c, "a group operation at half its time limit", call);
    host_advance_clock(HOUR / 2);
    EXPECT_STATUS(c, call_wait(call), PMIX_ERR_TIMEOUT);
}

void construct_times_out(struct client *c)
{
    if (c->rank == 0)
        expect_timeout(c, start_construct(c, group_name(c, "a"), remote_pair(c), timeout(c, HOUR)),
                       1);
    barrier(c);
}

void destruct_times_out(struct client *c)
{
    if (is_member(c, remote_pair(c)))
        SETUP(c, construct(c, group_name(c, "a"), remote_pair(c), NULL).status);
    if (c->rank == 0)
        expect_timeout(c, start_destruct(c, group_name(c, "a"), timeout(c, HOUR)), 2);
    barrier(c);
}
