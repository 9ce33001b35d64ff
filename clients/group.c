/* Process groups: constructing, using and destructing them. */
#include "group.h"

#include "lib/children.h"
#include "wire/group.h"

#include <inttypes.h>

enum { CHILDREN = 2, PARENT_CARDS = 1000, CHILD_CARDS = 2000 };

static void construct_and_destruct(struct client *c, const proc_list *members)
{
    const struct constructed group = construct(c, group_name(c, "a"), members, NULL);

    EXPECT_STATUS(c, group.status, PMIX_SUCCESS);
    /* The Standard promises PMIX_GROUP_MEMBERSHIP only where it differs from the list given. */
    if (attrs_find(group.results, PMIX_GROUP_MEMBERSHIP))
        EXPECT_MEMBERS(c, group.results, PMIX_GROUP_MEMBERSHIP, members);
    EXPECT_STATUS(c, destruct(group_name(c, "a")), PMIX_SUCCESS);
}

static void whole_job(struct client *c)
{
    construct_and_destruct(c, all_ranks(c));
}

static void subset(struct client *c)
{
    if (c->rank % 2 == 0)
        construct_and_destruct(c, proc_list_of(c, 0, c->size, 2));
    /* The odd ranks make no PMIx call until the even ones have finished. */
    barrier(c);
}

static void one_node(struct client *c)
{
    if (c->node == 0)
        construct_and_destruct(c, proc_list_of(c, 0, placement_count(&c->placement, 0), 1));
    barrier(c);
}

static void name_reused(struct client *c)
{
    whole_job(c);
    subset(c);
}

/* `call` is NULL for the last rank, which has yet to make its call. */
static void expect_wait_for_last_rank(struct client *c, struct call *call)
{
    flush_server();
    barrier(c);
    if (call)
        EXPECT_PENDING(c, "a group operation that the last rank has yet to enter", call);
    barrier(c);
}

static void construct_with_late_rank(struct client *c, const proc_list *members)
{
    const char *name = group_name(c, "a");
    struct call *call = c->rank == c->size - 1 ? NULL : start_construct(c, name, members, NULL);

    expect_wait_for_last_rank(c, call);
    EXPECT_STATUS(c, call ? call_wait(call) : construct(c, name, members, NULL).status,
                  PMIX_SUCCESS);
}

static void waits_for_all(struct client *c)
{
    construct_with_late_rank(c, all_ranks(c));
}

static void wildcard(struct client *c)
{
    construct_with_late_rank(c, wildcard_proc_list(c));
}

static void destruct_waits_for_all(struct client *c)
{
    const char *name = group_name(c, "a");

    SETUP(c, construct(c, name, all_ranks(c), NULL).status);

    struct call *call = c->rank == c->size - 1 ? NULL : start_destruct(c, name, NULL);

    expect_wait_for_last_rank(c, call);
    EXPECT_STATUS(c, call ? call_wait(call) : destruct(name), PMIX_SUCCESS);
}

static void destruct_after_nonblocking(struct client *c)
{
    SETUP(c, call_wait(start_construct(c, group_name(c, "a"), all_ranks(c), NULL)));
    EXPECT_STATUS(c, destruct(group_name(c, "a")), PMIX_SUCCESS);
}

/* Neighbouring nodes enter the two constructs in opposite orders. */
static void concurrent(struct client *c)
{
    const char *names[] = {group_name(c, "a"), group_name(c, "b")};
    const uint32_t first = c->node % 2;
    struct call *early = start_construct(c, names[first], all_ranks(c), NULL);

    flush_server();
    barrier(c);
    EXPECT_PENDING(c, "a construct while other members are in that of another group", early);
    barrier(c);
    EXPECT_STATUS(c, call_wait(start_construct(c, names[1 - first], all_ranks(c), NULL)),
                  PMIX_SUCCESS);
    EXPECT_STATUS(c, call_wait(early), PMIX_SUCCESS);
}

static struct call *start_either(struct client *c, bool is_fence)
{
    return is_fence ? start_fence(c, all_ranks(c), NULL)
                    : start_construct(c, group_name(c, "a"), all_ranks(c), NULL);
}

static void beside_fence(struct client *c)
{
    struct call *early = start_either(c, c->node == 0);

    flush_server();
    barrier(c);
    EXPECT_PENDING(c, "a fence or construct while other members are in the other", early);
    barrier(c);
    EXPECT_STATUS(c, call_wait(start_either(c, c->node != 0)), PMIX_SUCCESS);
    EXPECT_STATUS(c, call_wait(early), PMIX_SUCCESS);
}

static void post_card(struct client *c, uint32_t base)
{
    SETUP(c, put_and_commit(check_key(c, "card"), U32_VALUE(base + c->rank)));
}

static void expect_card(struct client *c, const char *nspace, pmix_rank_t rank, uint32_t card,
                        const struct directives *directives)
{
    const pmix_proc_t proc = proc_of(nspace, rank);

    EXPECT_VALUE(c, client_text(c, "the card of rank %u of %s", rank, nspace),
                 get_of(c, &proc, check_key(c, "card"), directives), U32_VALUE(card));
}

/* PMIX_IMMEDIATE keeps a direct modex from making up for what the construct did not bring. */
static void posted_data(struct client *c)
{
    const char *private_key = check_key(c, "private");
    const struct directives *immediate = flag(c, PMIX_IMMEDIATE);

    SETUP(c, put(PMIX_LOCAL, private_key, U32_VALUE(c->rank)));
    post_card(c, PARENT_CARDS);
    SETUP(c, construct(c, group_name(c, "a"), all_ranks(c), NULL).status);
    for (pmix_rank_t peer = 0; peer < c->size; peer++) {
        expect_card(c, c->nspace, peer, PARENT_CARDS + peer, immediate);
        if (client_is_local(c, peer))
            EXPECT_GET(c, peer, private_key, immediate, U32_VALUE(peer));
        else
            EXPECT_ERROR(c, get(c, peer, private_key, immediate).status);
    }
    barrier(c);
}

/* Constructs a group of the main job's rank 0 and all the children. */
static void join_two_jobs(struct client *c, const char *parents, const char *children)
{
    pmix_proc_t procs[] = {proc_of(parents, 0), proc_of(children, 0), proc_of(children, 1)};
    const pmix_proc_t other_job = proc_of(c->role ? parents : children, PMIX_RANK_WILDCARD);
    const char *name = group_name(c, "a");

    EXPECT_STATUS(c, construct(c, name, &(proc_list){procs, COUNT_OF(procs)}, NULL).status,
                  PMIX_SUCCESS);
    EXPECT_VALUE(c, "the size of the other job", get_of(c, &other_job, PMIX_JOB_SIZE, NULL),
                 U32_VALUE(c->role ? c->placement.first[c->placement.nodes] : CHILDREN));
    EXPECT_STATUS(c, destruct(name), PMIX_SUCCESS);
}

static void two_jobs(struct client *c)
{
    if (c->rank == 0)
        join_two_jobs(c, c->nspace, spawn_children(c, CHILDREN, "member", on_node(c, 1)));
}

static void two_jobs_child(struct client *c)
{
    join_two_jobs(c, c->parent.nspace, c->nspace);
}

static const char *job_key(struct client *c, uint32_t node)
{
    return check_key(c, client_text(c, "job-on-%u", node));
}

/* Nodes 0 and 1 each get a job of one rank, and those two form the group. */
static void two_jobs_data(struct client *c)
{
    if (c->rank != 0)
        return;
    for (uint32_t node = 0; node < CHILDREN; node++) {
        const char *nspace = spawn_children(c, 1, "member", on_node(c, node));

        SETUP(c, put_and_commit(job_key(c, node), STRING_VALUE(nspace)));
    }
    meet(c, "named", CHILDREN + 1);
    meet(c, "done", CHILDREN + 1);
}

static void two_jobs_data_child(struct client *c)
{
    pmix_proc_t procs[CHILDREN];
    const uint32_t other = 1 - c->node;

    meet(c, "named", CHILDREN + 1);
    for (uint32_t node = 0; node < CHILDREN; node++) {
        const struct reading job = get_of(c, &c->parent, job_key(c, node), NULL);

        SETUP(c, job.status);
        procs[node] = proc_of(job.string, 0);
    }
    post_card(c, CHILD_CARDS + c->node);
    SETUP(c, construct(c, group_name(c, "a"), &(proc_list){procs, CHILDREN}, NULL).status);
    expect_card(c, procs[other].nspace, 0, CHILD_CARDS + other, NULL);
    meet(c, "done", CHILDREN + 1);
}

static void fence_by_name(struct client *c)
{
    const proc_list *members = remote_pair(c);
    pmix_proc_t everyone = proc_of(group_name(c, "a"), PMIX_RANK_WILDCARD);

    if (is_member(c, members)) {
        const char *procs =
            client_text(c, "procs=%s:0%s%u ", c->nspace, members->procs[1].rank == 1 ? "-" : ",",
                        members->procs[1].rank);

        SETUP(c, construct(c, everyone.nspace, members, NULL).status);
        EXPECT_STATUS(c, fence(&(proc_list){&everyone, 1}, NULL), PMIX_SUCCESS);
        EXPECT_CONTAINS(c, "the fence upcall's arguments",
                        host_upcalls(c, (struct upcall_query){"fence_nb", c->node, NULL, 1}).latest,
                        procs);
    }
    barrier(c);
}

static void expect_group_ranks(struct client *c, const proc_list *members)
{
    const char *name = group_name(c, "a");

    post_card(c, PARENT_CARDS);
    if (is_member(c, members)) {
        SETUP(c, construct(c, name, members, NULL).status);
        for (pmix_rank_t position = 0; position < members->count; position++)
            expect_card(c, name, position, PARENT_CARDS + members->procs[position].rank, NULL);
    }
    barrier(c);
}

static void group_rank(struct client *c)
{
    expect_group_ranks(c, proc_list_of(c, 1, c->size, 1));
}

static void group_rank_permuted(struct client *c)
{
    const proc_list *members = all_ranks(c);

    for (pmix_rank_t position = 0; position < c->size; position++)
        members->procs[position].rank = c->size - 1 - position;
    expect_group_ranks(c, members);
}

static int64_t context_id_of(struct client *c, const struct attrs *results)
{
    const int64_t number = attrs_number(results, PMIX_GROUP_CONTEXT_ID, 0);

    EXPECT_ATTR(c, results, PMIX_GROUP_CONTEXT_ID, VALUE(PMIX_SIZE, size, (size_t)number));
    return number;
}

static void context_id(struct client *c)
{
    const struct directives *assign = flag(c, PMIX_GROUP_ASSIGN_CONTEXT_ID);
    const struct constructed first = construct(c, group_name(c, "a"), all_ranks(c), assign);

    EXPECT_STATUS(c, first.status, PMIX_SUCCESS);

    struct call *second = start_construct(c, group_name(c, "b"), all_ranks(c), assign);

    EXPECT_STATUS(c, call_wait(second), PMIX_SUCCESS);

    const int64_t ids[] = {context_id_of(c, first.results), context_id_of(c, call_results(second))};
    const pmix_value_t both = STRING_VALUE(client_text(c, "%" PRId64 " %" PRId64, ids[0], ids[1]));

    EXPECT_TRUE(c, "two live groups have different context ids", ids[0] != ids[1]);
    SETUP(c, put_and_commit(check_key(c, "ids"), both));
    SETUP(c, fence_collecting(c));
    EXPECT_GET(c, 0, check_key(c, "ids"), NULL, both);
}

/* An extension of OpenPMIx, by which Open MPI learns its peers' communicator ids. */
static void member_info(struct client *c)
{
    const char *key = check_key(c, "seat");
    struct directives *seat = directive(c, NULL, key, U32_VALUE(PARENT_CARDS + c->rank));
    pmix_data_array_t array = {PMIX_INFO, seat->count, seat->items};
    const struct constructed group =
        construct(c, group_name(c, "a"), all_ranks(c),
                  directive(c, flag(c, PMIX_GROUP_ASSIGN_CONTEXT_ID), PMIX_GROUP_INFO,
                            VALUE(PMIX_DATA_ARRAY, darray, &array)));

    SETUP(c, group.status);

    struct directives *in_group =
        directive(c, flag(c, PMIX_IMMEDIATE), PMIX_GROUP_CONTEXT_ID,
                  VALUE(PMIX_SIZE, size, (size_t)context_id_of(c, group.results)));
    const pmix_rank_t peer = client_remote_peer(c);

    in_group->items[in_group->count - 1].flags |= PMIX_INFO_QUALIFIER;
    EXPECT_GET(c, peer, key, in_group, U32_VALUE(PARENT_CARDS + peer));
    barrier(c);
}

static void expect_upcall(struct client *c, uint32_t count, const char *operation,
                          const char *directive_text)
{
    const char *arguments = await_group_upcalls(c, count);

    EXPECT_CONTAINS(c, "the group upcall's arguments", arguments,
                    client_text(c, "operation=\"%s\" " ARG_GROUP "=\"%s\" procs=%s:0-%u ",
                                operation, group_name(c, "a"), c->nspace, c->size - 1));
    EXPECT_CONTAINS(c, "the group upcall's arguments", arguments, directive_text);
    EXPECT_NUMBER(c, "group upcalls on this node",
                  host_upcalls(c, (struct upcall_query){"group", c->node, NULL, 0}).count, count);
}

static void upcall_arguments(struct client *c)
{
    const char *name = group_name(c, "a");
    const struct directives *teal = directive(c, NULL, "harness.colour", STRING_VALUE("teal"));
    const struct directives *plum = directive(c, NULL, "harness.colour", STRING_VALUE("plum"));

    SETUP(c, construct(c, name, all_ranks(c), teal).status);
    expect_upcall(c, 1, OPERATION_CONSTRUCT, "harness.colour=\"teal\"");
    SETUP(c, call_wait(start_destruct(c, name, plum)));
    expect_upcall(c, 2, OPERATION_DESTRUCT, "harness.colour=\"plum\"");
}

static void required_directive(struct client *c)
{
    const struct directives *invented = required(flag(c, "harness.no-such-directive"));

    EXPECT_STATUS(c, construct(c, group_name(c, "a"), all_ranks(c), invented).status,
                  PMIX_ERR_NOT_SUPPORTED);
}

#define CHECK(name_, req_, run_, ...)                              \
    {                                                              \
        .name = (name_), .req = (req_), .run = (run_), __VA_ARGS__ \
    }

/* A check in which a rank ends, so that later checks need a fresh job. */
#define LOSS(name, req, run, needs_) \
    CHECK(name, req, run, .needs = NEEDS_REMOTE | (needs_), .uses_up_job = true)

/* An invitation leaves an event handler behind that would take the answers to the next one, so
 * later checks need a fresh job. */
#define INVITATION(name, req, run) CHECK(name, req, run, .needs = NEEDS_PEER, .uses_up_job = true)

static const struct client_check checks[] = {
    CHECK("whole-job", "GRP-01 GRP-05", whole_job, .needs = 0),
    CHECK("subset", "GRP-01 GRP-05", subset, .needs = NEEDS_PEER),
    CHECK("one-node", "GRP-01 GRP-05", one_node, .needs = 0),
    CHECK("name-reused", "GRP-01 GRP-05", name_reused, .needs = NEEDS_PEER),
    CHECK("waits-for-all", "GRP-01", waits_for_all, .needs = NEEDS_PEER),
    CHECK("wildcard", "GRP-01", wildcard, .needs = NEEDS_REMOTE),
    CHECK("destruct-waits-for-all", "GRP-05", destruct_waits_for_all, .needs = NEEDS_PEER),
    CHECK("destruct-after-nonblocking", "GRP-05", destruct_after_nonblocking, .needs = 0),
    CHECK("concurrent", "GRP-08", concurrent, .needs = NEEDS_REMOTE),
    CHECK("beside-fence", "GRP-09", beside_fence, .needs = NEEDS_REMOTE),
    CHECK("posted-data", "GRP-02", posted_data, .needs = NEEDS_PEER),
    CHECK("member-info", "GRP-02", member_info, .needs = NEEDS_REMOTE),
    CHECK("context-id", "GRP-06", context_id, .needs = 0),
    CHECK("upcall-arguments", "GRP-07", upcall_arguments, .needs = NEEDS_REMOTE),
    CHECK("required-directive", "SRV-07", required_directive, .needs = NEEDS_REMOTE),
    CHECK("queries", "QUERY-01 QUERY-02", queries_follow_groups, .needs = NEEDS_REMOTE),
    CHECK("construct-timeout", "GRP-18", construct_times_out, .needs = NEEDS_REMOTE),
    CHECK("destruct-timeout", "GRP-18", destruct_times_out, .needs = NEEDS_REMOTE),
    CHECK("group-rank", "GRP-04", group_rank, .needs = NEEDS_PEER),
    CHECK("group-rank-permuted", "GRP-04", group_rank_permuted, .needs = NEEDS_PEER),
    CHECK("fence-by-name", "GRP-03", fence_by_name, .needs = NEEDS_REMOTE),
    CHECK("two-jobs", "GRP-02", two_jobs, .needs = NEEDS_REMOTE, .child = two_jobs_child),
    CHECK("two-jobs-data", "GRP-02", two_jobs_data, .needs = NEEDS_REMOTE,
          .child = two_jobs_data_child),
    CHECK("added-members", "GRP-19", members_are_added, .needs = NEEDS_REMOTE),
    CHECK("bootstrap", "GRP-19", group_is_bootstrapped, .needs = NEEDS_REMOTE),
    CHECK("cancelled", "GRP-18", construct_is_cancelled, .needs = NEEDS_REMOTE | NEEDS_NEIGHBOUR),
    LOSS("fault-tolerant", "GRP-10", survives_lost_neighbour, NEEDS_NEIGHBOUR),
    LOSS("lost-member", "GRP-10", lost_member, 0),
    LOSS("lost-neighbour", "GRP-10", lost_neighbour, NEEDS_NEIGHBOUR),
    LOSS("optional-status", "GRP-11", optional_status, 0),
    LOSS("optional-membership", "GRP-11", optional_membership, 0),
    LOSS("loss-notifies-all", "GRP-12", loss_notifies_all, 0),
    LOSS("loss-notifies-leader", "GRP-12", loss_notifies_leader, 0),
    LOSS("loss-spares-neighbour", "GRP-12", loss_spares_leaders_neighbour, NEEDS_NEIGHBOUR),
    LOSS("lost-leader", "GRP-17", lost_leader, 0),
    LOSS("lost-before-destruct", "GRP-05", lost_before_destruct, 0),
    LOSS("notified-before-destruct", "GRP-05", loss_notified_before_destruct, 0),
    INVITATION("invited", "GRP-13", invitation_arrives),
    INVITATION("invited-before-listening", "GRP-13", invitation_awaits_handler),
    INVITATION("invite-and-join", "GRP-14", invite_and_join),
    INVITATION("invite-with-handler", "GRP-14", invite_with_handler),
    INVITATION("invite-waits-for-all", "GRP-14", invite_waits_for_all),
    INVITATION("invite-release", "GRP-14", invite_releases_own_data),
    INVITATION("join-waits-for-all", "GRP-14", join_waits_for_all),
    INVITATION("join-membership", "GRP-14", join_gives_membership),
    INVITATION("declined", "GRP-15", invitation_declined),
    CHECK("leave", "GRP-16", leave_is_announced, .needs = NEEDS_PEER),
};

int main(int argc, char **argv)
{
    return client_main(argc, argv, "group", checks, COUNT_OF(checks));
}
